"""Errors against the richness of the set, on one sample and on average."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from vcexplorer.core.learning.learners import Learning
from vcexplorer.model.scene import Scene
from vcexplorer.model.summaries.complexity_summary import ComplexitySummary, level_name
from vcexplorer.text.i18n import _, in_notation
from vcexplorer.text.quantities import about, at_most
from vcexplorer.ui.drawing.theme import GAP
from vcexplorer.ui.pane_parts.population_pane import PopulationPane
from vcexplorer.ui.panes.tradeoff.fitted import fitted_chart
from vcexplorer.ui.panes.tradeoff.fitting_view import TRIALS, FittingView, mean_of, sets_of
from vcexplorer.ui.plotting import probabilities
from vcexplorer.ui.plotting.axes import Axis, linear_axis, root_axis
from vcexplorer.ui.plotting.chart import Ceiling, Chart, Curve, Dot, Ribbon, Rule
from vcexplorer.ui.plotting.plot import Margins, Plot
from vcexplorer.ui.widgets.controls import card, column, row
from vcexplorer.ui.widgets.live_text import Figure

_first_sample = lru_cache(maxsize=1)(Learning.first_sample)


def _grid_size(level: float) -> float:
    return math.log10(2**level + 1)


class Complexity(FittingView):
    def __init__(self, pane: PopulationPane) -> None:
        super().__init__(pane)
        self.fit = Plot(margins=Margins(left=44, top=36, right=16, bottom=26))
        margins = Margins(left=62, top=40, right=20, bottom=46)
        self.errors = Plot(margins=margins)
        self.split = Plot(margins=margins)
        for plot in (self.errors, self.split):
            plot.dragged_to.connect(lambda pull: self.sliders.pull("level", pull.x, pull.gesture))
        plots = row(self.errors, self.split, spacing=GAP - 4)
        self.setLayout(
            column((self.fit, 3), (plots, 6), card(column(self.figures, self.sliders, spacing=4)), spacing=GAP - 4)
        )

    def present(self, scene: Scene) -> None:
        settings, population = scene.tradeoff, self.pane.population
        (sets, level), n = sets_of(settings), settings.n
        learning = Learning(population, sets, n)
        outcomes = self.stream.outcomes(learning, TRIALS)
        inside, outside = outcomes[:, : sets.levels] / n, outcomes[:, sets.levels :] / population.size
        levels, at = np.arange(1.0, sets.levels + 1), level - 1
        best = sets.best(population) / population.size
        summary = ComplexitySummary(settings, inside[0], outside[0], best)
        bounded, picked, lowest = summary.bounded, summary.picked, summary.lowest
        sample = _first_sample(learning, scene.tradeoff.seed)
        self.fit.present(
            fitted_chart(population, sample, sets.edges(population, sample, level), level_name(settings, level))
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
            Curve(levels, np.sqrt(bounded), "accent", in_notation("E_in + Ω"), label_at=0.6),
            Curve(levels, np.sqrt(outside[0]), "baseline", in_notation("E_out"), label_at=0.9),
            Curve(levels, np.sqrt(inside[0]), "ink", in_notation("E_in"), label_at=0.7),
        ]
        lowest_height = math.sqrt(outside[0, lowest])
        dots = [Dot(lowest + 1, lowest_height, _("lowest E_out"), "baseline", guides=False, hollow=True)]
        if picked is not None:
            dots.insert(0, Dot(picked + 1, math.sqrt(bounded[picked]), _("lowest bound"), guides=False, hollow=True))
        up = root_axis(_("error, √ scale"), 1.15 * float(bounded.max()))
        self.errors.present(
            Chart(
                _("On this sample"),
                across,
                up,
                curves,
                [replace(dot, is_answer=True) for dot in dots],
                Ceiling(1),
                rules=[Rule(level)],
            )
        )
        mean, half = mean_of(outside)
        curves = [
            Curve(levels, best, "muted", _("approximation error"), True, 0.7),
            Curve(levels, mean, "baseline", _("mean E_out"), label_at=0.7),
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
                rules=[Rule(level)],
                ribbons=ribbons,
            )
        )
        self.fit.setVisible(not self.pane.flat)
        self.split.setVisible(not self.pane.narrow)

        self.present_controls(scene)
        self.figures.present(
            [
                Figure(str(about(inside[0, at])), in_notation("E_in")),
                Figure(str(about(outside[0, at])), _("E_out, exact"), role="baseline"),
                Figure(str(about(best[at])), _("approximation error"), role="muted"),
                Figure(str(about(outside[0, at] - best[at])), _("estimation error"), role="third"),
                probabilities.bounded(at_most(bounded[at]), in_notation("E_in + Ω")),
            ],
            ["", "=", "+", ""],
        )
        self.pane.say(summary.headline(at), summary.choices, summary.explanation)
