"""The Trade-off pane."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QWidget

from vcexplorer.core.bounds import VC, Finite, constant
from vcexplorer.core.fitting import IntervalUnions, Learning, LearningCurves, Nested, ThresholdGrids
from vcexplorer.core.growth import log_sauer
from vcexplorer.core.points import Floats
from vcexplorer.core.trials import Outcomes, chance_text
from vcexplorer.i18n import N_, _
from vcexplorer.model.guarantee import at_most
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings import TradeoffSettings
from vcexplorer.ui.panes.tradeoff.fitted import fitted_chart
from vcexplorer.ui.theme import GAP
from vcexplorer.ui.widgets.axes import Axis, linear_axis, log_axis, root_axis
from vcexplorer.ui.widgets.chart import Chart, Curve, Dot, Ribbon
from vcexplorer.ui.widgets.controls import Choice, card, column, holder, row
from vcexplorer.ui.widgets.data import DataDials, DataPane
from vcexplorer.ui.widgets.painted import Figure, Figures
from vcexplorer.ui.widgets.plot import Plot
from vcexplorer.ui.widgets.runner import MoreSamples, Stream
from vcexplorer.ui.widgets.views import View

_TRIALS = 300
_DELTA = 0.1
_SIZES = (5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_first_sample = lru_cache(maxsize=1)(Learning.first_sample)


def _sets(settings: TradeoffSettings) -> tuple[Nested, int]:
    sets = IntervalUnions() if settings.family == "intervals" else ThresholdGrids()
    return sets, min(settings.level, sets.levels)


def _name(settings: TradeoffSettings, level: int) -> str:
    return f"k = {level}" if settings.family == "intervals" else f"|H| = {2**level + 1:,}"


def _grid_size(level: float) -> float:
    return math.log10(2**level + 1)


def _omega(settings: TradeoffSettings, levels: Floats) -> Floats:
    """The VC bound with d_VC = 2k, or the finite bound for a grid."""
    bound = (
        VC(lambda n: log_sauer(n, 2 * levels)) if settings.family == "intervals" else Finite(constant(2**levels + 1))
    )
    return bound.epsilon_at(np.array(float(settings.n)), math.log(_DELTA))


def _mean(errors: Floats) -> tuple[Floats, Floats]:
    """By column, with half the width of its 95% interval."""
    spread = errors.std(axis=0, ddof=1) if len(errors) > 1 else np.ones(errors.shape[1])
    return errors.mean(axis=0), 1.96 * spread / math.sqrt(len(errors))


def _averaged(mean: float, half: float, name: str, role: str) -> Figure:
    return Figure(f"{mean:.3f}", name + "\n" + _("simulated, ± {half:.3f}").format(half=half + 5e-4), role=role)


class _Fitting(View):
    pane: DataPane

    def __init__(self, pane: DataPane, *buttons: QWidget) -> None:
        super().__init__(pane)
        self.family = Choice({"intervals": _("Unions of k intervals"), "grid": _("Threshold grids")})
        self.family.chosen.connect(lambda family: pane.adjust(family=family))
        self.dials = DataDials(
            pane,
            {
                "level": _("The complexity: k intervals, or a grid halved so many times"),
                "n": _("N, the number of examples"),
            },
        )
        self.figures, self.stream = Figures(), Stream(pane)
        self.bar = holder(row(None, self.family, *buttons, pane.reseeder(_("Another"), "primary")))

    def present_controls(self, scene: Scene) -> None:
        self.family.present(scene.tradeoff.family)
        self.dials.present(scene)


class Complexity(_Fitting):
    def __init__(self, pane: DataPane) -> None:
        super().__init__(pane)
        self.fit, self.errors, self.split = Plot(), Plot(), Plot()
        self.fit.margins = (44, 36, 16, 26)
        for plot in (self.errors, self.split):
            plot.margins = (62, 40, 20, 46)
            plot.pulled.connect(lambda pull: self.dials.pull("level", pull.x, pull.gesture))
        plots = row(self.errors, self.split, spacing=GAP - 4)
        self.setLayout(
            column((self.fit, 3), (plots, 6), card(column(self.figures, self.dials, spacing=4)), spacing=GAP - 4)
        )

    def present(self, scene: Scene) -> None:
        settings, population = scene.tradeoff, self.pane.population
        (sets, level), n = _sets(settings), settings.n
        learning = Learning(population, sets, n)
        outcomes = self.stream.outcomes(learning, _TRIALS)
        inside, outside = outcomes[:, : sets.levels] / n, outcomes[:, sets.levels :] / population.size
        levels, at = np.arange(1.0, sets.levels + 1), level - 1
        bounded, best = inside[0] + _omega(settings, levels), sets.best(population) / population.size
        picked, truly = int(bounded.argmin()), int(outside[0].argmin())
        sample = _first_sample(learning, scene.tradeoff.seed)
        self.fit.present(
            fitted_chart(population, sample, sets.edges(population, sample, level), _name(settings, level))
        )

        if settings.family == "intervals":
            across = linear_axis(_("intervals k (d_VC = 2k)"), 0.5, sets.levels + 0.5, 5, whole=True)
        else:
            across = Axis(
                _("thresholds |H|"),
                0.5,
                sets.levels + 0.5,
                tuple((each, f"{2**each + 1:,}") for each in range(2, sets.levels + 1, 3)),
                _grid_size,
            )
        # Ω is many times the errors, and a square-root axis has room for both.
        curves = [
            Curve(levels, np.sqrt(bounded), "accent", "E_in + Ω", label_at=0.6),
            Curve(levels, np.sqrt(outside[0]), "baseline", "E_out", label_at=0.9),
            Curve(levels, np.sqrt(inside[0]), "ink", "E_in", label_at=0.7),
        ]
        dots = [
            Dot(picked + 1, math.sqrt(bounded[picked]), _("the bound picks"), guides=False, hollow=True),
            Dot(truly + 1, math.sqrt(outside[0, truly]), _("really best"), "baseline", guides=False, hollow=True),
        ]
        up = root_axis(_("error, √ scale"), 1.15 * float(bounded.max()))
        self.errors.present(Chart(_("On this sample"), across, up, curves, dots, (1, ""), rules=[(level, "")]))
        mean, half = _mean(outside)
        curves = [
            Curve(levels, best, "muted", _("best possible in H"), True, 0.7),
            Curve(levels, mean, "baseline", _("E_out, with the cost of learning"), label_at=0.7),
        ]
        ribbons = [
            Ribbon(levels, 0 * best, best, "muted"),
            Ribbon(levels, best, mean, "third", 0.25),
            Ribbon(levels, mean - half, mean + half, "baseline", 0.3),
        ]
        up = linear_axis(_("error"), 0, math.ceil(11 * float(mean.max()) + 0.01) / 10, 4)
        title = _("Averaged over {trials} samples").format(trials=len(outcomes))
        self.split.present(
            Chart(
                title,
                across,
                up,
                curves,
                [Dot(level, mean[at], role="baseline", guides=False)],
                rules=[(level, "")],
                ribbons=ribbons,
            )
        )
        self.split.setVisible(not self.pane.narrow)

        self.present_controls(scene)
        self.figures.present(
            [
                Figure(chance_text(inside[0, at]), "E_in"),
                Figure(chance_text(outside[0, at]), _("E_out, exact"), role="baseline"),
                Figure(chance_text(best[at]), _("best possible in H"), role="muted"),
                Figure(chance_text(outside[0, at] - best[at]), _("the cost of learning it"), role="third"),
                Figure("≤ " + at_most(math.log10(bounded[at])), _("E_in + Ω, at δ = 0.1"), role="accent"),
            ],
            ["", "=", "+", ""],
        )
        if outside[0, at] == outside[0, truly]:
            headline = _("{name} is the best on this sample")
        else:
            headline = (
                _("{name} is too simple: {best} does better")
                if at < truly
                else _("{name} overfits: {best} does better")
            )
        sentence = _(
            "A richer set holds a better hypothesis but makes it harder to find, so E_in only falls while E_out may "
            "turn back up. Ω prices that risk without seeing E_out, and leans to the simple side."
        )
        title = _("The bound picks {picked}; the really best is {best}").format(
            picked=_name(settings, picked + 1), best=_name(settings, truly + 1)
        )
        self.pane.say(headline.format(name=_name(settings, level), best=_name(settings, truly + 1)), title, sentence)


class Curves(_Fitting):
    def __init__(self, pane: DataPane) -> None:
        more = MoreSamples(pane, _TRIALS, 19_200)
        super().__init__(pane, more)
        self.more = more
        self.plots = [Plot(), Plot()]
        for plot in self.plots:
            plot.pulled.connect(
                lambda pull: pane.adjust(pull.gesture, n=min(_SIZES, key=lambda n: abs(math.log10(n) - pull.x)))
            )
        self.setLayout(column((row(*self.plots, spacing=GAP), 1), card(column(self.figures, self.dials))))

    def present(self, scene: Scene) -> None:
        settings, population = scene.tradeoff, self.pane.population
        (sets, level), sizes = _sets(settings), tuple(sorted({*_SIZES, settings.n}))
        outcomes: Outcomes = self.stream.outcomes(
            LearningCurves(population, replace(sets, levels=level), sizes), self.more.trials
        )
        x, at = np.log10(sizes), int(np.abs(np.log(np.array(sizes) / settings.n)).argmin())
        means = [_mean(outcomes[:, part::4] / (population.size if part % 2 else np.array(sizes))) for part in range(4)]
        up = linear_axis(_("error"), 0, math.ceil(11 * max(float(mean.max()) for mean, _half in means) + 0.01) / 10, 5)
        titles, figures = (_("A simple set: rays"), _("A richer set: {name}").format(name=_name(settings, level))), []
        for plot, title, pair in zip(self.plots, titles, (means[:2], means[2:]), strict=True):
            curves, ribbons, dots = [], [], []
            for (mean, half), name, role in zip(pair, ("E_in", "E_out"), ("ink", "baseline"), strict=True):
                curves.append(Curve(x, mean, role, name, label_at=0.15, marked=True))
                ribbons.append(Ribbon(x, mean - half, mean + half, role))
                dots.append(Dot(x[at], mean[at], role=role, guides=False))
                figures.append(
                    _averaged(mean[at], half[at], _("mean {name} at N = {n:,}").format(name=name, n=sizes[at]), role)
                )
            plot.present(
                Chart(
                    title,
                    replace(log_axis(_("sample size N"), 1, 3), low=min(0.6, x[0] - 0.1), high=max(3.4, x[-1] + 0.1)),
                    up,
                    curves,
                    dots,
                    ribbons=ribbons,
                )
            )
        self.figures.present(figures)
        self.more.present()
        self.present_controls(scene)
        headline = (
            _("At N = {n:,} the richer set wins")
            if means[3][0][at] < means[1][0][at]
            else _("At N = {n:,} the simple set wins")
        )
        if abs(means[3][0][at] - means[1][0][at]) < math.hypot(means[3][1][at], means[1][1][at]):
            headline = _("At N = {n:,} the two are too close to call")
        sentence = _(
            "With more data E_in and E_out meet at the best error in H. A simple set gets there soon; a rich one "
            "needs more data, and may end lower. Averaged over {trials} samples."
        )
        self.pane.say(headline.format(n=sizes[at]), _("Learning curves"), sentence.format(trials=f"{len(outcomes):,}"))


class TradeoffPane(DataPane):
    part = "tradeoff"
    kinds = (("complexity", N_("Complexity"), Complexity), ("curves", N_("Learning curves"), Curves))


PANE = TradeoffPane
