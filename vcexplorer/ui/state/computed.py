"""A result that is worked out between frames, for the latest question."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from vcexplorer.core.tasks import Task
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import chosen
from vcexplorer.ui.state.jobs import Job

T = TypeVar("T")
_TICK_MS = 90


class Computed(QObject, Generic[T]):
    """The result is dropped the moment that its question changes, so a stale one is never shown."""

    changed = Signal()  # A few times a second while it works, and when it is done. Never from within `ask`.
    arrived = Signal()  # Only the last of those.

    def __init__(self, parent: QObject, at_once: float = 0.0) -> None:
        """The first `at_once` seconds of the work are done in the frame that asks."""
        super().__init__(parent)
        self.job = Job(self)
        self.result: T | None = None
        self.refusal: InputError | None = None
        self.at_once = at_once
        self._question: object = None
        self._asking = False
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self.changed)

    def ask(self, question: object, work: Callable[[], Task[T]]) -> T | None:
        """The result, or None while there is none."""

        def answering() -> Task[None]:
            self.result = yield from work()

        return self._ask(question, answering)

    def ask_in_parts(self, question: object, empty: T, fill: Callable[[T], Task[None]]) -> T:
        """The result so far, for work that fills it in bit by bit."""

        def answering() -> Task[None]:
            self.result = empty
            yield from fill(empty)

        return self._ask(question, answering) or empty

    def _ask(self, question: object, answering: Callable[[], Task[None]]) -> T | None:
        def guarded() -> Task[None]:
            try:
                yield from answering()
            except InputError as error:
                self.refusal = error.with_traceback(None)

        if (question, chosen.wording) != self._question:
            self.forget()
            self._question = question, chosen.wording
            self._ticker.start()
            self._asking = True
            try:
                self.job.start(guarded(), self._arrive, self.at_once)
            finally:
                self._asking = False
        return self.result

    def _arrive(self, _none: None) -> None:
        self._ticker.stop()
        if not self._asking:
            self.changed.emit()
            self.arrived.emit()

    def cancel(self) -> None:
        """Stop any work. Asking the same question does not start it again."""
        self.job.cancel()
        self._ticker.stop()

    def forget(self) -> None:
        """Stop any work, and drop any result."""
        self.cancel()
        self._question = self.result = self.refusal = None

    def rest(self) -> None:
        """Stop any work, but keep a finished result."""
        if self.job.running:
            self.forget()
