"""When the worst happens: being told to stop loses no work, and a bug does not end the lecture."""

import signal
import socket
import sys
import traceback
from collections.abc import Callable
from functools import partial
from types import TracebackType

from PySide6.QtCore import QObject, QSocketNotifier, Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from vcexplorer.text.i18n import _


def report_errors_in(window: QWidget) -> None:
    """An edit changes the scene only by returning, so after an exception the scene is as it was."""
    seen: set[str] = set()

    def show(details: str) -> None:
        box = QMessageBox(
            QMessageBox.Icon.Warning,
            _("VC Explorer"),
            _("Something went wrong, but your work is intact. The details can be copied."),
            parent=window,
        )
        box.setDetailedText(details)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setModal(False)
        box.show()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # An error in painting comes again with every frame, so each place is reported once.
        place = "".join(traceback.format_tb(trace)[-1:])
        if place not in seen:
            seen.add(place)
            if sys.stderr:
                sys.__excepthook__(kind, error, trace)
            QTimer.singleShot(0, window, partial(show, "".join(traceback.format_exception(error))))

    sys.excepthook = report


class StopSignals(QObject):
    """On Ctrl+C, or when the system ends the process: save what can be recovered, and then stop."""

    def __init__(self, parent: QObject, rescue: Callable[[], None]) -> None:
        super().__init__(parent)
        self._rescue = rescue
        # Python runs its handlers only between bytecodes, so a signal must first wake Qt's loop.
        self._receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        signal.set_wakeup_fd(self._sender.fileno())
        QSocketNotifier(self._receiver.fileno(), QSocketNotifier.Type.Read, self).activated.connect(self._stop)
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda _number, _frame: None)

    def _stop(self) -> None:
        (number,) = self._receiver.recv(1)
        self._rescue()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
