"""The B(N, k) pane."""

from vcexplorer.text.i18n import N_
from vcexplorer.ui.pane_parts.views import ViewPane
from vcexplorer.ui.panes.sauer.proof import ProofView
from vcexplorer.ui.panes.sauer.puzzle import Puzzle
from vcexplorer.ui.panes.sauer.table import BoundingTable


class SauerPane(ViewPane):
    part = "sauer"
    needs_sentence = True
    kinds = (("puzzle", N_("Puzzle"), Puzzle), ("table", N_("Table"), BoundingTable), ("proof", N_("Proof"), ProofView))


PANE = SauerPane
