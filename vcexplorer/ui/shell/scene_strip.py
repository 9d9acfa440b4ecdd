"""Above the pane, the caption and its challenge; below it, the strip of scenes."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QInputDialog,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
)

from vcexplorer.model import lessons
from vcexplorer.model.progress import outcome_of
from vcexplorer.model.scene import MAX_CAPTION, Scene
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.i18n import _, authored
from vcexplorer.ui.drawing.text_layout import rich
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.caption import unreadable_formulas
from vcexplorer.ui.widgets.controls import MenuButton, button, entry, row


class SceneStrip(QFrame):
    """A tab per scene, to click or drag."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setObjectName("strip")
        self.store = store
        self.tabs = QTabBar(movable=True, expanding=False, drawBase=False, usesScrollButtons=True)
        self.tabs.setAccessibleName(_("Scenes"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.back = button(_("Previous scene"), lambda: store.go_to(store.document.at - 1), "small")
        self.next = button(_("Next scene"), lambda: store.go_to(store.document.at + 1), "small")
        self.leave = QPushButton(_("Back to my work"))
        self.leave.setProperty("kind", "small")
        layout = row((self.tabs, 1), self.back, self.next, MenuButton(_("Scene"), self.fill), self.leave, spacing=5)
        layout.setContentsMargins(12, 4, 12, 4)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(store.go_to)
        self.tabs.tabMoved.connect(self._moved)

    def _moved(self, old: int, new: int) -> None:
        """A drag swaps the current tab with a neighbour."""
        at = self.store.document.at
        self.store.rearrange(partial(lessons.move_scene, to=new if old == at else old))

    def edit_caption(self) -> None:
        advice = _("Put formulas between dollar signs, such as $2^k$.")
        dialog = QInputDialog(self.window())
        dialog.setWindowTitle(_("Caption"))
        dialog.setLabelText(advice)
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        shown = authored(self.store.scene.caption)
        dialog.setTextValue(shown)
        for editor in dialog.findChildren(QPlainTextEdit):
            editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        dialog.resize(style.px(640), style.px(240))
        accepted = dialog.exec()
        text = dialog.textValue()
        dialog.deleteLater()
        if accepted and len(text) > MAX_CAPTION:
            QApplication.clipboard().setText(text)
            self.store.notice.emit(
                _("A caption has at most {limit} characters. Yours is on the clipboard.").format(limit=MAX_CAPTION)
            )
        elif accepted and text != shown:
            self.store.apply(lambda scene: replace(scene, caption=text.strip()))
            if refused := unreadable_formulas(text):
                message = _("{formula} cannot be typeset, or is nested too deeply, so it is shown as you typed it.")
                self.store.notice.emit(message.format(formula=quoted(refused[0])))

    def _reset(self) -> None:
        saved = [scene for scene in self.store.desk.saved_scenes if scene.id == self.store.scene.id]
        if saved:
            self.store.apply(lambda _scene: saved[0])
        else:
            self.store.notice.emit(_("This scene has not been saved yet. Use Undo instead."))

    def fill(self, menu: QMenu) -> None:
        document = self.store.document
        edit = self.store.rearrange
        entry(menu, _("Keep this scene and go on in a copy"), partial(edit, lessons.add_scene))
        entry(menu, _("Caption…"), self.edit_caption)
        entry(menu, _("Reset this scene"), self._reset)
        menu.addSeparator()
        for text, to in ((_("Move earlier"), document.at - 1), (_("Move later"), document.at + 1)):
            entry(menu, text, partial(edit, partial(lessons.move_scene, to=to))).setEnabled(
                0 <= to < len(document.scenes)
            )
        entry(menu, _("Remove this scene"), partial(edit, lessons.remove_scene)).setEnabled(len(document.scenes) > 1)

    def _mark(self, scene: Scene) -> str:
        """A challenge is checked while it is open, and once met stays ticked."""
        solved = self.store.desk.solved
        if scene.challenge is None:
            return ""
        if scene is self.store.scene and scene.id not in solved and outcome_of(scene).met:
            solved.add(scene.id)
        return "✓" if scene.id in solved else "?"

    def present(self) -> None:
        document = self.store.document
        self.tabs.blockSignals(True)
        while self.tabs.count() < len(document.scenes):
            self.tabs.addTab("")
        while self.tabs.count() > len(document.scenes):
            self.tabs.removeTab(0)
        for index, scene in enumerate(document.scenes):
            if self.tabs.tabText(index) != (text := f"{index + 1}{self._mark(scene)}"):
                self.tabs.setTabText(index, text)
            self.tabs.setTabToolTip(index, rich(authored(scene.caption)) if scene.caption else "")
        self.tabs.setCurrentIndex(document.at)
        self.tabs.blockSignals(False)
        self.back.setEnabled(document.at > 0)
        self.next.setEnabled(document.at < len(document.scenes) - 1)
