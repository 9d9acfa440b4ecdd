"""A short message over the window that goes away by itself."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from vcexplorer.ui.drawing.text_layout import rich
from vcexplorer.ui.drawing.theme import style


class Toast(QLabel):
    """A short message over the window that goes away by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setObjectName("toast")
        self.message = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, message: str) -> None:
        self.message = message
        self.setText(rich(message))
        self.show()
        room = self.window().rect()
        wide = min(QFontMetrics(self.font()).horizontalAdvance(message) + style.px(48), room.width() * 2 // 3)
        high = self.heightForWidth(wide)
        # Just above the field that was typed in, or else at the foot of the window.
        field = self.window().focusWidget()
        at = QPoint(room.width() // 2, room.height() - style.px(24))
        if isinstance(field, QLineEdit) and field.isVisible():
            at = field.mapTo(self.window(), QPoint(field.width() // 2, -6))
        self.setGeometry(max(8, min(at.x() - wide // 2, room.width() - wide - 8)), max(8, at.y() - high), wide, high)
        self.raise_()
        self._timer.start(2500 + 50 * len(message))
