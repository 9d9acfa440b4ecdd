"""Hiding answers. A widget says what its answer is and what stands in for it; only this module knows when."""

from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from vcexplorer.model.progress import is_covered
from vcexplorer.model.scene import Scene

T = TypeVar("T")


class Cover(QObject):
    """It is on while the user has hidden the answers, or while a question waits for its reply."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.by_user = False
        self.by_question = False
        self._scene_id = 0
        self._revealed: int | None = None  # The id of a scene whose answers were shown before its question had one.

    @property
    def is_on(self) -> bool:
        return self.by_user or self.by_question

    def _set(self, by_user: bool, by_question: bool) -> None:
        if (by_user, by_question) != (self.by_user, self.by_question):
            self.by_user = by_user
            self.by_question = by_question
            self.changed.emit()

    def follow(self, scene: Scene, *, afresh: bool = False) -> None:
        """Catch up with the open scene, which is `afresh` in another document."""
        self._scene_id = scene.id
        if afresh:
            self._revealed = None
        self._set(self.by_user, scene.id != self._revealed and is_covered(scene))

    def hide_answers(self, hidden: bool) -> None:
        """The user's own choice. A question covers them all the same."""
        self._set(hidden, self.by_question)

    def reveal(self) -> None:
        """Show them, even before this scene's question is answered."""
        if self.by_question:
            self._revealed = self._scene_id
        self._set(False, False)

    def toggle(self) -> None:
        if self.is_on:
            self.reveal()
        else:
            self.hide_answers(True)


def shown(widget: QObject, answer: T, stand_in: T) -> T:
    """The answer, unless the widget is in a pane whose cover is on."""
    owner: QObject | None = widget
    while owner is not None:
        cover = vars(owner).get("cover")
        if isinstance(cover, Cover):
            return stand_in if cover.is_on else answer
        owner = owner.parent()
    return answer
