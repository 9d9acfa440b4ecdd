"""The count and the verdict for what is on show, worked out between frames if they are slow."""

from PySide6.QtCore import QObject, Signal

from vcexplorer.core.geometry.points import Points
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.dichotomies import Dichotomies
from vcexplorer.core.hypotheses.verdicts import Verdict
from vcexplorer.core.tasks import Task
from vcexplorer.ui.state.computed import Computed

# Seconds of the frame that asks.
_COUNTING_AT_ONCE = 0.007
_DECIDING_AT_ONCE = 0.012
_MOST_COUNTED_AT_ONCE = 100  # The count of more points seldom fits in a frame, so it leaves the frame to the rest.


class QueryCache(QObject):
    arrived = Signal()  # Only for an answer that was not ready when it was asked for.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._count: Computed[Dichotomies | None] = Computed(self)
        self._verdict: Computed[Verdict] = Computed(self, _DECIDING_AT_ONCE)
        self._count.arrived.connect(self.arrived)
        self._verdict.arrived.connect(self.arrived)
        self.counting = self._count.job
        self.verdict = Verdict("")
        self.undefined = ""  # Why the points have no count.

    @property
    def found(self) -> Dichotomies | None:
        return self._count.result

    @property
    def refusal(self) -> str:
        """Why the count is too large to find."""
        return str(self._count.refusal or "")

    @property
    def undecidable(self) -> str:
        return str(self._verdict.refusal or "")

    def count(self, hypotheses: HypothesisSet, points: Points) -> Dichotomies | None:
        def work() -> Task[Dichotomies | None]:
            self.undefined = str(hypotheses.undefined_on(points) or "")
            return None if self.undefined else (yield from hypotheses.listing(points))

        self._count.at_once = _COUNTING_AT_ONCE if len(points) <= _MOST_COUNTED_AT_ONCE else 0
        return self._count.ask((hypotheses, points), work)

    def decide(self, hypotheses: HypothesisSet, points: Points, labels: str) -> Verdict:
        """Until it is decided, the verdict has neither witness nor proof."""
        decided = self._verdict.ask((hypotheses, points, labels), lambda: hypotheses.deciding(points, labels))
        self.verdict = decided or Verdict(labels)
        return self.verdict

    def toggle_counting(self) -> None:
        if self.counting.running:
            self._count.cancel()
        else:
            self._count.forget()
        self.arrived.emit()
