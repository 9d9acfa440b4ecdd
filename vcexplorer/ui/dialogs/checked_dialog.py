"""A dialog whose OK waits until what it holds makes sense."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from vcexplorer.text.errors import AmbiguousError, InputError
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.widgets.controls import Item, Text, column


class CheckedDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(*map(style.px, size))
        self.message = Text(wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.say("", ready=False)

    def arrange(self, *items: Item) -> None:
        layout = column(*items)
        layout.setContentsMargins(18, 16, 18, 16)
        self.setLayout(layout)

    def say(self, text: str, *, ready: bool) -> None:
        self.message.say(text)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(ready)

    def refuse(self, error: InputError) -> None:
        self.say(error.question if isinstance(error, AmbiguousError) else str(error), ready=False)
