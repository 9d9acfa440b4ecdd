"""A plot's two axes, as pyqtgraph's items, with only the labels that have room."""

from itertools import pairwise

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPen

from vcexplorer.ui.drawing.text_layout import leading, width
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.plotting.axes import Axis
from vcexplorer.ui.plotting.chart import Chart

TICK_SIZE = 12.5
_TICK_LENGTH = 4
_GRID_ALPHA = 18  # Out of 255.
_LEAST_GAP = 4  # Between two labels, side by side.
_LABEL_OFFSET = 8

Ticks = list[tuple[float, str]]


def _thinned_up(axis: Axis, height: float, room: float) -> Ticks:
    """A tick whose label would touch an earlier one is left out, and a label that is too long is cut short."""
    metrics = QFontMetricsF(style.font(style.size(TICK_SIZE)))
    kept: Ticks = []
    taken: list[float] = []
    for value, text in axis.ticks:
        y = axis.fraction(value) * height
        if text and any(abs(y - other) < 0.92 * leading(TICK_SIZE) for other in taken):
            continue
        taken += [y] if text else []
        has_letters = any(map(str.isalpha, text))
        within = min(max(value, axis.low), axis.high)  # 3 · 0.2 is a hair over 0.6, and pyqtgraph would drop it.
        kept.append((within, metrics.elidedText(text, Qt.TextElideMode.ElideRight, room) if has_letters else text))
    return kept


def _thinned_across(axis: Axis, inner: QRectF, right_edge: float) -> Ticks:
    """Every label, every second or every third, so that none touch or leave the plot."""
    places = [inner.left() + axis.fraction(value) * inner.width() for value, _text in axis.ticks]
    halves = [width(text, TICK_SIZE) / 2 for _value, text in axis.ticks]

    def have_room(every: int) -> bool:
        neighbours = pairwise(range(0, len(places), every))
        return all(abs(places[b] - places[a]) > halves[a] + halves[b] + style.px(_LEAST_GAP) for a, b in neighbours)

    every = next(filter(have_room, (1, 2)), 3)
    return [
        (value, text if index % every == 0 and places[index] + halves[index] <= right_edge else "")
        for index, (value, text) in enumerate(axis.ticks)
    ]


class _LeftAxis(pg.AxisItem):  # type: ignore[misc]
    def boundingRect(self) -> QRectF:
        """With a grid, pyqtgraph leaves out the labels at the two ends, which reach past the axis."""
        reach = leading(TICK_SIZE)
        return QRectF(super().boundingRect()).adjusted(0, -reach, 0, reach)


class AxisItems:
    def __init__(self, box: pg.ViewBox) -> None:
        self.left = _LeftAxis("left", linkView=box)
        self.bottom = pg.AxisItem("bottom", linkView=box)
        self.left.setGrid(_GRID_ALPHA)
        self._styled_for: object = None
        self._ticks: dict[str, Ticks] = {}

    def _apply_style(self) -> None:
        font = style.font(style.size(TICK_SIZE))
        for item in (self.left, self.bottom):
            item.setTextPen(style.color("muted"))
            item.setStyle(tickFont=font, hideOverlappingLabels=False, autoExpandTextSpace=False, textFillLimits=[])
        self.left.setPen(QPen(Qt.PenStyle.NoPen))
        self.left.setTickPen(QPen(style.color("ink"), 1))
        self.left.setStyle(tickLength=0, tickTextOffset=style.px(_LABEL_OFFSET))
        self.bottom.setPen(QPen(style.color("faint"), 1))
        self.bottom.setStyle(tickLength=style.px(_TICK_LENGTH), tickAlpha=255, tickTextOffset=style.px(3))

    def place(self, area: QRectF, inner: QRectF) -> None:
        """In the margins between the plot's area and that within the axes."""
        left = QRectF(0, inner.top(), inner.left(), inner.height())
        bottom = QRectF(inner.left(), inner.bottom(), inner.width(), area.bottom() - inner.bottom())
        if (self.left.geometry(), self.bottom.geometry()) != (left, bottom):
            self.left.setWidth(left.width())
            self.bottom.setHeight(bottom.height())
            self.left.setGeometry(left)
            self.bottom.setGeometry(bottom)

    def present(self, chart: Chart, inner: QRectF, label_room: float, right_edge: float) -> None:
        """`inner` is the area within the axes, and `label_room` the width for the labels to the left of it."""
        if self._styled_for != style.state:
            self._styled_for = style.state
            self._apply_style()
        ticks = {
            "left": _thinned_up(chart.y, inner.height(), label_room - style.px(_LABEL_OFFSET)),
            "bottom": _thinned_across(chart.x, inner, right_edge),
        }
        for item in (self.left, self.bottom):
            if ticks[item.orientation] != self._ticks.get(item.orientation):
                item.setTicks([ticks[item.orientation]])
        self._ticks = ticks
