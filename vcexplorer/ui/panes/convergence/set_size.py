"""What uniform convergence does not need: a finite H."""

import math
from functools import lru_cache

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.learning.population import Population, grid_cells
from vcexplorer.core.learning.resampling import WorstGap
from vcexplorer.core.theory.bounds import Finite, constant
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings.convergence import CONTINUUM, ConvergenceSettings
from vcexplorer.text.i18n import _, in_notation
from vcexplorer.text.quantities import at_most, count
from vcexplorer.ui.drawing.theme import GAP
from vcexplorer.ui.pane_parts.population_pane import PopulationPane, PopulationSliders
from vcexplorer.ui.pane_parts.views import View
from vcexplorer.ui.panes.convergence.many_samples import RAYS
from vcexplorer.ui.plotting import probabilities
from vcexplorer.ui.plotting.axes import Axis, linear_axis, round_step
from vcexplorer.ui.plotting.chart import Ceiling, Chart, Curve, Dot
from vcexplorer.ui.plotting.plot import Drag, Plot
from vcexplorer.ui.widgets.controls import Choice, card, column, holder, row
from vcexplorer.ui.widgets.live_text import Figure, Figures
from vcexplorer.ui.widgets.sliders import usual

_BITS = np.concatenate([np.arange(1, 16, 0.5), np.arange(16, 65, 4)], dtype=np.float64)
_FAR = 74.0  # Where the continuum is drawn, on the axis of log₂|H|.
_ENDS = np.array([1, _FAR])


def _from_bits(bits: float) -> float:
    return math.inf if bits == _FAR else bits * math.log10(2)


@lru_cache(maxsize=2)
def _values(population: Population, n: int, seed: int) -> Floats:
    return population.values[np.add(*WorstGap(population, n).sample(seed, 0)) > 0]


def _dichotomies(population: Population, values: Floats, thresholds: int) -> int:
    """On a sample with these values: all ○, all ×, and one for each gap that a threshold falls in."""
    return 2 + int(np.count_nonzero(np.diff(grid_cells(population, values, thresholds))))


def _finite_gaps(settings: ConvergenceSettings, sizes: Floats | float) -> Floats:
    """ε by the finite bound, for each size of H."""
    return Finite(constant(sizes)).epsilon_at(np.array(float(settings.n)), math.log(settings.delta))


def _size_axis() -> Axis:
    ticks = ((1, "2"), (math.log2(10_000), "10⁴"), (32, "2³²"), (64, "2⁶⁴"), (_FAR, "∞"))
    return Axis(_("thresholds |H|"), 0, _FAR + 2, ticks, _from_bits)


def _gaps_chart(settings: ConvergenceSettings, at: float, by_finite: float, by_vc: float) -> Chart:
    finite = _finite_gaps(settings, 2.0**_BITS)
    curves = [
        Curve(_BITS, finite, "baseline", _("union bound: it grows without end"), label_at=0.5),
        Curve(_ENDS, np.full(2, by_vc), "accent", _("VC bound"), label_at=0.3),
    ]
    dots = [Dot(at, by_vc, guides=False)]
    if math.isfinite(by_finite):
        dots.append(Dot(at, by_finite, role="baseline", guides=False))
    ticks = 5
    step = round_step(1.15 * max(by_vc, float(finite[-1])) / ticks)
    up = linear_axis(_("gap ε"), 0, step * ticks, ticks)
    return Chart(_("The gap that each bound allows"), _size_axis(), up, curves, dots, Ceiling(1))


def _dichotomies_chart(population: Population, values: Floats, n: int, here: Dot) -> Chart:
    counts = [_dichotomies(population, values, round(2.0**bits)) for bits in _BITS.tolist()]
    with_continuum = np.array([*counts, len(values) + 1], np.float64)
    curves = [
        Curve(_ENDS, np.full(2, n + 1.0), "proof", in_notation("N + 1"), dashed=True),
        Curve(np.append(_BITS, _FAR), with_continuum, "third", _("on one sample"), label_at=0.7),
    ]
    up = linear_axis(_("dichotomies"), 0, 1.2 * (n + 1), 5, whole=True)
    return Chart(_("What the sample can tell apart"), _size_axis(), up, curves, [here])


class SizeOfH(View):
    pane: PopulationPane

    def __init__(self, pane: PopulationPane) -> None:
        super().__init__(pane)
        self.bounds = Plot()
        self.dichotomies = Plot()
        self.figures = Figures()
        self.sliders = PopulationSliders(pane, usual("h", "n", "delta"))
        self.presets = Choice(
            {"2": "|H| = 2", "10000": "|H| = 10,000", str(2**64): "|H| = 2⁶⁴", str(CONTINUUM): _("The continuum")}
        )
        self.presets.chosen.connect(lambda h: pane.adjust(h=int(h)))
        self.bar = holder(row(None, self.presets))
        self.setLayout(
            column((row(self.bounds, self.dichotomies, spacing=GAP), 1), card(column(self.figures, self.sliders)))
        )
        for plot in (self.bounds, self.dichotomies):
            plot.dragged_to.connect(self._pull)

    def _pull(self, pull: Drag) -> None:
        self.pane.adjust(pull.gesture, h=CONTINUUM if pull.x > 68 else 2 ** min(max(round(pull.x), 1), 64))

    def present(self, scene: Scene) -> None:
        settings = scene.convergence
        population = self.pane.population
        endless = settings.h >= CONTINUUM
        at = _FAR if endless else math.log2(settings.h)
        values = _values(population, settings.n, settings.seed)
        here = len(values) + 1 if endless else _dichotomies(population, values, settings.h)
        by_finite = math.inf if endless else float(_finite_gaps(settings, float(settings.h)))
        by_vc = RAYS.epsilon(settings.n, settings.delta)

        self.bounds.present(_gaps_chart(settings, at, by_finite, by_vc))
        self.dichotomies.present(_dichotomies_chart(population, values, settings.n, Dot(at, here, role="third")))
        self.dichotomies.setVisible(not self.pane.size_class.narrow)

        name = "∞" if endless else count(settings.h)
        self.presets.setText(self.presets.names.get(str(settings.h), f"|H| = {name}"))
        self.sliders.present(scene)
        self.figures.present(
            [
                probabilities.bounded(at_most(by_finite), _("ε by the finite bound"), "baseline"),
                probabilities.bounded(at_most(by_vc), _("ε by the VC bound")),
                Figure(count(here), _("dichotomies on one sample, exact"), role="third"),
            ]
        )
        sentence = _(
            "The finite bound pays for every threshold, so it grows without end. But thresholds between the same two "
            "examples act alike, so there are never more than N + 1 kinds, and the VC bound stays put."
        )
        headline = _("{h} thresholds, but only {n} dichotomies")
        if here == settings.h:
            headline = _("{h} thresholds, each with a dichotomy of its own")
        self.pane.say(
            headline.format(h=name, n=count(here)), _("Uniform convergence does not need a finite H"), sentence
        )
