"""A scene's caption: plain text with formulas between dollar signs. It is painted, so nothing in it can load or run."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from vcexplorer.i18n import _
from vcexplorer.ui import lettering
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.formulas import renderer
from vcexplorer.ui.widgets.painted import Strip

_PIECES = re.compile(r"\$[^$\n]{1,200}\$|" + lettering.WORD)
_SIZE = 19.0


class Caption(Strip):
    tall = 34

    def present(self, caption: str) -> None:
        self.setText(_(caption))  # The lessons that ship are in the catalogs; anyone else's text passes through.

    def _flow(self, size: float) -> list[tuple[str | QSvgRenderer, float, int]]:
        """Each piece, with its x and its line."""
        placed, x, line = list[tuple[str | QSvgRenderer, float, int]](), 0.0, 0
        for text in _PIECES.findall(self.text()):
            picture = renderer(text[1:-1], look.theme.ink) if len(text) > 2 and text[0] == text[-1] == "$" else None
            wide = picture.viewBoxF().width() * size * look.scale / 18 if picture else lettering.width(text, size)
            if text == "\n" or (x and x + wide > self.width()):
                x, line = 0.0, line + 1
            if text != "\n":
                placed.append((picture or text, x, line))
                x += wide
        return placed

    def needed(self) -> float:
        placed = self._flow(_SIZE)
        return min(placed[-1][2] + 1 if placed else 1, 4) * 1.35 * _SIZE * look.scale

    def draw(self, painter: QPainter) -> None:
        size = _SIZE
        while (
            (placed := self._flow(size)) and size > 8 and (placed[-1][2] + 1) * size * 1.35 * look.scale > self.height()
        ):
            size *= 0.9
        high, unit = size * 1.35 * look.scale, size * look.scale / 18
        for piece, x, line in placed:
            y = self.height() / 2 + (line - placed[-1][2] / 2) * high
            if isinstance(piece, str):
                lettering.write(painter, x, y, piece, size)
            else:
                box = piece.viewBoxF()  # Its baseline is at 0.
                piece.render(
                    painter,
                    QRectF(x, y + 0.36 * size * look.scale + box.top() * unit, box.width() * unit, box.height() * unit),
                )
