"""When the worst happens: a crash loses no work, and a bug does not end the lecture."""

import sys
import traceback
import uuid
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QWidget

from vcexplorer.core.errors import InputError
from vcexplorer.i18n import N_, _
from vcexplorer.model import storage
from vcexplorer.model.scene import Document
from vcexplorer.ui.files import Files, preferences
from vcexplorer.ui.importing import complain
from vcexplorer.ui.widgets.controls import entry


def _folder() -> Path:
    return Path(preferences().fileName()).parent / "recovery"


def _lock_for(copy: Path) -> QLockFile:
    """It is free once the process that held it is gone, however long that takes."""
    lock = QLockFile(str(copy.parent / f"{copy.stem.partition('-')[0]}.lock"))
    lock.setStaleLockTime(0)
    return lock


def orphans() -> list[Path]:
    """Copies of unsaved work whose window has died, the newest window's first, and the user's own before a lesson."""
    found = []
    for copy in _folder().glob("*" + storage.SUFFIX):
        if (lock := _lock_for(copy)).tryLock(0):
            found.append((copy.stat().st_mtime, copy))
            lock.unlock()
    newest = {copy.stem.partition("-")[0]: time for time, copy in sorted(found)}
    return sorted(
        (copy for _time, copy in found), key=lambda copy: (newest[copy.stem.partition("-")[0]], copy), reverse=True
    )


class Recovery(QObject):
    """Each window keeps its own copies of unsaved work, under a lock that tells other windows to leave them."""

    def __init__(self, window: QWidget, files: Files) -> None:
        super().__init__(window)
        self._window, self._files = window, files
        name = uuid.uuid4().hex
        self._copies = [_folder() / f"{name}-{slot}{storage.SUFFIX}" for slot in range(2)]
        self._lock = _lock_for(self._copies[0])
        self._written: list[Document | None] = [None, None]
        self._timer = QTimer(self, singleShot=True, interval=1000)
        self._timer.timeout.connect(self.write)
        files.store.changed.connect(self._soon)

    def _soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> bool:
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._timer.start()  # Waiting for the disk would be felt in a drag.
            return False
        try:
            for slot, (copy, document) in enumerate(zip(self._copies, self._files.unsaved(), strict=True)):
                if document is None:
                    copy.unlink(missing_ok=True)
                elif document is not self._written[slot]:
                    _folder().mkdir(parents=True, exist_ok=True)
                    if not self._lock.isLocked():
                        self._lock.tryLock(0)
                    storage.save(document, copy)
                self._written[slot] = document
        except (InputError, OSError):
            return False  # The work itself is still open, and Save says what is wrong with the disk.
        return True

    def close(self) -> None:
        self._timer.stop()
        for copy in self._copies:
            with suppress(OSError):
                copy.unlink()
        self._lock.unlock()

    def recover(self, copy: Path) -> None:
        try:
            document = storage.load(copy)
        except InputError as error:
            complain(self._window, _("Cannot open {file}.").format(file=copy), error)
            return
        if self._files.adopt(document, N_("Recovered")) and self.write():
            copy.unlink(missing_ok=True)

    def fill(self, menu: QMenu) -> None:
        for copy in orphans():
            entry(
                menu,
                datetime.fromtimestamp(copy.stat().st_mtime).strftime("%Y-%m-%d %H:%M:%S"),
                partial(self.recover, copy),
            )
        if menu.isEmpty():
            menu.addAction(_("There is nothing to recover")).setEnabled(False)

    def offer(self) -> None:
        """At the start, ask about the newest. Any others wait in the File menu."""
        if not (found := orphans()):
            return
        question = _(
            "VC Explorer closed with unsaved work. Documents that can be recovered: {n}. Open the newest? The File "
            "menu has them all."
        )
        buttons = QMessageBox.StandardButton
        answer = QMessageBox.question(
            self._window,
            _("VC Explorer"),
            question.format(n=len(found)),
            buttons.Open | buttons.Discard | buttons.Cancel,
            buttons.Open,
        )
        if answer == buttons.Open:
            self.recover(found[0])
        elif answer == buttons.Discard:
            found[0].unlink(missing_ok=True)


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
