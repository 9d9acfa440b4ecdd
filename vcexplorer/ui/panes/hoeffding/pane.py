"""The Hoeffding pane."""

from vcexplorer.text.i18n import N_
from vcexplorer.ui.pane_parts.views import ViewPane
from vcexplorer.ui.panes.hoeffding.bad_data import BadData
from vcexplorer.ui.panes.hoeffding.bin import Bin
from vcexplorer.ui.panes.hoeffding.coins import ManyCoins


class HoeffdingPane(ViewPane):
    part = "hoeffding"
    kinds = (("bin", N_("The bin"), Bin), ("coins", N_("Many coins"), ManyCoins), ("overlap", N_("Bad data"), BadData))


PANE = HoeffdingPane
