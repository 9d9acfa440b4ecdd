"""The main window: a list of panes, and the one that is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QPushButton, QWidget

from vcexplorer.core.errors import InputError
from vcexplorer.i18n import _
from vcexplorer.model import edits
from vcexplorer.model.point_tables import as_text
from vcexplorer.model.scene import PaneId, Scene, document_of
from vcexplorer.model.storage import is_document
from vcexplorer.ui.actions import build_menus
from vcexplorer.ui.export import write_figure
from vcexplorer.ui.files import Files, ask_where, preferences
from vcexplorer.ui.importing import ask_points, complain
from vcexplorer.ui.panes import PANES
from vcexplorer.ui.stage import Stage, scale_of
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import THEMES, look
from vcexplorer.ui.widgets.controls import MenuButton, Text, button, column, entry, holder, row
from vcexplorer.ui.widgets.painted import Toast
from vcexplorer.ui.widgets.pane import Pane


class Window(QMainWindow):
    def __init__(self, scene: Scene, theme: str | None = None, size: tuple[int, int] | None = None) -> None:
        super().__init__()
        screen = self.screen().availableSize()
        self.resize(*size or (min(1440, screen.width()), min(900, screen.height())))
        self.setMinimumSize(900, 620)
        look.change(
            THEMES.get(theme or str(preferences().value("theme")), THEMES["light"]),
            scale_of(scene, self.width(), self.height()),
        )
        look.dress(self)
        look.changed.connect(self._dress)
        self.setAcceptDrops(True)
        self.store = Store(document_of(scene), self)
        self.files = Files(self, self.store)
        self.commands = build_menus(self)
        self.stage = Stage(self.store)
        self._links: dict[PaneId, QPushButton] = {}
        self.setCentralWidget(holder(row(self._sidebar(), (self.stage, 1), spacing=0)))
        self.toast = Toast(self)
        self.store.notice.connect(self.toast.say)
        self.store.changed.connect(self._present)
        self._present()
        self.setFocus()  # Or the first button would wear the focus ring.

    def _sidebar(self) -> QWidget:
        layout = column(Text(_("VC Explorer"), "brand"), spacing=2)
        layout.setContentsMargins(8, 10, 8, 10)
        group = None
        for name, pane in PANES.items():
            if pane.group != group:
                group = pane.group
                layout.addWidget(Text(_(group), "muted"))
            self._links[name] = button(_(pane.name), partial(self.open_pane, name))
            self._links[name].setCheckable(True)
            layout.addWidget(self._links[name])
        layout.addStretch(1)
        self.beside = MenuButton(_("Side by side"), self.fill_beside)
        layout.addWidget(self.beside)
        sidebar = holder(layout)
        sidebar.setObjectName("sidebar")
        return sidebar

    @property
    def pane(self) -> Pane:
        return self.stage.panes[self.store.scene.pane]

    def _present(self) -> None:
        scene = self.store.scene
        self._rescale()
        self.stage.present(scene)
        for name, link in self._links.items():
            link.setChecked(name in (scene.pane, scene.beside))
        self.commands["undo"].setEnabled(self.store.history.can_undo)
        self.commands["redo"].setEnabled(self.store.history.can_redo)
        self.setWindowTitle(f"{self.files.name.replace('[*]', '[*][*]')}[*] — {_('VC Explorer')}")
        self.setWindowModified(self.store.modified)

    def open_pane(self, name: PaneId) -> None:
        self.store.look_at(name)
        self._present()

    def fill_beside(self, menu: QMenu) -> None:
        scene = self.store.scene
        entry(menu, _("One pane only"), partial(self.store.show, scene.pane, None), scene.beside is None)
        for name, pane in PANES.items():
            if name != scene.pane:
                entry(menu, _(pane.name), partial(self.store.show, scene.pane, name), name == scene.beside)

    def _rescale(self) -> None:
        look.change(look.theme, scale_of(self.store.scene, self.width(), self.height()))

    def _dress(self) -> None:
        look.dress(self)

    def choose_theme(self, name: str) -> None:
        preferences().setValue("theme", name)
        look.change(THEMES[name], look.scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale()

    def export(self) -> None:
        if path := ask_where(self, _("Export Picture"), _("PNG pictures"), ".png", self.files.name):
            try:
                write_figure(self.store.scene, path, self.stage.width(), self.stage.height(), 2)
            except InputError as error:
                complain(self, _("The picture was not written."), error)

    def copy_points(self) -> None:
        scene = self.store.scene
        QApplication.clipboard().setText(as_text(scene.placement, scene.labels))

    def paste_points(self, text: str | None = None) -> None:
        """Take the place of the points, as one step of undo."""
        points = ask_points(self, QApplication.clipboard().text() if text is None else text, _("the clipboard"))
        if points is not None:
            self.store.look_at("shatter")
            self.store.apply(partial(edits.with_points, points=points))

    @staticmethod
    def _dropped_file(data: QMimeData) -> Path | None:
        return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)

    def _take(self, path: Path) -> None:
        if is_document(path) or not self.pane.open_table(path):
            self.files.open(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if self._dropped_file(data) or (data.hasText() and not data.hasUrls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        path = self._dropped_file(event.mimeData())
        take = partial(self._take, path) if path else partial(self.paste_points, event.mimeData().text())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        QTimer.singleShot(0, self, take)  # A question asked inside the drop would freeze the other program.

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_discard())
