"""Puts labels beside things, where they cover the least."""

import math
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.ui.drawing.text_layout import leading, width, write
from vcexplorer.ui.drawing.theme import style


class Placer:
    """Puts labels beside things, where they cover the least."""

    _WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)], np.float64)
    _UNITS = _WAYS / np.hypot(*_WAYS.T)[:, None]
    _ALONG = np.linspace(0, 1, 24)[:, None]

    def __init__(self, frame: QRectF, obstacles: Floats, veil: bool = False) -> None:
        """With `veil`, whatever a label cannot avoid is faded behind it."""
        self._frame = frame
        self._obstacles = obstacles.reshape(-1, 2)
        self._veil = veil
        self._boxes: list[QRectF] = []

    def avoid_line(self, start: ArrayLike, end: ArrayLike) -> None:
        along = self._ALONG
        self._obstacles = np.concatenate([self._obstacles, (1 - along) * np.array(start) + along * np.array(end)])

    def place(self, at: Floats, size: tuple[float, float], gap: float, prefer: Floats | None = None) -> QRectF:
        """`at` is one pixel, or several to choose from, the best first."""
        frame = self._frame
        half = np.array(size) / 2
        margin = 12 * style.scale
        anchors = at.reshape(-1, 1, 2)
        wanted = anchors + gap * self._UNITS + self._WAYS * half
        low = half + np.array([frame.left(), frame.top()])
        high = np.array([frame.right(), frame.bottom()]) - half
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

        further = (box(order[0]).translated(0, lines * size[1]) for lines in (1, -1, 2, -2))
        choices = chain(map(box, order), filter(frame.contains, further))
        free = (each for each in choices if not any(map(each.intersects, self._boxes)))
        self._boxes.append(next(free, None) or box(order[0]))
        return self._boxes[-1]

    def _covers(self, box: QRectF) -> bool:
        x, y = self._obstacles.T
        return bool(((box.left() < x) & (x < box.right()) & (box.top() < y) & (y < box.bottom())).any())

    def beside(self, painter: QPainter, box: QRectF, text: str, size: float, role: str) -> None:
        """Name a box from its right or left, past any labels in the way."""
        wide = width(text, size)
        high = 0.8 * leading(size)
        starts = (
            [box.right() + 8 + 20 * step for step in range(12)],
            [box.left() - 8 - wide - 20 * step for step in range(12)],
        )
        for left in chain.from_iterable(zip(*starts, strict=True)):
            place = QRectF(left, box.center().y() - high / 2, wide, high)
            if self._frame.contains(place) and not any(map(place.intersects, self._boxes)):
                self._boxes.append(place)
                write(painter, left, place.center().y(), text, size, role)
                return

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
        pad = style.px(6 if backing else 1)
        box = self.place(at, (width(text, size, bold) + 2 * pad, 1.5 * style.size(size) * style.scale), gap, prefer)
        if backing:
            painter.setPen(style.color(backing, 0))
            painter.setBrush(style.color(backing, 0.92))
            painter.drawRoundedRect(box, pad, pad)
        elif self._veil and self._covers(box.adjusted(2, box.height() / 5, -2, -box.height() / 5)):
            painter.fillRect(box.adjusted(0, box.height() / 8, 0, -box.height() / 8), style.color("card", 0.8))
        write(painter, box.left() + pad, box.center().y(), text, size, role, bold=bold)
