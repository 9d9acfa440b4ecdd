"""Why the learner is within ε of the best on an ε/2-representative sample, in three steps."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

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

# The claim, and then the three inequalities that prove it.
CLAIM, TRAINED_IN_BAND, LEAST_E_IN, BEST_IN_BAND = STEPS = range(4)


class _Term(NamedTuple):
    """One of the four errors that the inequalities join."""

    name: str
    cut: int
    inside: bool  # Whether it is an E_in.


class Lemma(SampleView):
    def __init__(self, pane: PopulationPane) -> None:
        super().__init__(pane)
        self.losses = Plot()
        self.figures = Figures()
        self.stepper = Stepper()
        self.bar = holder(row(None, self.stepper))
        self.another.setProperty("kind", "")
        self.setLayout(
            column((self.losses, 1), card(column(self.figures, row((self.sliders, 1), self.finder, self.another))))
        )
        self.stepper.stepped.connect(lambda step: pane.adjust(step=step))
        pane.controls(self.finder, self.another)

    def _value(self, term: _Term) -> Fraction:
        return self.study.e_in(term.cut) if term.inside else self.study.e_out(term.cut)

    def present(self, scene: Scene) -> None:
        settings = scene.convergence
        study = self.study
        step = settings.step
        half = ratio(settings.epsilon) / 2
        terms = [
            _Term(in_notation("E_out(h_train)"), study.h_train, inside=False),
            _Term(in_notation("E_in(h_train)"), study.h_train, inside=True),
            _Term(in_notation("E_in(h_all)"), study.h_all, inside=True),
            _Term(in_notation("E_out(h_all)"), study.h_all, inside=False),
        ]
        lit = [*terms[:2], terms[-1]] if step == CLAIM else terms[step - 1 : step + 1]
        dots = [study.dot(term.cut, term.name, inside=term.inside) for term in lit]
        if step in (TRAINED_IN_BAND, BEST_IN_BAND):
            dots[0] = replace(dots[0], spread=(dots[0].y, dots[1].y))
        title = _("Sample {trial:,}, and the ε/2 band").format(trial=settings.trial + 1)
        self.losses.present(study.chart(title, float(half), dots))
        self.figures.present([self._figure(term, term in lit) for term in terms])
        self.sliders.present(scene)
        self.stepper.present(step, len(STEPS))
        if step == CLAIM:
            self._say_the_claim(half)
        else:
            left, right = map(self._value, lit)
            self._say_a_step(step, left - right, half)

    def _figure(self, term: _Term, is_lit: bool) -> Figure:
        role = "ink" if term.inside else "baseline"
        return Figure(str(about(self._value(term))), term.name, role=role if is_lit else "muted")

    def _say_the_claim(self, half: Fraction) -> None:
        regret = self.study.regret
        is_within_epsilon = regret <= 2 * half
        headline = _("The learner's h is {regret} worse than the best").format(regret=about(regret).beside(2 * half))
        if not self.study.is_bad(half):
            title = _("The sample is ε/2-representative, so the learner is within ε")
        elif is_within_epsilon:
            title = _("Not ε/2-representative, but the learner is fine anyway")
        else:
            title = _("Not ε/2-representative, and it misled the learner")
        sentence = _(
            "h_train has the least error on the sample, and h_all the least on the population. A representative "
            "sample is enough for them to be close; it is not necessary."
        )
        self.pane.say(headline, title, sentence, proof=not is_within_epsilon)

    def _say_a_step(self, step: int, excess: Fraction, half: Fraction) -> None:
        """`excess` is the error on the left of the inequality, less the one on its right."""
        headline, sentence = {
            TRAINED_IN_BAND: (
                in_notation("E_out(h_train) ≤ E_in(h_train) + ε/2"),
                _("On an ε/2-representative sample every h is within the band, h_train included."),
            ),
            LEAST_E_IN: (
                in_notation("E_in(h_train) ≤ E_in(h_all)"),
                _("h_train was chosen for having the least E_in. This holds on any sample."),
            ),
            BEST_IN_BAND: (
                in_notation("E_in(h_all) ≤ E_out(h_all) + ε/2"),
                _("h_all is within the band too. Add the three steps: E_out(h_train) ≤ E_out(h_all) + ε."),
            ),
        }[step]
        holds = excess <= (0 if step == LEAST_E_IN else half)
        if step == LEAST_E_IN or not self.study.is_bad(half):
            title = _("It holds here")
        elif holds:
            title = _("It holds here, though the sample is not ε/2-representative")
        else:
            title = _("It fails here: the sample is not ε/2-representative")
        self.pane.say(headline, title, sentence, proof=not holds)
