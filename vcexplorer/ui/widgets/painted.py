"""Text that changes in every frame. It paints itself, so it never moves the layout."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy, QToolTip, QWidget

from vcexplorer.ui.glossary import explain
from vcexplorer.ui.guard import Guarded
from vcexplorer.ui.lettering import rich, write
from vcexplorer.ui.theme import look


class Strip(Guarded, QLabel):
    """As wide as it is let be, and `tall` units high."""

    tall = 20.0
    is_answer = False  # Whether "Hide answers" covers it.

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, look.px(self.tall))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.is_answer and look.concealed:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(look.color("empty"))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0, 2, 0, -2), look.px(9), look.px(9))
                write(
                    painter,
                    self.width() / 2,
                    self.height() / 2,
                    "?",
                    min(26, 0.6 * self.tall),
                    "muted",
                    bold=True,
                    align=0.5,
                )
            else:
                self.draw(painter)

    def tip_at(self, x: int) -> str:
        return explain(self.text())

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QHelpEvent)
            and not (self.is_answer and look.concealed)
            and (tip := self.tip_at(event.x()))
        ):
            QToolTip.showText(event.globalPos(), rich(tip), self)
            return True
        return super().event(event)


class Line(Strip):
    """One line that shrinks rather than be cut."""

    def __init__(self, size: float = 13.5, role: str = "muted", bold: bool = False, is_answer: bool = False) -> None:
        super().__init__()
        self._size, self.role, self._bold = size, role, bold
        self.tall = 1.55 * size
        self.is_answer = is_answer

    def draw(self, painter: QPainter) -> None:
        write(
            painter,
            0,
            self.height() / 2,
            self.text(),
            self._size,
            self.role,
            bold=self._bold,
            room=self.width(),
        )


def headline(name: str) -> Line:
    line = Line(30, "ink", bold=True)
    line.setObjectName(name)
    line.is_answer = True
    return line


@dataclass(frozen=True)
class Figure:
    value: str
    caption: str
    tip: str = ""
    role: str = "ink"


class Figures(Strip):
    """Large numbers side by side, each over its caption."""

    tall = 46.5
    is_answer = True

    def __init__(self) -> None:
        super().__init__()
        self.figures: Sequence[Figure] = ()
        self.signs: Sequence[str] = ()

    def present(self, figures: Sequence[Figure], signs: Sequence[str] = ()) -> None:
        """`signs` go between the figures."""
        self.figures, self.signs = figures, signs
        if self.tall != (tall := 46.5 + 15 * any("\n" in figure.caption for figure in figures)):
            self.tall = tall
            self.updateGeometry()
        self.setText("; ".join(f"{figure.caption}: {figure.value}" for figure in figures))

    def draw(self, painter: QPainter) -> None:
        share = self.width() / max(len(self.figures), 1)
        for index, figure in enumerate(self.figures):
            x, room = (index + 0.5) * share, share - (look.px(30) if self.signs else 6)
            write(painter, x, look.px(14), figure.value, 23, figure.role, bold=True, align=0.5, room=room)
            for line, text in enumerate(figure.caption.split("\n")):
                write(
                    painter,
                    x,
                    look.px(30.5 + 1.25 * max(12, look.smallest) * (line + 0.5)),
                    text,
                    12,
                    "muted",
                    align=0.5,
                    room=room,
                )
        for index, sign in enumerate(self.signs):
            write(painter, (index + 1) * share, look.px(14), sign, 23, "muted", align=0.5)

    def tip_at(self, x: int) -> str:
        figure = (
            self.figures[min(len(self.figures) * x // self.width(), len(self.figures) - 1)] if self.figures else None
        )
        return (figure.tip or explain(figure.caption)) if figure else ""

    def sizeHint(self) -> QSize:
        lines = 1 + any("\n" in figure.caption for figure in self.figures)
        return QSize(0, look.px(31.5 + lines * 1.25 * max(12, look.smallest)))


class Reason(Strip):
    """A heading and a sentence on a card: purple for a proof, plain for anything else."""

    is_answer = True

    def __init__(self, lines: int = 2) -> None:
        super().__init__()
        self.title, self.sentence, self._proof = "", "", False
        self.set_lines(lines)

    def tip_at(self, x: int) -> str:
        return super().tip_at(x) if self.tall > 50 else self.sentence

    def set_lines(self, lines: int) -> None:
        if self.tall != (tall := 50 + 20 * lines if lines else 42):
            self.tall = tall
            self.updateGeometry()

    def present(self, title: str, sentence: str, proof: bool = False) -> None:
        self.title, self.sentence, self._proof = title, sentence, proof
        self.setText(f"{title}. {sentence}")

    def draw(self, painter: QPainter) -> None:
        pad = look.px(16)
        painter.setPen(look.color("proof_tint" if self._proof else "edge"))
        painter.setBrush(look.color("proof_tint" if self._proof else "card"))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), look.px(9), look.px(9))
        room = self.width() - 2 * pad
        write(
            painter,
            pad,
            look.px(22),
            self.title,
            16,
            "proof" if self._proof else "accent",
            bold=True,
            room=room,
        )
        if self.tall > 50:
            paragraph(painter, QRectF(pad, look.px(37), room, self.height() - look.px(42)), self.sentence)


def paragraph(painter: QPainter, box: QRectF, text: str, role: str = "ink", size: float = 14.5) -> None:
    """Wrapped text that shrinks until it fits the box."""
    page, size = QTextDocument(), max(size, look.smallest)
    page.setDocumentMargin(0)
    page.setHtml(f'<div style="color: {look.color(role).name()}; white-space: pre-wrap">{rich(text)}</div>')
    page.setTextWidth(box.width())
    page.setDefaultFont(look.font(size))
    while page.size().height() > box.height() and size > 7:
        size -= 1
        page.setDefaultFont(look.font(size))
    painter.save()
    painter.translate(box.topLeft())
    page.drawContents(painter)
    painter.restore()


class Toast(QLabel):
    """A short message over the window that goes away by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, message: str) -> None:
        self.setText(message)
        self.show()
        room = self.window().rect()
        wide = min(QFontMetrics(self.font()).horizontalAdvance(message) + look.px(48), room.width() * 2 // 3)
        high = self.heightForWidth(wide)
        # Just above the field that was typed in, or else at the foot of the window.
        field = self.window().focusWidget()
        at = QPoint(room.width() // 2, room.height() - look.px(24))
        if isinstance(field, QLineEdit) and field.isVisible():
            at = field.mapTo(self.window(), QPoint(field.width() // 2, -6))
        self.setGeometry(max(8, min(at.x() - wide // 2, room.width() - wide - 8)), max(8, at.y() - high), wide, high)
        self.raise_()
        self._timer.start(2500 + 50 * len(message))
