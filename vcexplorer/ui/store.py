"""The document being edited, its history, and the one signal that redraws the panes."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vcexplorer.core.errors import InputError
from vcexplorer.model.edits import show_panes
from vcexplorer.model.history import History
from vcexplorer.model.scene import Document, PaneId, Scene
from vcexplorer.model.settings import Goal
from vcexplorer.ui.answers import Answers
from vcexplorer.ui.records import Records


def _content(document: Document) -> list[Scene]:
    """Turning to another scene is not work that needs saving, and in a lone scene nor is opening another pane."""
    return list(document.scenes) if document.is_lesson else [show_panes(document.scene, "shatter", None)]


@dataclass
class Desk:
    """A document's history, and how it was when last opened or saved."""

    history: History[Document]
    saved: Document
    solved: list[Goal] = field(default_factory=list)

    @property
    def modified(self) -> bool:
        return _content(self.history.present) != _content(self.saved)


class Store(QObject):
    changed = Signal()
    replaced = Signal()  # Another document or scene, sent after `changed`.
    notice = Signal(str)

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.desk = Desk(History(document), document)
        self.answers = Answers(self)
        self.records = Records(self)

    @property
    def history(self) -> History[Document]:
        return self.desk.history

    @property
    def document(self) -> Document:
        return self.history.present

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def modified(self) -> bool:
        return self.desk.modified

    def _announce(self, before: Document) -> None:
        self.changed.emit()
        if (before.at, len(before.scenes)) != (self.document.at, len(self.document.scenes)):
            self.replaced.emit()

    def rearrange(self, edit: Callable[[Document], Document], gesture: object = None) -> bool:
        """Make an edit. If it is refused, say why and leave the document as it was."""
        before = self.document
        try:
            document = edit(before)
            document.scene.hypotheses.check(document.scene.placement)
        except InputError as error:
            self.notice.emit(str(error))
            return False
        if document != before:
            self.history.record(document, gesture)
            self._announce(before)
        return True

    def apply(self, edit: Callable[[Scene], Scene], gesture: object = None) -> bool:
        return self.rearrange(lambda document: document.with_scene(edit(document.scene)), gesture)

    def _turn(self, document: Document) -> None:
        """That is no step of undo, but an undo returns to where its edit was made."""
        before = self.document
        self.history.amend(document)
        self._announce(before)

    def show(self, pane: PaneId, beside: PaneId | None) -> None:
        self._turn(self.document.with_scene(show_panes(self.scene, pane, beside)))

    def look_at(self, pane: PaneId) -> None:
        if pane != self.scene.beside:
            self.show(pane, self.scene.beside)

    def go_to(self, index: int) -> None:
        if 0 <= index < len(self.document.scenes):
            self._turn(replace(self.document, at=index))

    def step(self, by: int) -> None:
        """Undo (−1) or redo (+1)."""
        before = self.document
        self.history.step(by)
        self._announce(before)

    def start(self, document: Document) -> None:
        self.sit_at(Desk(History(document), document))

    def sit_at(self, desk: Desk) -> None:
        self.desk = desk
        self.changed.emit()
        self.replaced.emit()

    def mark_saved(self) -> None:
        self.desk.saved = self.document
        self.changed.emit()
