"""The main window: a list of panes, and the one that is open."""

import gc
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar

from vcexplorer.io.documents import is_document
from vcexplorer.io.examples import LESSONS
from vcexplorer.io.tables.points import as_text
from vcexplorer.model import edits
from vcexplorer.model.lessons import add_scene
from vcexplorer.model.populations import drawing_creatures
from vcexplorer.model.scene import Scene, document_of
from vcexplorer.model.scene_state import PANES
from vcexplorer.text import i18n
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.questions import complain
from vcexplorer.ui.dialogs.table_import import pasted_points
from vcexplorer.ui.drawing.theme import PROJECTED_TEXT, THEMES, for_projection, style
from vcexplorer.ui.export.dialog import ExportDialog
from vcexplorer.ui.guard import Guarded
from vcexplorer.ui.pane_host import PaneHost, scale_of
from vcexplorer.ui.pane_parts.pane import Pane
from vcexplorer.ui.shell import help, menus
from vcexplorer.ui.shell.files import Files, finish_typing
from vcexplorer.ui.shell.language import system_language, use_language
from vcexplorer.ui.shell.menus import Command, Menus, Submenu, build_menus
from vcexplorer.ui.shell.presenting import Presenter
from vcexplorer.ui.shell.recovery import Recovery
from vcexplorer.ui.shell.scene_strip import SceneStrip
from vcexplorer.ui.shell.sidebar import Sidebar, fill_beside
from vcexplorer.ui.state.jobs import Job
from vcexplorer.ui.state.preferences import preferences
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.controls import column, entry, holder, row
from vcexplorer.ui.widgets.toast import Toast

_ZOOM_STEP = 1.4


