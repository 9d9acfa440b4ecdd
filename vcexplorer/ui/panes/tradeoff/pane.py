"""The Trade-off pane."""

from vcexplorer.text.i18n import N_
from vcexplorer.ui.pane_parts.population_pane import PopulationPane
from vcexplorer.ui.panes.tradeoff.complexity import Complexity
from vcexplorer.ui.panes.tradeoff.curves import Curves


class TradeoffPane(PopulationPane):
    part = "tradeoff"
    kinds = (("complexity", N_("Complexity"), Complexity), ("curves", N_("Learning curves"), Curves))


PANE = TradeoffPane
