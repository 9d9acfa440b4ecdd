"""Why the learner is within ε of the best on an ε/2-representative sample, in three steps."""

from dataclasses import replace

from vcexplorer.core.theory.tails import ratio
from vcexplorer.model.scene import Scene
from vcexplorer.text.i18n import _, in_notation
from vcexplorer.text.quantities import about
from vcexplorer.ui.pane_parts.population_pane import PopulationPane
from vcexplorer.ui.panes.convergence.sample_view import SampleView
from vcexplorer.ui.plotting.plot import Plot
from vcexplorer.ui.widgets.controls import card, column, holder, row
from vcexplorer.ui.widgets.live_text import Figure, Figures
from vcexplorer.ui.widgets.stepper import Stepper


class Lemma(SampleView):
    def __init__(self, pane: PopulationPane) -> None:
        super().__init__(pane)
        self.losses, self.figures, self.stepper = Plot(), Figures(), Stepper()
        self.bar = holder(row(None, self.stepper))
        self.another.setProperty("kind", "")
        self.setLayout(
            column((self.losses, 1), card(column(self.figures, row((self.sliders, 1), self.finder, self.another))))
        )
        self.stepper.stepped.connect(lambda step: pane.adjust(step=step))
        pane.controls(self.finder, self.another)

    def present(self, scene: Scene) -> None:
        settings, study, step = scene.convergence, self.study, scene.convergence.step
        half, g, best = ratio(settings.epsilon) / 2, study.h_train, study.h_all
        chain = [
            (g, False, in_notation("E_out(h_train)")),
            (g, True, in_notation("E_in(h_train)")),
            (best, True, in_notation("E_in(h_all)")),
            (best, False, in_notation("E_out(h_all)")),
        ]
        values = [study.e_in(cut) if inside else study.e_out(cut) for cut, inside, _name in chain]
        lit = (0, 1, 3) if step == 0 else (step - 1, step)
        dots = [study.dot(cut, name, inside=inside) for index, (cut, inside, name) in enumerate(chain) if index in lit]
        if step in (1, 3):
            dots[0] = replace(dots[0], spread=(dots[0].y, dots[1].y))
        self.losses.present(
            study.chart(_("Sample {trial:,}, and the ε/2 band").format(trial=settings.trial + 1), float(half), dots)
        )
        figures = [
            Figure(str(about(value)), name, role=("ink" if inside else "baseline") if index in lit else "muted")
            for index, (value, (_cut, inside, name)) in enumerate(zip(values, chain, strict=True))
        ]
        self.figures.present(figures)
        self.sliders.present(scene)
        self.stepper.present(step, 4)

        good, fine = not study.is_bad(half), study.regret <= 2 * half
        if step == 0:
            headline = _("The learner's h is {regret} worse than the best").format(
                regret=about(study.regret).beside(2 * half)
            )
            title = (
                _("The sample is ε/2-representative, so the learner is within ε")
                if good
                else _("Not ε/2-representative, but the learner is fine anyway")
                if fine
                else _("Not ε/2-representative, and it misled the learner")
            )
            sentence = _(
                "h_train has the least error on the sample, and h_all the least on the population. A representative "
                "sample is enough for them to be close; it is not necessary."
            )
            self.pane.say(headline, title, sentence, proof=not fine)
            return
        headline, sentence = [
            (
                in_notation("E_out(h_train) ≤ E_in(h_train) + ε/2"),
                _("On an ε/2-representative sample every h is within the band, h_train included."),
            ),
            (
                in_notation("E_in(h_train) ≤ E_in(h_all)"),
                _("h_train was chosen for having the least E_in. This holds on any sample."),
            ),
            (
                in_notation("E_in(h_all) ≤ E_out(h_all) + ε/2"),
                _("h_all is within the band too. Add the three steps: E_out(h_train) ≤ E_out(h_all) + ε."),
            ),
        ][step - 1]
        holds = values[step - 1] <= values[step] + (0 if step == 2 else half)
        title = (
            _("It holds here")
            if good or step == 2
            else _("It holds here, though the sample is not ε/2-representative")
            if holds
            else _("It fails here: the sample is not ε/2-representative")
        )
        self.pane.say(headline, title, sentence, proof=not holds)