class Window(Guarded, QMainWindow):
    host: PaneHost

    def __init__(
        self, scene: Scene, theme: str | None = None, size: tuple[int, int] | None = None, language: str | None = None
    ) -> None:
        super().__init__()
        screen = self.screen().availableSize()
        kept = preferences()
        self.resize(*size or (min(1440, screen.width() - 16), min(900, screen.height() - 48)))  # Less its frame.
        self.setMinimumSize(900, 620)
        self.setAcceptDrops(True)
        self.toast = Toast(self)
        self._theme = THEMES.get(theme or str(kept.value("theme")), THEMES["light"])
        i18n.chosen.other_notation = kept.value("notation") == "other"
        refusal = self._use(language or str(kept.value("language")))
        self.store = Store(document_of(scene), self)
        self.files, self.presenter = Files(self, self.store), Presenter(self, self.store)
        self.recovery = Recovery(self, self.files)
        self._rescale()
        self._apply_style()
        # Before any pane connects, so that one about to be hidden is not brought up to date first.
        style.changed.connect(self._apply_style)
        self.store.changed.connect(self._present)
        self._build_ui()
        self.store.notice.connect(self.toast.say)
        self.presenter.changed.connect(self._present)
        self.setFocus()  # Or the first button would wear the focus ring.
        self._idle_job = Job(self)
        QTimer.singleShot(300, self, lambda: self._idle_job.start(drawing_creatures()))
        if refusal:
            self.toast.say(refusal)

    def _build_ui(self) -> None:
        """Build all that has words in it. The scene holds the state, so a change of language just builds it again."""
        if self.centralWidget():
            finish_typing(self)
            self.host.dispose()
            QTimer.singleShot(200, self, gc.collect)  # The panes' results are held in cycles, which would pile up.
        for action in self.actions():
            self.removeAction(action)
        style.choose_fonts()
        self.setMenuBar(QMenuBar(self))
        self.host, self.strip = PaneHost(self.store), SceneStrip(self.store)
        self.sidebar = Sidebar(self.store, self.fill_lessons, self.presenter.enter)
        self.commands = build_menus(self.menuBar(), self._menu_table())
        self.addActions(list(self.commands.values()))  # So that shortcuts work while the menus are hidden.
        self.strip.leave.clicked.connect(lambda: self.files.leave_lesson())
        self.setCentralWidget(holder(row(self.sidebar, (column((self.host, 1), self.strip, spacing=0), 1), spacing=0)))
        self._present()

    def _menu_table(self) -> Menus:
        files = self.files
        store = self.store
        standard = QKeySequence.StandardKey
        return {
            _("&File"): [
                Command("new", _("&New"), lambda: files.new(Scene()), (standard.New,)),
                Command("open", _("&Open…"), files.choose_and_open, (standard.Open,)),
                Submenu(_("Open &Recent"), partial(menus.fill_recent, files.open)),
                Submenu(_("Open E&xample"), partial(menus.fill_examples, files.new)),
                Submenu(_("Recover Unsaved &Work"), self.recovery.fill),
                None,
                Command("save", _("&Save"), files.save, (standard.Save,)),
                Command("save_as", _("Save &As…"), files.save_as, ("Ctrl+Shift+S",)),
                Command("export", _("&Export or Copy…"), self.export, ("Ctrl+E",)),
                None,
                Command("quit", _("&Quit"), self.close, ("Ctrl+Q",)),
            ],
            _("&Edit"): [
                Command("undo", _("&Undo"), partial(store.step, -1), (standard.Undo,)),
                Command("redo", _("&Redo"), partial(store.step, 1), ("Ctrl+Shift+Z", "Ctrl+Y")),
                None,
                Command("copy", _("&Copy Points"), self.copy_points, (standard.Copy,)),
                Command("paste", _("&Paste Table"), self.paste, (standard.Paste,)),
            ],
            _("&View"): [
                *(
                    Command(name, _(pane.title), partial(self.open_pane, name), (f"Ctrl+{index + 1}",))
                    for index, (name, pane) in enumerate(PANES.items())
                ),
                Submenu(_("&Side by Side"), partial(fill_beside, store)),
                None,
                Command("zoom_in", _("Zoom &In"), lambda: self.zoom(_ZOOM_STEP), ("Ctrl++", "Ctrl+=")),
                Command("zoom_out", _("Zoom &Out"), lambda: self.zoom(1 / _ZOOM_STEP), ("Ctrl+-",)),
                Command("fit", _("&Fit"), lambda: self.zoom(None), ("Ctrl+0",)),
                None,
                Submenu(_("&Theme"), partial(menus.fill_themes, self.choose_theme)),
                Submenu(_("&Language"), partial(menus.fill_languages, self.choose_language)),
                Submenu(_("&Notation"), partial(menus.fill_notations, self.choose_notation)),
            ],
            _("&Teach"): [
                Submenu(_("&Lessons and Scenes"), self.fill_lessons),
                Command(
                    "add_scene",
                    _("Keep this scene and go on in a copy"),
                    partial(store.rearrange, add_scene),
                    ("Ctrl+D",),
                ),
                Command("caption", _("Caption…"), self.strip.edit_caption, ("Ctrl+T",)),
                Command("next_scene", _("Next scene"), lambda: store.go_to(store.document.at + 1), ("Alt+Right",)),
                Command("last_scene", _("Previous scene"), lambda: store.go_to(store.document.at - 1), ("Alt+Left",)),
                None,
                Command("present", _("Present"), self.presenter.toggle, ("F5",)),
                Submenu(_("Present on"), partial(menus.fill_screens, self.presenter)),
                Command("answers", _("Hide or Reveal Answers"), self.presenter.toggle_answers, ("Ctrl+Shift+H",)),
                Command("spotlight", _("Spotlight"), self.presenter.toggle_spotlight, ("Ctrl+L",)),
            ],
            _("&Help"): [
                Command("keys", _("&Mouse and Keys"), partial(help.show_keys, self), ("F1",)),
                Command("about", _("&About"), partial(help.show_about, self)),
            ],
        }

    @property
    def pane(self) -> Pane:
        return self.host.panes[self.store.scene.pane]

    def _present(self) -> None:
        presenting = self.presenter.active
        self.host.hide_all_but(self.store.scene)
        self._rescale()
        self.menuBar().setVisible(not presenting)
        self.sidebar.setVisible(not presenting)
        self.strip.setVisible(self.store.document.is_lesson and not presenting)
        self.strip.leave.setVisible(self.files.aside is not None)
        self.host.present(self.store.scene)
        self.sidebar.present()
        self.strip.present()
        self.commands["undo"].setEnabled(self.store.history.can_undo)
        self.commands["redo"].setEnabled(self.store.history.can_redo)
        self.setWindowTitle(f"{self.files.title.replace('[*]', '[*][*]')}[*] — {_('VC Explorer')}")
        self.setWindowModified(self.store.modified)

    def open_pane(self, name: str) -> None:
        self.store.look_at(name)

    def fill_lessons(self, menu: QMenu) -> None:
        for name, title in LESSONS.items():
            entry(menu, _(title), partial(self.files.open_lesson, name))
        menu.addSeparator()
        self.strip.fill(menu)

    def _rescale(self) -> None:
        if self.presenter.active:
            scale = for_projection(self.width(), self.height(), self.presenter.magnified)
            style.change(THEMES["projector"], scale, PROJECTED_TEXT)
        else:
            style.change(self._theme, scale_of(self.store.scene, self.width(), self.height()))

    def _apply_style(self) -> None:
        if self.centralWidget():
            self.host.shelve()
        style.apply_style(self)

    def _use(self, language: str) -> str:
        """Why it cannot be used, if it cannot."""
        try:
            use_language(language if language in i18n.LANGUAGES else system_language())
        except InputError as error:
            return str(error)
        return ""

    def choose_language(self, language: str) -> None:
        if refusal := self._use(language):
            complain(self, _("The language was not changed."), refusal)
            return
        preferences().setValue("language", language)
        self._build_ui()

    def choose_notation(self, other: bool) -> None:
        i18n.chosen.other_notation = other
        preferences().setValue("notation", "other" if other else "lin")
        self._build_ui()

    def choose_theme(self, name: str) -> None:
        preferences().setValue("theme", name)
        self._theme = THEMES[name]
        self._rescale()

    def zoom(self, factor: float | None) -> None:
        (self.presenter.magnify if self.presenter.active else self.pane.zoom)(factor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale()

    def export(self) -> None:
        finish_typing(self)
        dialog = ExportDialog(self.host, self.store)
        dialog.exec()
        dialog.deleteLater()

    def copy_points(self) -> None:
        scene = self.store.scene
        QApplication.clipboard().setText(as_text(scene.placement, scene.labels))

    def paste(self, text: str | None = None) -> None:
        """Take the place of the pane's population or else of the points, as one step of undo."""
        text = QApplication.clipboard().text() if text is None else text
        if not self.pane.paste_table(text) and (read := pasted_points(self, self.store, text)):
            self.store.look_at("shatter")
            self.store.apply(partial(edits.with_table, points=read.points))
            self.store.notice.emit(read.account)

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
        take = partial(self._take, path) if path else partial(self.paste, event.mimeData().text())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        QTimer.singleShot(0, self, take)  # A question asked inside the drop would freeze the other program.

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_close())
        if event.isAccepted():
            self.recovery.close()
