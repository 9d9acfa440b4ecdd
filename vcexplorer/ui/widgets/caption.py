"""A scene's caption: plain text with formulas between dollar signs. It is painted, so nothing in it can load or run."""

import re
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from vcexplorer.text.i18n import authored
from vcexplorer.ui.drawing import text_layout
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.widgets.formulas import affordable, renderer
from vcexplorer.ui.widgets.live_text import LiveText

# A formula or a word. In "$5 or $10" the second sign opens a price, and closes nothing.
_PIECES = re.compile(r"\$[^$\n]{1,200}\$(?!\d)|" + text_layout.WORD)
_SIZE = 19.0
Placed = tuple[str | QSvgRenderer, float, int]  # A piece, with its x and its line.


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

    def _flow(self, size: float) -> list[Placed]:
        placed, x, line = list[Placed](), 0.0, 0
        pictures = _typeset_formulas(self.text())
        for text in _PIECES.findall(self.text()):
            picture = pictures.get(text)
            wide = picture.viewBoxF().width() * size * style.scale / 18 if picture else text_layout.width(text, size)
            if text == "\n" or (x and x + wide > self.width()):
                x, line = 0.0, line + 1
            if text != "\n":
                placed.append((picture or text, x, line))
                x += wide
        return placed

    def _baselines(self, placed: list[Placed], size: float) -> list[float]:
        """Of each line, and then the foot of the last. A line is as high as its highest formula."""
        em, found, y = size * style.scale, [], 0.0
        for _line, pieces in groupby(placed, key=lambda each: each[2]):
            boxes = [piece.viewBoxF() for piece, _x, _line in pieces if not isinstance(piece, str)]
            found.append(y + em * max([1.03, *(-box.top() / 18 for box in boxes)]))
            y = found[-1] + em * max([0.32, *(box.bottom() / 18 for box in boxes)])
        return [*found, y]

    def needed(self) -> float:
        return min(self._baselines(self._flow(_SIZE), _SIZE)[-1], style.px(130))

    def draw(self, painter: QPainter) -> None:
        size = _SIZE
        while (lines := self._baselines(placed := self._flow(size), size))[-1] > self.height() and size > 8:
            size *= 0.9
        top, unit = (self.height() - lines[-1]) / 2, size * style.scale / 18
        for baseline, (_line, pieces) in zip(lines, groupby(placed, key=lambda each: each[2]), strict=False):
            for piece, x, _line in pieces:
                if isinstance(piece, str):
                    text_layout.write(painter, x, top + baseline - 0.36 * size * style.scale, piece, size)
                else:
                    box = piece.viewBoxF()  # Its baseline is at 0.
                    corner = QPointF(x, top + baseline + box.top() * unit)
                    piece.render(painter, QRectF(corner, box.size() * unit))
