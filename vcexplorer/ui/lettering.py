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
from vcexplorer.i18n import in_notation
from vcexplorer.ui.theme import look

_SUBSCRIPT = re.compile(r"(?<=(?<![A-Za-z_])[dmEhLτ])_(VC|H|in|out|train|all|S|D)(?![A-Za-z_])")
_SMALL = 0.72


def rich(text: str) -> str:
    """For a QLabel. Anything else in the text, markup included, stays text."""
    return "<span>" + _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(in_notation(text))).replace("\n", "<br>") + "</span>"


def _runs(text: str, size: float, bold: bool) -> Iterator[tuple[str, QFont, float, float]]:
    for index, run in enumerate(_SUBSCRIPT.split(in_notation(text))):
        font = look.font(size * _SMALL if index % 2 else size, bold)
        yield run, font, QFontMetricsF(font).horizontalAdvance(run), index % 2 * 0.22 * size * look.scale


def width(text: str, size: float, bold: bool = False) -> float:
    return _width(text, max(size, look.smallest), bold)


def _width(text: str, size: float, bold: bool) -> float:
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
    size = max(size, look.smallest)
    while room is not None and size > 6 and (needed := _width(text, size, bold)) > max(room, 0):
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
    _UNITS = _WAYS / np.hypot(*_WAYS.T)[:, None]
    _ALONG = np.linspace(0, 1, 24)[:, None]

    def __init__(self, frame: QRectF, obstacles: Floats) -> None:
        self._frame, self._obstacles = frame, obstacles.reshape(-1, 2)
        self._boxes: list[QRectF] = []

    def avoid_line(self, start: ArrayLike, end: ArrayLike) -> None:
        along = self._ALONG
        self._obstacles = np.concatenate([self._obstacles, (1 - along) * np.array(start) + along * np.array(end)])

    def place(self, at: Floats, size: tuple[float, float], gap: float, prefer: Floats | None = None) -> QRectF:
        """`at` is one pixel, or several to choose from, the best first."""
        frame, half, margin = self._frame, np.array(size) / 2, 12 * look.scale
        anchors = at.reshape(-1, 1, 2)
        wanted = anchors + gap * self._UNITS + self._WAYS * half
        low, high = half + np.array([frame.left(), frame.top()]), np.array([frame.right(), frame.bottom()]) - half
        centres = np.maximum(np.minimum(wanted, high), low)
        costs = np.abs(centres - wanted).sum(axis=2) / 10 + 0.3 * np.arange(len(anchors))[:, None]
        if prefer is not None:
            costs -= 0.6 * self._UNITS @ prefer / max(9, math.hypot(*prefer))
        xs, ys = centres.reshape(-1, 2).T
        others_x, others_y = self._obstacles.T
        near = np.flatnonzero(np.abs(others_y - (ys.min() + ys.max()) / 2) < np.ptp(ys) / 2 + half[1] + margin)
        clearance = np.maximum(abs(others_x[near] - xs[:, None]) - half[0], abs(others_y[near] - ys[:, None]) - half[1])
        order = (
            (costs.ravel() + np.minimum(np.maximum(1 - clearance / margin, 0) ** 2, 3).sum(axis=1)).argsort().tolist()
        )

        def box(index: int) -> QRectF:
            return QRectF(xs[index] - half[0], ys[index] - half[1], size[0], size[1])

        free = (each for each in map(box, order) if not any(map(each.intersects, self._boxes)))
        self._boxes.append(next(free, None) or box(order[0]))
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
        box = self.place(
            at, (width(text, size, bold) + 2 * pad, 1.5 * max(size, look.smallest) * look.scale), gap, prefer
        )
        if backing:
            painter.setPen(look.color(backing, 0))
            painter.setBrush(look.color(backing, 0.92))
            painter.drawRoundedRect(box, pad, pad)
        write(painter, box.left() + pad, box.center().y(), text, size, role, bold=bold)
