"""One sample against the population: is it representative, and what does the learner make of it?"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from vcexplorer.core.errors import InputError
from vcexplorer.core.population import Population
from vcexplorer.core.tails import ratio
from vcexplorer.core.trials import Run, chance_text
from vcexplorer.core.work import Work, finish
from vcexplorer.i18n import _
from vcexplorer.model.files import write_bytes
from vcexplorer.model.guarantee import plain
from vcexplorer.model.populations import albums, as_csv, sample_csv, worst_gap
from vcexplorer.model.scene import Scene
from vcexplorer.ui.files import ask_where
from vcexplorer.ui.importing import complain
from vcexplorer.ui.jobs import Job
from vcexplorer.ui.panes.convergence.album import AlbumBoard
from vcexplorer.ui.panes.convergence.study import TRIALS, Study, study_of
from vcexplorer.ui.theme import GAP
from vcexplorer.ui.widgets.axes import Axis
from vcexplorer.ui.widgets.chart import Bars, Chart, Dot
from vcexplorer.ui.widgets.controls import MenuButton, button, card, column, entry, holder, row
from vcexplorer.ui.widgets.data import DataDials, DataPane, bins_of, class_name, feature_axis, per_bar
from vcexplorer.ui.widgets.painted import Figure, Figures
from vcexplorer.ui.widgets.plot import Plot
from vcexplorer.ui.widgets.stepper import Stepper
from vcexplorer.ui.widgets.views import View

_SEARCHED = 20_000


def _text(value: Fraction) -> str:
    return chance_text(float(value))


class SampleView(View):
    pane: DataPane

    def __init__(self, pane: DataPane) -> None:
        super().__init__(pane)
        self.dials = DataDials(
            pane, {"n": _("N, the number of examples"), "epsilon": _("ε, the gap that is tolerated")}
        )
        self.another = button(
            _("Another"),
            lambda: pane.adjust(trial=pane.store.scene.convergence.trial + 1),
            "primary",
            _("Draw another sample"),
        )
        self.finder = MenuButton(_("Find"), self._fill_find)
        self._job = Job(self)

    @property
    def study(self) -> Study:
        scene = self.pane.store.scene
        return study_of(
            worst_gap(self.pane.population, scene.convergence), scene.convergence.seed, scene.convergence.trial
        )

    def _fill_find(self, menu: QMenu) -> None:
        epsilon = ratio(self.pane.store.scene.convergence.epsilon)
        entry(menu, _("A lucky sample"), partial(self._search, None))
        entry(menu, _("A bad sample"), partial(self._search, lambda _study: True))
        entry(
            menu,
            _("A bad sample on which the learner is fine"),
            partial(self._search, lambda study: study.regret <= epsilon / 10),
        )
        entry(
            menu,
            _("A sample that misleads the learner"),
            partial(self._search, lambda study: study.regret > epsilon / 2),
        )
        menu.addSeparator()
        entry(
            menu,
            _("Export this sample as CSV…"),
            partial(self._export, lambda: sample_csv(self.study.population, self.study.sample)),
        )
        entry(menu, _("Export every sample's largest gap as CSV…"), partial(self._export, self._gaps_csv))

    def _gaps_csv(self) -> bytes:
        study = self.study
        run, limit = (
            Run(study.experiment, study.seed),
            study.experiment.limit(ratio(self.pane.store.scene.convergence.epsilon)),
        )
        finish(run.until(TRIALS))
        scale = study.experiment.n * study.population.size
        return as_csv(
            ["sample", "largest_gap", "bad"],
            [[i + 1, gap / scale, int(gap > limit)] for i, gap in enumerate(run.first(TRIALS)[:, 0].tolist())],
        )

    def _export(self, content: Callable[[], bytes]) -> None:
        if path := ask_where(self, _("Export"), _("CSV tables"), ".csv", "sample"):
            try:
                write_bytes(path, content())
            except InputError as error:
                complain(self, _("Nothing was written."), error)

    def _search(self, wanted: Callable[[Study], bool] | None) -> None:
        """The next bad sample that is wanted; or with None, the luckiest of the next 500."""
        study, scene = self.study, self.pane.store.scene
        experiment, start = study.experiment, study.trial + 1
        limit = experiment.limit(ratio(scene.convergence.epsilon))

        def work() -> Work[int | None]:
            luckiest = (np.inf, start)
            for first in range(
                start - start % experiment.block_size, start + (_SEARCHED if wanted else 500), experiment.block_size
            ):
                gaps = experiment.block(experiment.chance_for(scene.convergence.seed, first)[0])[:, 0].tolist()
                for trial, gap in enumerate(gaps, first):
                    if trial >= start:
                        luckiest = min(luckiest, (gap, trial))
                        if wanted and gap > limit:
                            if wanted(Study(experiment, scene.convergence.seed, trial)):
                                return trial
                            yield 0.0
                yield 0.0
            return None if wanted else luckiest[1]

        def show(trial: int | None) -> None:
            if self.pane.store.scene != scene:
                return
            if trial is None:
                self.pane.store.notice.emit(_("There was none in {n:,} samples. Lower N or ε.").format(n=_SEARCHED))
            else:
                self.pane.adjust(trial=trial)

        self._job.start(work(), show)


def _classes(population: Population, threshold: float, cut: int, readout: Callable[[float], Dot]) -> Chart:
    """○ above the axis and × below it, with the mistakes of h solid."""
    x, width, _starts = bins_of(population)
    circles, crosses = per_bar(population, population.circles), per_bar(population, population.crosses)
    bars = [
        Bars(x, circles, width, "circle", 0.3),
        Bars(x, -crosses, width, "cross", 0.3),
        Bars(x, per_bar(population, population.circles, 0, cut), width, "circle", 1),
        Bars(x, -per_bar(population, population.crosses, cut), width, "cross", 1),
    ]
    top, bottom = 1.1 * max(circles.max(), 1), -1.1 * max(crosses.max(), 1)
    up = Axis("", bottom, top, ((top / 2, class_name(population, 0)), (0, ""), (bottom / 2, class_name(population, 1))))
    title = _("All {size:,}; solid bars are the mistakes of h").format(size=population.size)
    if population.left_out:
        title += " " + _("({n:,} left out)").format(n=population.left_out)
    across = feature_axis(population)
    return Chart(
        title,
        across,
        up,
        [],
        [Dot(threshold, 0.85 * bottom, "h", "ink", guides=False)],
        None,
        readout,
        [(threshold, "")],
        bars,
    )


class OneSample(SampleView):
    def __init__(self, pane: DataPane) -> None:
        super().__init__(pane)
        self.classes, self.losses, self.album = Plot(), Plot(), AlbumBoard()
        self.classes.margins, self.losses.margins = (100, 40, 20, 26), (100, 40, 20, 46)
        self.bar = holder(row(None, self.finder, self.another))
        self.setLayout(
            column(
                (row((column((self.classes, 4), (self.losses, 5), spacing=6), 7), (self.album, 2), spacing=GAP - 4), 1),
                card(row(self.dials)),
            )
        )
        for plot in (self.classes, self.losses):
            plot.pulled.connect(lambda pull: pane.adjust(pull.gesture, threshold=pull.x))

    def _readout(self, at: float) -> Dot:
        population = self.pane.population
        x, width, _starts = bins_of(population)
        bar = int(np.abs(x - at).argmin())
        if album := albums.get(population):
            self.album.present(album, (x[bar] - width / 2, x[bar] + width / 2))
        circles, crosses = (
            int(per_bar(population, counts)[bar]) for counts in (population.circles, population.crosses)
        )
        return Dot(float(x[bar]), 0, f"{circles:,} ○,  {crosses:,} ×")

    def present(self, scene: Scene) -> None:
        settings, study, population = scene.convergence, self.study, self.pane.population
        thresholds = study.population.thresholds
        cut = study.h_all if settings.threshold is None else int(study.population.cut_at(settings.threshold))
        at = float(thresholds[cut])
        self.classes.present(_classes(population, at, int(population.cut_at(at)), self._readout))
        bad = study.is_bad(settings.epsilon)
        worst = replace(
            study.dot(study.worst, _("worst h"), inside=True, role="proof"),
            spread=(float(study.e_in(study.worst)), float(study.e_out(study.worst))),
        )
        dots = [
            study.dot(cut, "E_out = " + _text(study.e_out(cut)), inside=False),
            replace(study.dot(cut, "E_in = " + _text(study.e_in(cut)), inside=True), hollow=True),
            worst,
        ]
        title = _("The error of every h on sample {trial:,}, and the ε band").format(trial=settings.trial + 1)
        self.losses.present(study.chart(title, settings.epsilon, dots, at))
        album = albums.get(population)
        self.album.setVisible(album is not None and not self.pane.tight)
        if album and not self.classes.underMouse():
            self.album.present(album, None)
        self.dials.present(scene)
        words = {"epsilon": plain(settings.epsilon), "gap": _text(study.gap), "at": f"{thresholds[study.worst]:.4g}"}
        words |= {"inside": _text(study.e_in(study.worst)), "outside": _text(study.e_out(study.worst))}
        headline = (
            _("Bad sample: the threshold at {at} is off by {gap}")
            if bad
            else _("ε-representative: no h is off by more than {gap}")
        )
        title = _("One h outside the band is enough") if bad else _("E_in stays in the band for every h at once")
        sentence = _(
            "The worst h has E_in = {inside} and E_out = {outside}, against ε = {epsilon}. The population is fully "
            "known, so E_out is exact. Drag h along either picture."
        )
        self.pane.say(headline.format(**words), title, sentence.format(**words), proof=bad)


class Lemma(SampleView):
    def __init__(self, pane: DataPane) -> None:
        super().__init__(pane)
        self.losses, self.figures, self.stepper = Plot(), Figures(), Stepper()
        self.bar = holder(row(None, self.stepper))
        self.another.setProperty("kind", "")
        self.setLayout(
            column((self.losses, 1), card(column(self.figures, row((self.dials, 1), self.finder, self.another))))
        )
        self.stepper.stepped.connect(lambda step: pane.adjust(step=step))
        pane.controls(self.finder, self.another)

    def present(self, scene: Scene) -> None:
        settings, study, step = scene.convergence, self.study, scene.convergence.step
        half, g, best = ratio(settings.epsilon) / 2, study.h_train, study.h_all
        chain = [
            (g, False, "E_out(h_train)"),
            (g, True, "E_in(h_train)"),
            (best, True, "E_in(h_all)"),
            (best, False, "E_out(h_all)"),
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
            Figure(_text(value), name, role=("ink" if inside else "baseline") if index in lit else "muted")
            for index, (value, (_cut, inside, name)) in enumerate(zip(values, chain, strict=True))
        ]
        self.figures.present(figures)
        self.dials.present(scene)
        self.stepper.present(step, 4)

        good, fine = not study.is_bad(half), study.regret <= 2 * half
        if step == 0:
            headline = _("The learner's h is {regret} worse than the best").format(regret=_text(study.regret))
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
                "E_out(h_train) ≤ E_in(h_train) + ε/2",
                _("On an ε/2-representative sample every h is within the band, h_train included."),
            ),
            (
                "E_in(h_train) ≤ E_in(h_all)",
                _("h_train was chosen for having the least E_in. This holds on any sample."),
            ),
            (
                "E_in(h_all) ≤ E_out(h_all) + ε/2",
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
