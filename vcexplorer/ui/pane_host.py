"""The open pane, and the one beside it if there is one."""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from vcexplorer.model.scene import Scene
from vcexplorer.ui.drawing.theme import scale_for
from vcexplorer.ui.guard import Guarded
from vcexplorer.ui.pane_parts.caption_bar import CaptionBar
from vcexplorer.ui.pane_parts.pane import Pane
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.controls import column, row


def scale_of(scene: Scene, width: int, height: int) -> float:
    return scale_for(width * 3 // 5 if scene.beside else width, height * 17 // 20 if scene.caption else height)


def _build_pane(name: str, store: Store, figure: bool) -> Pane:
    """A pane is imported when it is first opened, to keep the start quick."""
    pane: Pane = import_module(f"vcexplorer.ui.panes.{name}.pane").PANE(store, figure)
    return pane


class PaneHost(Guarded, QWidget):
    def __init__(self, store: Store, figure: bool = False) -> None:
        super().__init__()
        self._store = store
        self._figure = figure
        self.panes: dict[str, Pane] = {}
        self._shown: list[str] = []
        self._shelf = QWidget()  # A parent would pass its style sheet on, so the stage owns it by a signal.
        self.destroyed.connect(self._shelf.deleteLater)
        self._row = row(spacing=1)
        self.caption = CaptionBar(store, figure)
        self.setLayout(column(self.caption, (self._row, 1), spacing=0))

    def hide_all_but(self, scene: Scene) -> None:
        for name, pane in self.panes.items():
            if name not in (scene.pane, scene.beside):
                pane.hide()

    def present(self, scene: Scene) -> None:
        self.caption.present()
        wanted = [scene.pane, scene.beside] if scene.beside else [scene.pane]
        if wanted == self._shown:
            return
        self._shown = wanted
        self.hide_all_but(scene)
        for name in wanted:
            if name not in self.panes:
                self.panes[name] = _build_pane(name, self._store, self._figure)
            self._row.removeWidget(self.panes[name])
            self._row.addWidget(self.panes[name], 1)
            self.panes[name].show()

    def shelve(self) -> None:
        """Take the hidden panes out of the window, so that a new style sheet reaches each only when it is shown."""
        for pane in self.panes.values():
            if pane.isHidden():
                pane.setParent(self._shelf)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt calls this when the focused control is hidden, too, and would put the ring on whatever comes next."""
        if (focused := self.focusWidget()) and not focused.isVisible():
            self.setFocus()
            return True
        return super().focusNextPrevChild(forward)

    def dispose(self) -> None:
        self.hide()
        self.deleteLater()
