"""The Hoeffding pane."""

from vcexplorer.i18n import N_
from vcexplorer.ui.panes.hoeffding.bad_data import BadData
from vcexplorer.ui.panes.hoeffding.bin import Bin
from vcexplorer.ui.panes.hoeffding.coins import ManyCoins
from vcexplorer.ui.widgets.views import ViewPane


class HoeffdingPane(ViewPane):
    part = "hoeffding"
    kinds = (("bin", N_("The bin"), Bin), ("coins", N_("Many coins"), ManyCoins), ("overlap", N_("Bad data"), BadData))


PANE = HoeffdingPane
