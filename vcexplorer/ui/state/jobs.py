"""Runs long work in slices between frames. A thread would stretch the frames instead."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from vcexplorer.core.tasks import T, Task, finish

SLICE = 0.004


class Job(QObject):
    """One piece of work at a time: the newest request wins."""

    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = 0.0
        self._task: tuple[Task[Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self.advance)

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, work: Task[T], done: Callable[[T], None] = lambda _result: None, at_once: float = SLICE) -> None:
        """The first `at_once` seconds run now, so that small work lands in the frame that asked for it."""
        self._task = (work, done)
        self.progress = 0.0
        self._timer.start()
        if at_once:
            self.advance(at_once)

    def cancel(self) -> None:
        self._task = None
        self._timer.stop()

    def advance(self, seconds: float = SLICE) -> None:
        if self._task is None:
            return
        work, done = self._task
        deadline = perf_counter() + seconds
        try:
            while perf_counter() < deadline:
                self.progress = max(self.progress, next(work))
        except StopIteration as stop:
            self.cancel()
            done(stop.value)
        except Exception:
            self.cancel()
            raise
        self.advanced.emit()


def settling(root: QObject) -> Task[None]:
    """Finish all the work under a widget, and any that it sets off, a slice at a time."""
    while jobs := [job for job in root.findChildren(Job) if job.running]:
        while jobs[0].running:
            jobs[0].advance()
            yield jobs[0].progress


def settle(root: QObject) -> None:
    finish(settling(root))
