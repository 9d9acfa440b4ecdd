"""What all panes have in common."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from vcexplorer.model.scene import Scene
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import GAP, look


class Pane(QWidget):
    """Shows the store's scene while it is visible. As a `figure` it leaves out its controls."""

    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__()
        self.store, self.figure = store, figure
        self.setObjectName("pane")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.body = QVBoxLayout(self)
        margin = look.px(24) if figure else 18
        self.body.setContentsMargins(margin, margin - 4, margin, margin - 2)
        self.body.setSpacing(GAP - 2)
        store.changed.connect(self.refresh)
        look.changed.connect(self.refresh)

    def present(self, scene: Scene) -> None:
        raise NotImplementedError

    def zoom(self, factor: float | None) -> None:
        """Magnify the main picture, or with None fit it, if it can be."""

    def refresh(self) -> None:
        if self.isVisible():
            self.present(self.store.scene)

    def showEvent(self, event: QShowEvent) -> None:
        self.present(self.store.scene)

    def controls(self, *widgets: QWidget) -> None:
        """Name the widgets that a figure leaves out."""
        for widget in widgets if self.figure else ():
            widget.hide()
