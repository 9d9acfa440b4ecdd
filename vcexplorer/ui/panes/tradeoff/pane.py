"""The Trade-off pane."""

from vcexplorer.i18n import N_
from vcexplorer.ui.panes.tradeoff.complexity import Complexity
from vcexplorer.ui.panes.tradeoff.curves import Curves
from vcexplorer.ui.widgets.data import DataPane


class TradeoffPane(DataPane):
    part = "tradeoff"
    kinds = (("complexity", N_("Complexity"), Complexity), ("curves", N_("Learning curves"), Curves))


PANE = TradeoffPane
