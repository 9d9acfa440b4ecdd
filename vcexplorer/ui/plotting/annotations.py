"""The names of a plot's curves, dots and rules, placed where they cover the least."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.ui.drawing import painting, text_layout
from vcexplorer.ui.drawing.label_placement import Placer
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.plotting.chart import Chart, Curve, Dot

_ELSEWHERE = np.array([0, 0.1, -0.15, -0.35])  # Other places along a curve to try its label.
_BAR_HEIGHTS = (0.3, 0.55, 0.8, 0.95)  # The places along a bar that a label keeps clear of.
_TRACE_SPACING = 8
_DOT_WEIGHT = 4  # A dot counts as so many obstacles.
_LABEL = 13.5
_RULE_LABEL = 13
_CEILING_LABEL = 12.5
_SIDEWAYS = 9.0


class Annotations:
    def __init__(self, chart: Chart, inner: QRectF, pixels: Callable[[Floats | float, Floats | float], Floats]) -> None:
        self._chart = chart
        self._inner = inner
        self._pixels = pixels
        self._traces = [self._trace(curve) for curve in chart.curves]
        self._spots = [pixels(dot.x, dot.y) for dot in chart.dots_in_view]
        bars = chart.bars[:1] if chart.curves else ()
        on_bars = [pixels(each.x, each.heights * height) for each in bars for height in _BAR_HEIGHTS]
        obstacles = np.vstack([np.empty((0, 2)), *self._traces, *self._spots * _DOT_WEIGHT, *on_bars])
        self._placer = Placer(inner, obstacles, veil=True)

    def _trace(self, curve: Curve) -> Floats:
        """Pixels evenly spaced along the visible part of a curve."""
        pixels = painting.along(self._pixels(curve.x, curve.y), _TRACE_SPACING)
        box = self._inner.adjusted(-1, -1, 1, 1)
        x, y = pixels.T
        return np.compress((box.left() <= x) & (x <= box.right()) & (box.top() <= y) & (y <= box.bottom()), pixels, 0)

    def paint(self, painter: QPainter, *, name_curves: bool) -> None:
        self._name_ceiling(painter)
        self._name_rules(painter)
        for dot, (spot,) in zip(self._chart.dots_in_view, self._spots, strict=True):
            self._name_dot(painter, dot, spot)
        for curve, trace in zip(self._chart.curves, self._traces, strict=True):
            if name_curves and curve.label and len(trace):
                places = np.clip(curve.label_at + _ELSEWHERE, 0, 1) * (len(trace) - 1)
                at = trace[places.astype(np.intp)]
                self._placer.label(painter, at, curve.label, _LABEL, curve.role, style.px(9), bold=True)

    def _name_ceiling(self, painter: QPainter) -> None:
        """In whichever top corner the curves leave free. A small plot needs the room for its curves' labels."""
        ceiling = self._chart.ceiling
        inner = self._inner
        if not ceiling or self._pixels(0, ceiling.y)[0, 1] <= inner.top() + style.px(18):
            return
        wide = text_layout.width(ceiling.label, _CEILING_LABEL)
        if wide >= 0.75 * inner.width():
            return
        high = text_layout.leading(_CEILING_LABEL)
        busy_x, busy_y = np.vstack([np.empty((0, 2)), *self._traces, *self._spots]).T
        near_top = busy_x[busy_y < inner.top() + style.px(14) + high]
        corners = inner.right() - wide - style.px(8), inner.left() + style.px(8)
        left = min(corners, key=lambda start: int(((start < near_top) & (near_top < start + wide)).sum()))
        top = inner.top() + style.px(5)
        text_layout.write(painter, left, top + high / 2, ceiling.label, _CEILING_LABEL, "muted")
        self._placer.reserve(QRectF(left, top, wide, high))

    def _name_rules(self, painter: QPainter) -> None:
        chart = self._chart
        named = [rule for rule in chart.rules if rule.label and rule.x <= chart.x.high]
        for index, rule in enumerate(named):
            at = self._pixels(rule.x, chart.y.high)[0] + np.array([0, style.px(12)])
            to_the_right = index % 2 or len(chart.rules) == 1
            prefer = np.array([_SIDEWAYS if to_the_right else -_SIDEWAYS, 0])
            self._placer.label(painter, at, rule.label, _RULE_LABEL, "ink", 4, prefer=prefer)

    def _name_dot(self, painter: QPainter, dot: Dot, at: Floats) -> None:
        x, y = at.tolist()
        if dot.has_guides:
            self._placer.avoid_line((self._inner.left(), y), (x, y))
            self._placer.avoid_line((x, y), (x, self._inner.bottom()))
        if dot.label:
            role = dot.role if dot.hollow or dot.grip else "ink"
            self._placer.label(painter, at, dot.label, _LABEL, role, style.px(14), bold=not dot.grip)


def paint_readout(painter: QPainter, inner: QRectF, at: Floats, label: str) -> None:
    """The value under the pointer."""
    x, y = at.tolist()
    painter.fillRect(QRectF(x, inner.top(), 1, inner.height()), style.color("faint"))
    if inner.top() <= y <= inner.bottom():
        painting.disc(painter, (x, y), style.px(4.5), "ink")
    within = np.array([x, min(max(y, inner.top()), inner.bottom())])
    Placer(inner, within).label(painter, within, label, _RULE_LABEL, "card", style.px(12), backing="ink")
