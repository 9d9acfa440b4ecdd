"""The document being edited, its history, and the one signal that redraws the panes."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from vcexplorer.core.errors import InputError
from vcexplorer.model.edits import show_panes
from vcexplorer.model.history import History
from vcexplorer.model.scene import Document, PaneId, Scene
from vcexplorer.ui.answers import Answers


def _content(document: Document) -> list[Scene]:
    """Looking at another pane is not work that needs saving."""
    return [show_panes(scene, "shatter", None) for scene in document.scenes]


class Store(QObject):
    changed = Signal()
    replaced = Signal()  # Another document, sent after `changed`.
    notice = Signal(str)

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(document)
        self._saved = _content(document)
        self.answers = Answers(self)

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
            self.history.record(self._with(scene), gesture)
            self.changed.emit()
        return True

    def show(self, pane: PaneId, beside: PaneId | None) -> None:
        """That is no step of undo, but an undo returns to the panes in which its edit was made."""
        self.history.amend(self._with(show_panes(self.scene, pane, beside)))
        self.changed.emit()

    def look_at(self, pane: PaneId) -> None:
        if pane != self.scene.beside:
            self.show(pane, self.scene.beside)

    def _with(self, scene: Scene) -> Document:
        return replace(self.document, scenes=(scene, *self.document.scenes[1:]))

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
