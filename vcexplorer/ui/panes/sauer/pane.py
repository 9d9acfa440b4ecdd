"""The B(N, k) pane."""

from vcexplorer.i18n import N_
from vcexplorer.ui.panes.sauer.proof import Proof
from vcexplorer.ui.panes.sauer.puzzle import Puzzle
from vcexplorer.ui.panes.sauer.table import BoundingTable
from vcexplorer.ui.widgets.views import ViewPane


class SauerPane(ViewPane):
    part = "sauer"
    needs_sentence = True
    kinds = (("puzzle", N_("Puzzle"), Puzzle), ("table", N_("Table"), BoundingTable), ("proof", N_("Proof"), Proof))


PANE = SauerPane
