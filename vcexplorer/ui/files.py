"""New, Open and Save, and the care that they lose nothing."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from vcexplorer.core.errors import InputError
from vcexplorer.core.text import listed
from vcexplorer.i18n import N_, _
from vcexplorer.model import storage
from vcexplorer.model.files import read_bytes
from vcexplorer.model.history import History
from vcexplorer.model.lessons import LESSONS, lesson
from vcexplorer.model.point_tables import MAX_MEGABYTES
from vcexplorer.model.scene import Document, Scene, document_of
from vcexplorer.ui.importing import ask_points, complain
from vcexplorer.ui.store import Desk, Store

_RECENT = 8


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "vcexplorer", "preferences")


def recent_files() -> list[Path]:
    stored = preferences().value("recent")
    paths = [stored] if isinstance(stored, str) else stored if isinstance(stored, list) else []
    return [Path(path) for path in paths if isinstance(path, str) and path]


def _folder() -> Path:
    return next((path.parent for path in recent_files()), Path())


def ask_where(parent: QWidget, title: str, kind: str, suffix: str, name: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(_folder()), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    dialog.selectFile(name + suffix)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is None or path.suffix.lower() == suffix:
        return path
    # "lecture 3.1" has no suffix of ours, and the dialog did not ask about the name that it gets.
    path = path.with_name(path.name + suffix)
    if path.exists():
        complain(parent, _("Nothing was written."), _("{file} exists already.").format(file=path.name))
        return None
    return path


def finish_typing(window: QWidget) -> None:
    """What is half typed in a field or a cell is work too."""
    if isinstance(field := window.focusWidget(), QLineEdit):
        window.setFocus()
        QApplication.sendEvent(field, QFocusEvent(QEvent.Type.FocusOut))


class Files:
    def __init__(self, window: QWidget, store: Store) -> None:
        self.window, self.store = window, store
        self.path: Path | None = None  # Where Save writes: always a document, never an imported table.
        self.name = N_("Untitled")
        self._played: dict[str, Desk] = {}
        # The user's own work, put aside while a lesson is open.
        self.aside: tuple[Desk, Path | None, str] | None = None

    def open_lesson(self, name: str) -> None:
        """As it was left, if it has been open before."""
        finish_typing(self.window)
        if self.leave_lesson():
            self.aside = self.store.desk, self.path, self.name
            self.path, self.name = None, LESSONS[name]
            if name not in self._played:
                document = lesson(name)
                self._played[name] = Desk(History(document), document)
            self.store.sit_at(self._played[name])

    @property
    def title(self) -> str:
        """The names that the app gives are translated."""
        return self.name if self.path else _(self.name)

    @property
    def _lesson_is_work(self) -> bool:
        """A lesson that was only played can wait on its desk, but one that was rewritten must be saved."""
        captions = [[scene.caption for scene in each.scenes] for each in (self.store.document, self.store.desk.saved)]
        return bool(self.path) or captions[0] != captions[1]

    def unsaved(self) -> tuple[Document | None, Document | None]:
        """What a crash would lose: of the open document, and of the one put aside."""
        if self.aside is None:
            return self.store.document if self.store.modified else None, None
        desk = self.aside[0]
        return (
            self.store.document if self.store.modified else None,
            desk.history.present if desk.modified else None,
        )

    def adopt(self, document: Document, name: str) -> bool:
        """Open a document as unsaved work."""
        if not self.may_discard():
            return False
        self.path, self.name = None, name
        self.store.sit_at(Desk(History(document), document_of(Scene(seed=0))))
        return True

    def leave_lesson(self, *, for_good: bool = False) -> bool:
        if self.aside is None:
            return True
        if self._lesson_is_work or for_good:
            if not self._offer_to_save():
                return False
            self._played = {name: desk for name, desk in self._played.items() if desk is not self.store.desk}
        (desk, self.path, self.name), self.aside = self.aside, None
        self.store.sit_at(desk)
        return True

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *recent_files()])
        preferences().setValue("recent", [str(path) for path in paths][:_RECENT])

    def may_discard(self) -> bool:
        """Offer to save unsaved work. False if the user would rather stay."""
        return self.leave_lesson(for_good=True) and self._offer_to_save()

    def may_close(self) -> bool:
        """Lessons that were played and left are lost too."""
        if not self.may_discard():
            return False
        if not (played := [_(LESSONS[name]) for name, desk in self._played.items() if desk.modified]):
            return True
        question = _("What you did in these lessons is not saved: {lessons}. To keep it, open the lesson and save it.")
        buttons = QMessageBox.StandardButton
        text = question.format(lessons=listed([f"“{title}”" for title in played]))
        return (
            QMessageBox.question(self.window, _("VC Explorer"), text, buttons.Discard | buttons.Cancel)
            == buttons.Discard
        )

    def _offer_to_save(self) -> bool:
        finish_typing(self.window)
        if not self.store.modified:
            return True
        buttons = QMessageBox.StandardButton
        question = _("Save the changes to “{name}”?").format(name=self.title)
        box = QMessageBox(QMessageBox.Icon.Question, _("VC Explorer"), question, parent=self.window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.setDefaultButton(buttons.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == buttons.Save else answer == buttons.Discard

    def _start(self, document: Document, name: str, path: Path | None = None) -> None:
        self.path, self.name = path, name
        self.store.start(document)

    def new(self, scene: Scene, name: str | None = None) -> None:
        if self.may_discard():
            self._start(document_of(scene), name or N_("Untitled"))

    def choose_and_open(self) -> None:
        kinds = _("Documents and tables") + " (*.vcexp *.csv *.tsv *.dat *.txt *.xlsx);;" + _("All files") + " (*)"
        name, _kind = QFileDialog.getOpenFileName(self.window, _("Open"), str(_folder()), kinds)
        if name:
            self.open(Path(name))

    def _read(self, path: Path) -> Document | None:
        if storage.is_document(path):
            return storage.load(path)
        points = ask_points(self.window, read_bytes(path, MAX_MEGABYTES), path.name)
        return None if points is None else document_of(storage.scene_for(points, self.store.scene))

    def open(self, path: Path, prepare: Callable[[Scene], Scene] = lambda scene: scene) -> None:
        """The file is read before anything is given up, so a bad one leaves the open work alone."""
        try:
            document = self._read(path)
            unsaved = self.store.modified or self.aside is not None
            if document is None or not self.may_discard():
                return
            if unsaved and storage.is_document(path):
                document = storage.load(path)  # The answer may just have been saved into this very file.
        except InputError as error:
            complain(self.window, _("Cannot open {file}.").format(file=path.name), error)
            return
        document = document.with_scene(prepare(document.scene))
        self._remember(path)
        self._start(document, path.stem, path.resolve() if storage.is_document(path) else None)

    def save(self) -> bool:
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = ask_where(self.window, _("Save As"), _("VC Explorer documents"), storage.SUFFIX, self.title)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        finish_typing(self.window)
        try:
            storage.save(self.store.document, path)
        except InputError as error:
            complain(self.window, _("The document was not saved."), error)
            return False
        self.path, self.name = path, path.stem
        self._remember(path)
        self.store.mark_saved()
        return True
