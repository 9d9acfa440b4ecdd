"""The card that says why."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from vcexplorer.text.i18n import _
from vcexplorer.ui.drawing import painting
from vcexplorer.ui.drawing.paragraphs import Paragraph, TextRun, flowed
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.keys import confirms
from vcexplorer.ui.widgets.live_text import LiveText

_SIZE = 14.5
_HEADING_SIZE = 16
_TALLEST = 190


class Reason(LiveText):
    """A heading and a sentence on a card: purple for a proof, plain for anything else."""

    is_answer = True

    def __init__(self, lines: int = 2) -> None:
        super().__init__()
        self.title = ""
        self.sentence = ""
        self._proof = False
        self._lines = lines
        self._run_in = False
        self._foldable = False
        self._opened = False

    @property
    def folded(self) -> bool:
        return self._foldable and not self._opened

    @property
    def tall(self) -> float:  # type: ignore[override]
        lines = 1 if self.folded else self._lines + (not self._run_in)
        return 20 + lines * 1.3 * style.size(_SIZE + 1)

    def make_room(self, run_in: bool, foldable: bool = False) -> None:
        """To leave more for the pictures, the sentence can run on from the heading, or wait for a click."""
        if (run_in, foldable) != (self._run_in, self._foldable):
            self._run_in = run_in
            self._foldable = foldable
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if foldable else Qt.FocusPolicy.NoFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor if foldable else Qt.CursorShape.ArrowCursor)
            self.relax()

    def present(self, title: str, sentence: str, proof: bool = False) -> None:
        self.title = title
        self.sentence = sentence
        self._proof = proof
        self.setText(f"{title}. {sentence}")

    def _paragraph(self) -> Paragraph:
        runs = [TextRun(self.title, style.size(_HEADING_SIZE), "proof" if self._proof else "accent", bold=True)]
        if self.sentence and not self.folded:
            runs.append(TextRun(("\u2003" if self._run_in else "\n") + self.sentence, style.size(_SIZE)))
        return flowed(runs, self._box.width())

    @property
    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(
            style.px(16), style.px(8), -style.px(40 if self._foldable else 16), -style.px(8)
        )

    def needed(self) -> float:
        return min(self._paragraph().height, style.px(_TALLEST)) + 2 * style.px(8)

    def draw(self, painter: QPainter) -> None:
        unfocused = "proof_tint" if self._proof else "edge"
        painter.setPen(style.color("accent" if self.hasFocus() else unfocused))
        painter.setBrush(style.color("proof_tint" if self._proof else "card"))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), style.px(9), style.px(9))
        self._paragraph().paint(painter, self._box, align=0.5)
        if self._foldable:
            painting.chevron(painter, self.width() - style.px(22), self.height() / 2, 5 if self.folded else -5)

    def tip_at(self, x: int) -> str:
        return _("Click to see why.") if self.folded else super().tip_at(x)

    def toggle(self) -> None:
        self._opened = self.folded
        self.relax()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.toggle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if confirms(event):
            self.toggle()
        else:
            event.ignore()
