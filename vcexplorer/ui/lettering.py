"""Text with the textbook's subscripts: d_VC, m_H, E_in and E_out."""

import html
import math
import re
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from vcexplorer.core.points import Floats
from vcexplorer.i18n import chosen
from vcexplorer.ui.theme import look

_SUBSCRIPT = re.compile(r"(?<=(?<![A-Za-z_])[dmEhLτ])_(VC|H|in|out|train|all|S|D)(?![A-Za-z_])")
_SMALL = 0.72
# A word and its space, or one Chinese character, with any punctuation that may not start a line.
WORD = r"\n|(?:\([^()$\n]{1,9}\)|[^\s$\u2e80-\uffef])+[ ，。；：、？！）]*|（?.[ ，。；：、？！）]*"


def rich(text: str) -> str:
    """For a QLabel. Anything else in the text, markup included, stays text."""
    return "<span>" + _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(text)).replace("\n", "<br>") + "</span>"


Run = tuple[str, QFont, float, float]  # Its text, font, advance and drop.


def _runs(text: str, size: float, bold: bool) -> tuple[Run, ...]:
    return _measured(text, size, bold, look.scale, chosen.language)


@lru_cache(maxsize=1024)
def _measured(text: str, size: float, bold: bool, scale: float, *_also_decided_by: object) -> tuple[Run, ...]:
    runs = []
    for index, run in enumerate(_SUBSCRIPT.split(text)):
        font = look.font(size * _SMALL if index % 2 else size, bold)
        runs.append((run, font, QFontMetricsF(font).horizontalAdvance(run), index % 2 * 0.22 * size * scale))
    return tuple(runs)


def width(text: str, size: float, bold: bool = False) -> float:
    return _width(text, look.size(size), bold)


def _width(text: str, size: float, bold: bool) -> float:
    return sum(advance for _run, _font, advance, _drop in _runs(text, size, bold))


def _filled(line: str, size: float, room: float, bold: bool) -> list[str]:
    lines = [""]
    for word in re.findall(WORD, line):
        if lines[-1] and width((lines[-1] + word).rstrip(), size, bold) > room:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def wrap(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """As lines of about one length, and of at most `room` pixels unless one word is longer."""
    lines = []
    for line in text.split("\n"):
        if (whole := width(line, size, bold)) <= room:
            lines.append(line)
            continue
        full = _filled(line, size, room, bold)
        even = _filled(line, size, min(room, whole / len(full) + 1.5 * leading(size)), bold)
        lines += even if len(even) == len(full) else full
    return lines


def leading(size: float) -> float:
    """From one line to the next, in pixels."""
    return 1.25 * look.size(size) * look.scale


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
    size = look.size(size)
    while room is not None and size > 6 and (needed := _width(text, size, bold)) > max(room, 0):
        size *= max(0.5, min(0.97, room / needed))
    runs = _runs(text, size, bold)
    x -= align * sum(run[2] for run in runs)
    painter.setPen(look.color(role))
    for run, font, advance, drop in runs:
        painter.setFont(font)
        painter.drawText(QPointF(x, y + 0.36 * size * look.scale + drop), run)
        x += advance


def write_centred(painter: QPainter, box: QRectF, text: str, size: float, role: str = "ink") -> None:
    lines = wrap(text, size, box.width())
    for index, line in enumerate(lines):
        y = box.center().y() + (index - (len(lines) - 1) / 2) * leading(size)
        write(painter, box.center().x(), y, line, size, role, align=0.5, room=box.width())


def height(text: str, size: float, room: float) -> float:
    return len(wrap(text, size, room)) * leading(size)


def write_at_foot(painter: QPainter, box: QRectF, text: str, size: float, role: str = "ink") -> float:
    """Returns the height that it takes from the box."""
    foot = height(text, size, box.width())
    write_centred(painter, box.adjusted(0, box.height() - foot, 0, look.px(8)), text, size, role)
    return foot


class Placer:
    """Puts labels beside things, where they cover the least."""

    _WAYS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)], np.float64)
    _UNITS = _WAYS / np.hypot(*_WAYS.T)[:, None]
    _ALONG = np.linspace(0, 1, 24)[:, None]

    def __init__(self, frame: QRectF, obstacles: Floats, veil: bool = False) -> None:
        """With `veil`, whatever a label cannot avoid is faded behind it."""
        self._frame, self._obstacles, self._veil = frame, obstacles.reshape(-1, 2), veil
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
        wide, high = width(text, size), 0.8 * leading(size)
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
        pad = look.px(6 if backing else 1)
        box = self.place(at, (width(text, size, bold) + 2 * pad, 1.5 * look.size(size) * look.scale), gap, prefer)
        if backing:
            painter.setPen(look.color(backing, 0))
            painter.setBrush(look.color(backing, 0.92))
            painter.drawRoundedRect(box, pad, pad)
        elif self._veil and self._covers(box.adjusted(2, box.height() / 5, -2, -box.height() / 5)):
            painter.fillRect(box.adjusted(0, box.height() / 8, 0, -box.height() / 8), look.color("card", 0.8))
        write(painter, box.left() + pad, box.center().y(), text, size, role, bold=bold)
