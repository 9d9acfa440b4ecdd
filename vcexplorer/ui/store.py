"""The document being edited, its history, and the one signal that redraws the panes."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vcexplorer.core.errors import InputError
from vcexplorer.model.history import History
from vcexplorer.model.scene import Document, PaneId, Scene


def _content(document: Document) -> list[Scene]:
    """Looking at another pane is not work that needs saving."""
    return [replace(scene, pane="shatter") for scene in document.scenes]


class Store(QObject):
    changed = Signal()
    replaced = Signal()  # Another document, sent after `changed`.
    notice = Signal(str)

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(document)
        self._saved = _content(document)

    @property
    def document(self) -> Document:
        return self.history.present

    @property
    def scene(self) -> Scene:
        return self.document.scenes[0]

    @property
    def modified(self) -> bool:
        return _content(self.document) != self._saved

    def apply(self, edit: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """Make an edit. If it is refused, say why and leave the scene as it was."""
        try:
            scene = edit(self.scene)
            scene.hypotheses.check(scene.placement)
        except InputError as error:
            self.notice.emit(str(error))
            return False
        if scene != self.scene:
            self.history.record(replace(self.document, scenes=(scene, *self.document.scenes[1:])), gesture)
            self.changed.emit()
        return True

    def look_at(self, pane: PaneId) -> None:
        """Open a pane. That is no step of undo, but an undo returns to the pane in which its edit was made."""
        self.history.amend(replace(self.document, scenes=(replace(self.scene, pane=pane), *self.document.scenes[1:])))
        self.changed.emit()

    def step(self, by: int) -> None:
        """Undo (−1) or redo (+1)."""
        self.history.step(by)
        self.changed.emit()

    def start(self, document: Document) -> None:
        self.history = History(document)
        self.mark_saved()
        self.replaced.emit()

    def mark_saved(self) -> None:
        self._saved = _content(self.document)
        self.changed.emit()
