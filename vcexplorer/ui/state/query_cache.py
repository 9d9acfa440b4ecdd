"""The count and the verdict for what is on show, worked out between frames if they are slow."""

from PySide6.QtCore import QObject, Signal

from vcexplorer.core.geometry.points import Points
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.dichotomies import Dichotomies
from vcexplorer.core.hypotheses.verdicts import Verdict
from vcexplorer.core.tasks import Task
from vcexplorer.text.errors import TooLargeError
from vcexplorer.text.i18n import chosen
from vcexplorer.ui.state.jobs import Job

_MOST_COUNTED_AT_ONCE = 100  # The count of more points seldom fits in a frame, so it leaves the frame to the rest.


class QueryCache(QObject):
    """An answer is dropped the moment that its question changes, so a stale one is never shown."""

    arrived = Signal()  # Only for an answer that was not ready when it was asked for.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.counting = Job(self)
        self._deciding = Job(self)
        self.found: Dichotomies | None = None
        self.verdict = Verdict("")
        self.undefined = ""  # Why the points have no count.
        self.refusal = ""  # Why it is too large to find.
        self.undecidable = ""
        self._counted: object = None
        self._decided: object = None
        self._asking = False

    def _arrive(self, _result: None) -> None:
        if not self._asking:
            self.arrived.emit()

    def _start(self, job: Job, work: Task[None], at_once: float) -> None:
        self._asking = True
        try:
            job.start(work, self._arrive, at_once)
        finally:
            self._asking = False

    def count(self, hypotheses: HypothesisSet, points: Points) -> Dichotomies | None:
        def work() -> Task[None]:
            try:
                self.undefined = str(hypotheses.undefined_on(points) or "")
                if not self.undefined:
                    self.found = yield from hypotheses.listing(points)
            except TooLargeError as error:
                self.refusal = str(error)

        if (question := (hypotheses, points, chosen.wording)) != self._counted:
            self._counted = question
            self.found = None
            self.refusal = ""
            self._start(self.counting, work(), 0.007 if len(points) <= _MOST_COUNTED_AT_ONCE else 0)
        return self.found

    def decide(self, hypotheses: HypothesisSet, points: Points, labels: str) -> Verdict:
        """Until it is decided, the verdict has neither witness nor proof."""

        def work() -> Task[None]:
            try:
                self.verdict = yield from hypotheses.deciding(points, labels)
            except TooLargeError as error:
                self.undecidable = str(error)

        if (question := (hypotheses, points, labels, chosen.wording)) != self._decided:
            self._decided = question
            self.verdict = Verdict(labels)
            self.undecidable = ""
            self._start(self._deciding, work(), 0.012)
        return self.verdict

    def toggle_counting(self) -> None:
        if self.counting.running:
            self.counting.cancel()
        else:
            self._counted = None
        self.arrived.emit()
