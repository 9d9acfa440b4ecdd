"""Text with the textbook's subscripts: d_VC, m_H, E_in and E_out."""

import html
import re
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from vcexplorer.core.points import Floats
from vcexplorer.ui.theme import look

_SUBSCRIPT = re.compile(r"(?<=(?<![A-Za-z_])[dmE])_(VC|H|in|out)(?![A-Za-z_])")
_SMALL = 0.72


def rich(text: str) -> str:
    """For a QLabel. Anything else in the text, markup included, stays text."""
    return "<span>" + _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(text)).replace("\n", "<br>") + "</span>"


def _runs(text: str, size: float, bold: bool) -> Iterator[tuple[str, QFont, float, float]]:
    for index, run in enumerate(_SUBSCRIPT.split(text)):
        font = look.font(size * _SMALL if index % 2 else size, bold)
        yield run, font, QFontMetricsF(font).horizontalAdvance(run), index % 2 * 0.22 * size * look.scale


def width(text: str, size: float, bold: bool = False) -> float:
    return sum(advance for _run, _font, advance, _drop in _runs(text, size, bold))


def write(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    size: float = 13,
    role: str = "ink",
    *,
    bold: bool = False,
    align: float = 0.0,
    room: float | None = None,
) -> None:
    """One line, centred on y. `align` 0 starts at x and 1 ends there. It shrinks to fit `room` pixels."""
    while room is not None and size > 6 and (needed := width(text, size, bold)) > room:
        size *= max(0.5, min(0.97, room / needed))
    runs = list(_runs(text, size, bold))
    x -= align * sum(run[2] for run in runs)
    painter.setPen(look.color(role))
    for run, font, advance, drop in runs:
        painter.setFont(font)
        painter.drawText(QPointF(x, y + 0.36 * size * look.scale + drop), run)
        x += advance


class Placer:
    """Puts labels beside things, where they cover the least."""

    _WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)], np.float64)

    def __init__(self, frame: QRectF, obstacles: Floats) -> None:
        self._frame, self._obstacles = frame, obstacles.reshape(-1, 2)

    def avoid_line(self, start: Floats, end: Floats) -> None:
        self._obstacles = np.vstack([self._obstacles, np.linspace(start, end, 40)])

    def place(self, at: Floats, size: tuple[float, float], gap: float, prefer: Floats | None = None) -> QRectF:
        half, frame = np.array(size) / 2, self._frame
        ways = self._WAYS / np.hypot(*self._WAYS.T)[:, None]
        wanted = at + gap * ways + self._WAYS * half
        corner, far = np.array([frame.left(), frame.top()]), np.array([frame.right(), frame.bottom()])
        centres = np.maximum(np.minimum(wanted, far - half), corner + half)
        clearance = (np.abs(self._obstacles - centres[:, None]) - half).max(axis=2)
        cost = np.clip(1 - clearance / (12 * look.scale), 0, 2).sum(axis=1)
        cost += np.abs(centres - wanted).sum(axis=1) / 10
        if prefer is not None:
            cost -= 0.2 * ways @ prefer / (np.hypot(*prefer) or 1)
        left, top = (centres[cost.argmin()] - half).tolist()
        box = QRectF(left, top, size[0], size[1])
        self.avoid_line(np.array([left, top + size[1] / 4]), np.array([box.right(), box.bottom() - size[1] / 4]))
        return box

    def label(
        self,
        painter: QPainter,
        at: Floats,
        text: str,
        size: float,
        role: str,
        gap: float,
        *,
        bold: bool = False,
        backing: str | None = None,
        prefer: Floats | None = None,
    ) -> None:
        pad = look.px(6 if backing else 1)
        box = self.place(at, (width(text, size, bold) + 2 * pad, 1.5 * size * look.scale), gap, prefer)
        if backing:
            painter.setPen(look.color(backing, 0))
            painter.setBrush(look.color(backing, 0.92))
            painter.drawRoundedRect(box, pad, pad)
        write(painter, box.left() + pad, box.center().y(), text, size, role, bold=bold)
