"""What uniform convergence does not need: a finite H."""

import math
from functools import lru_cache

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.learning.population import Population, grid_cells
from vcexplorer.core.learning.resampling import WorstGap
from vcexplorer.core.theory.bounds import Finite, constant
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings.convergence import CONTINUUM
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


def _from_bits(bits: float) -> float:
    return math.inf if bits == _FAR else bits * math.log10(2)


@lru_cache(maxsize=2)
def _values(population: Population, n: int, seed: int) -> Floats:
    return population.values[np.add(*WorstGap(population, n).sample(seed, 0)) > 0]


class SizeOfH(View):
    pane: PopulationPane

    def __init__(self, pane: PopulationPane) -> None:
        super().__init__(pane)
        self.bounds, self.dichotomies, self.figures = Plot(), Plot(), Figures()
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
        settings, population = scene.convergence, self.pane.population
        n, endless, log_delta = settings.n, settings.h >= CONTINUUM, math.log(settings.delta)
        at, size, values = (
            _FAR if endless else math.log2(settings.h),
            np.array(float(n)),
            _values(population, n, scene.convergence.seed),
        )

        def on_sample(thresholds: int) -> int:
            return 2 + int(np.count_nonzero(np.diff(grid_cells(population, values, thresholds))))

        here = len(values) + 1 if endless else on_sample(settings.h)
        finite = Finite(constant(2.0**_BITS)).epsilon_at(size, log_delta)
        now, vc = (
            float(Finite(constant(float(settings.h))).epsilon_at(size, log_delta)),
            RAYS.epsilon(n, settings.delta),
        )
        across = Axis(
            _("thresholds |H|"),
            0,
            _FAR + 2,
            ((1, "2"), (math.log2(10_000), "10⁴"), (32, "2³²"), (64, "2⁶⁴"), (_FAR, "∞")),
            _from_bits,
        )
        top, ends = round_step(1.15 * max(vc, float(finite[-1])) / 5) * 5, np.array([1, _FAR])
        curves = [
            Curve(_BITS, finite, "baseline", _("union bound: it grows without end"), label_at=0.5),
            Curve(ends, np.full(2, vc), "accent", _("VC bound"), label_at=0.3),
        ]
        dots = [Dot(at, vc, guides=False), *([] if endless else [Dot(at, now, role="baseline", guides=False)])]
        self.bounds.present(
            Chart(
                _("The gap that each bound allows"),
                across,
                linear_axis(_("gap ε"), 0, top, 5),
                curves,
                dots,
                Ceiling(1),
            )
        )
        counts = np.array([*(on_sample(round(2.0**bits)) for bits in _BITS.tolist()), len(values) + 1], np.float64)
        curves = [
            Curve(ends, np.full(2, n + 1.0), "proof", in_notation("N + 1"), True),
            Curve(np.append(_BITS, _FAR), counts, "third", _("on one sample"), label_at=0.7),
        ]
        up = linear_axis(_("dichotomies"), 0, 1.2 * (n + 1), 5, whole=True)
        self.dichotomies.present(
            Chart(_("What the sample can tell apart"), across, up, curves, [Dot(at, here, role="third")])
        )
        self.dichotomies.setVisible(not self.pane.narrow)

        name = "∞" if endless else count(settings.h)
        self.presets.setText(self.presets.names.get(str(settings.h), f"|H| = {name}"))
        self.sliders.present(scene)
        self.figures.present(
            [
                probabilities.bounded(at_most(math.inf if endless else now), _("ε by the finite bound"), "baseline"),
                probabilities.bounded(at_most(vc), _("ε by the VC bound")),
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
            headline.format(h=name, n=count(here)),
            _("Uniform convergence does not need a finite H"),
            sentence,
        )
