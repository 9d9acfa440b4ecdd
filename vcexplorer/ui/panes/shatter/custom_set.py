"""Where the user writes a hypothesis set of their own."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.words import Typed, words_of
from vcexplorer.io.files import read_bytes
from vcexplorer.io.tables.parsing import decode
from vcexplorer.model.edits import choose_set, with_points
from vcexplorer.model.scene import Scene
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.checked_dialog import CheckedDialog
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.controls import Text, button, column, row


def _with_text(scene: Scene, typed: Typed, text: str) -> Scene:
    """Raises `InputError` if the text is no set, or has no meaning on these points."""
    changed = choose_set(scene, scene.set.id, **{typed.option: text})
    hypotheses = changed.hypotheses
    hypotheses.check(changed.placement)
    return with_points(changed, hypotheses.domain) if hypotheses.domain else changed


class LongText(CheckedDialog):
    def __init__(self, parent: QWidget, scene: Scene, typed: Typed) -> None:
        super().__init__(parent, str(typed.name), (560, 500))
        self._scene = scene
        self._typed = typed
        self.text = QPlainTextEdit(getattr(scene.hypotheses, typed.option))
        self.text.setAccessibleName(str(typed.name))
        bottom = row(button(_("Import…"), self._choose_file), self.buttons)
        self.arrange(Text(str(typed.advice), "muted", wrap=True), (self.text, 1), self.message, bottom)
        self.text.textChanged.connect(self._check)
        self._check()

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, _("Import"))[0]:
            try:
                self.text.setPlainText(decode(read_bytes(Path(name), 1)))
            except InputError as error:
                self.message.say(str(error))

    def _check(self) -> None:
        try:
            hypotheses = _with_text(self._scene, self._typed, self.text.toPlainText()).hypotheses
        except InputError as error:
            self.refuse(error)
        else:
            self.say(str(words_of(hypotheses).summary or ""), ready=True)


class CustomSet(QWidget):
    """A field for a set that is one line of text, and a button for one that is many."""

    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__()
        self.store = store
        self._figure = figure
        self._shown: HypothesisSet | None = None
        self._refused = ""  # What was last typed, unless it was entered.
        self.name = Text()
        self.summary = Text(kind="muted", wrap=True)
        self.error = Text(kind="error", wrap=True)
        self.field = QLineEdit()
        self.field.setObjectName("own_set")
        self.field.editingFinished.connect(self._typed)
        store.replaced.connect(self._show_the_new_scene)
        self.edit = button(_("Edit…"), self._open_editor)
        self.setLayout(column(row(self.name, (self.field, 1), self.edit, (self.summary, 1)), self.error, spacing=2))

    def present(self, hypotheses: HypothesisSet) -> None:
        typed = words_of(hypotheses).typed
        self.setVisible(typed is not None)
        if typed and hypotheses != self._shown:
            self.name.say(str(typed.name))
            self.summary.say(str(words_of(hypotheses).summary or ("" if self._figure else typed.advice)))
            self.field.setAccessibleName(str(typed.name))
            self.field.setText("" if typed.long else getattr(hypotheses, typed.option))
            self.field.setVisible(not typed.long)
            self.edit.setVisible(typed.long and not self._figure)
            self.error.hide()
        self._shown = hypotheses

    def _show_the_new_scene(self) -> None:
        """Text that was refused belongs to the scene that was left."""
        if self._refused:
            message = _("{text} was not entered: {cause}")
            self.store.notice.emit(message.format(text=quoted(self._refused), cause=self.error.plain))
        self._shown = None
        self._refused = ""
        self.present(self.store.scene.hypotheses)

    def _typed(self) -> None:
        if (typed := words_of(self.store.scene.hypotheses).typed) and not typed.long:
            try:
                scene = _with_text(self.store.scene, typed, self.field.text())
            except InputError as error:
                self.error.say(str(error))
                self.error.show()
                self._refused = self.field.text()
                return
            self._refused = ""
            self.error.hide()
            if scene.hypotheses != self.store.scene.hypotheses:
                self.store.apply(lambda _scene: scene)

    def _open_editor(self) -> None:
        if typed := words_of(self.store.scene.hypotheses).typed:
            dialog = LongText(self, self.store.scene, typed)
            if dialog.exec():
                self.store.apply(partial(_with_text, typed=typed, text=dialog.text.toPlainText()))
            dialog.deleteLater()
