"""A scene's caption: plain text with formulas between dollar signs. It is painted, so nothing in it can load or run."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from vcexplorer.text.i18n import authored
from vcexplorer.ui.drawing import text_layout
from vcexplorer.ui.drawing.paragraphs import Paragraph, TextRun
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.widgets.formulas import affordable, renderer
from vcexplorer.ui.widgets.live_text import LiveText

# A formula or a word. In "$5 or $10" the second sign opens a price, and closes nothing.
_PIECES = re.compile(r"\$[^$\n]{1,200}\$(?!\d)|" + text_layout.WORD)
_SIZE = 19.0
_AIRY = (1.03, 0.32)  # The room above and below each baseline.
_TALLEST = 130


def _is_formula(piece: str) -> bool:
    return len(piece) > 2 and piece[0] == piece[-1] == "$"


def _typeset_formulas(caption: str) -> dict[str, QSvgRenderer | None]:
    """By its text, dollar signs included: each formula's picture, or None if it is shown as typed."""
    formulas = {piece: piece[1:-1] for piece in _PIECES.findall(caption) if _is_formula(piece)}
    allowed = affordable(formulas.values())
    return {piece: renderer(tex, style.theme.ink) if tex in allowed else None for piece, tex in formulas.items()}


def unreadable_formulas(caption: str) -> list[str]:
    return [piece for piece, picture in _typeset_formulas(caption).items() if picture is None]


class Caption(LiveText):
    tall = 34

    def present(self, caption: str) -> None:
        self.setText(authored(caption))

    def _paragraph(self) -> Paragraph:
        pictures = _typeset_formulas(self.text())
        runs = [TextRun(piece, _SIZE, picture=pictures.get(piece)) for piece in _PIECES.findall(self.text())]
        return Paragraph(runs, self.width(), _AIRY)

    def needed(self) -> float:
        return min(self._paragraph().height, style.px(_TALLEST))

    def draw(self, painter: QPainter) -> None:
        self._paragraph().paint(painter, QRectF(self.rect()), align=0.5)
