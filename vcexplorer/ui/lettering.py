"""Text with the textbook's subscripts: d_VC, m_H, E_in and E_out."""

import html
import math
import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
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

    _WAYS = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))
    _ALONG = np.linspace(0, 1, 24)[:, None]

    def __init__(self, frame: QRectF, obstacles: Floats) -> None:
        self._frame, self._obstacles = frame, obstacles.reshape(-1, 2)
        self._boxes: list[QRectF] = []

    def avoid_line(self, start: ArrayLike, end: ArrayLike) -> None:
        along = self._ALONG
        self._obstacles = np.concatenate([self._obstacles, (1 - along) * np.array(start) + along * np.array(end)])

    def place(self, at: Floats, size: tuple[float, float], gap: float, prefer: Floats | None = None) -> QRectF:
        (x, y), frame, half_x, half_y, margin = at.tolist(), self._frame, size[0] / 2, size[1] / 2, 12 * look.scale
        toward_x, toward_y = (0, 0) if prefer is None else (prefer / max(1, math.hypot(*prefer) / 9) / 9).tolist()
        low_x, high_x = frame.left() + half_x, frame.right() - half_x
        low_y, high_y = frame.top() + half_y, frame.bottom() - half_y
        options = []
        for across, down in self._WAYS:
            length = math.hypot(across, down)
            want_x, want_y = x + across * (gap / length + half_x), y + down * (gap / length + half_y)
            got_x, got_y = max(min(want_x, high_x), low_x), max(min(want_y, high_y), low_y)
            liking = 0.6 * (across * toward_x + down * toward_y) / length
            options.append((got_x, got_y, (abs(got_x - want_x) + abs(got_y - want_y)) / 10 - liking))
        xs, ys, costs = np.array(options).T
        others_x, others_y = self._obstacles.T
        clearance = np.maximum(abs(others_x - xs[:, None]) - half_x, abs(others_y - ys[:, None]) - half_y)
        costs = costs + np.minimum(np.maximum(1 - clearance / margin, 0), 2).sum(axis=1)
        boxes = [QRectF(xs[i] - half_x, ys[i] - half_y, *size) for i in costs.argsort()]
        self._boxes.append(next((box for box in boxes if not any(map(box.intersects, self._boxes))), boxes[0]))
        return self._boxes[-1]

    def reserve(self, box: QRectF) -> None:
        self._boxes.append(box)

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
