"""What both views of the Trade-off pane share."""

import math

import numpy as np
from PySide6.QtWidgets import QWidget

from vcexplorer.core.fitting import IntervalUnions, Nested, ThresholdGrids
from vcexplorer.core.points import Floats
from vcexplorer.i18n import _
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings import TradeoffSettings
from vcexplorer.ui.widgets.controls import Choice, holder, row
from vcexplorer.ui.widgets.data import DataDials, DataPane
from vcexplorer.ui.widgets.painted import Figures
from vcexplorer.ui.widgets.runner import Stream
from vcexplorer.ui.widgets.sliders import usual
from vcexplorer.ui.widgets.views import View

TRIALS = 300


def sets_of(settings: TradeoffSettings) -> tuple[Nested, int]:
    sets = IntervalUnions() if settings.family == "intervals" else ThresholdGrids()
    return sets, min(settings.level, sets.levels)


def mean_of(errors: Floats) -> tuple[Floats, Floats]:
    """By column, with half the width of its 95% interval."""
    spread = errors.std(axis=0, ddof=1) if len(errors) > 1 else np.ones(errors.shape[1])
    return errors.mean(axis=0), 1.96 * spread / math.sqrt(len(errors))


class FittingView(View):
    pane: DataPane

    def __init__(self, pane: DataPane, *buttons: QWidget) -> None:
        super().__init__(pane)
        self.family = Choice({"intervals": _("Unions of k intervals"), "grid": _("Threshold grids")})
        self.family.chosen.connect(lambda family: pane.adjust(family=family))
        self.dials = DataDials(
            pane,
            {"level": _("The complexity: k intervals, or a grid halved so many times"), **usual("n")},
        )
        self.figures, self.stream = Figures(), Stream(pane)
        self.bar = holder(row(None, self.family, *buttons, pane.reseeder(_("Another"), "primary")))

    def present_controls(self, scene: Scene) -> None:
        self.family.present(scene.tradeoff.family)
        self.dials.present(scene)
