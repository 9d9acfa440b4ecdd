"""A card that paints itself."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.ui import drawing, lettering
from vcexplorer.ui.guard import Guarded
from vcexplorer.ui.theme import look


class Board(Guarded, QWidget):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.title = title
        self.setAccessibleName(title)
        self.setProperty("picture", True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def inner(self) -> QRectF:
        """The room under the title."""
        pad = look.px(16)
        return QRectF(self.rect()).adjusted(pad, look.px(44) if self.title else pad, -pad, -pad)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.color("card"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.save()
            self.draw(painter)
            painter.restore()
            lettering.write(
                painter, look.px(18), look.px(24), self.title, 15.5, bold=True, room=self.width() - look.px(36)
            )
            drawing.round_off(painter, QRectF(self.rect()), "accent" if self.hasFocus() else "edge")


def pill(painter: QPainter, box: QRectF, fill: str, alpha: float = 1.0, edge: str = "", dashed: bool = False) -> None:
    painter.setPen(look.pen(edge, 1.5, dashed) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(look.color(fill, alpha))
    radius = min(look.px(7), box.height() / 3)
    painter.drawRoundedRect(box, radius, radius)
