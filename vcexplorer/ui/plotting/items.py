"""A chart as pyqtgraph's items. They are kept from frame to frame, and only their data changes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPainterPathStroker, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.ui.drawing.painting import CROSS_ARM, MARK_STROKE, ROLES
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.plotting.chart import Chart, Curve, Dot

# What lies over what.
_AREAS, _RIBBONS, _BARS, _LINES = range(4)

OFF_THE_CHART = 3  # In heights of the plot. Values are clipped to this, where Qt's rasterizer would overflow.
_BAND_STRENGTH = 0.08
_MOST_SMOOTH_CORNERS = 50
_MOST_LARGE_MARKS = 200
_WIDEST_GAP = 4  # Pixels between two bars.

# Radii.
_MARKER = 4
_DOT = 8.5
_DOT_HALO = 11
_RING = 6.5
_RING_HALO = 9
_RING_HOLE = 4


def is_jagged(curve: Curve) -> bool:
    return curve.thin and len(curve.x) > _MOST_SMOOTH_CORNERS


def pen_for(curve: Curve) -> QPen:
    if is_jagged(curve):  # Qt smooths a line of one pixel many times faster than a wider one.
        return style.pen(curve.role, 1 / style.scale if style.theme.stroke == 1 else 1.2, curve.dashed)
    return style.pen(curve.role, 2 if curve.dashed or curve.thin else 3, curve.dashed)


@cache
def _symbol(label: str) -> QPainterPath:
    """○ or × as a filled outline of size 1. pyqtgraph would stroke it with a pen that some SVG viewers blow up."""
    radius = 0.4
    path = QPainterPath()
    if label == "+":
        path.addEllipse(QPointF(), radius, radius)
    else:
        arm = CROSS_ARM * radius
        for way in (-1, 1):
            path.moveTo(-arm, -way * arm)
            path.lineTo(arm, way * arm)
    stroker = QPainterPathStroker()
    stroker.setWidth(MARK_STROKE * radius)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    stroker.setCurveThreshold(0.01)
    return stroker.createStroke(path)


class _Pool:
    """Items of one kind in a view box. Those that a frame does not need are hidden."""

    def __init__(self, box: pg.ViewBox, make: Callable[[], Any], layer: int) -> None:
        self._box = box
        self._make = make
        self._layer = layer
        self._items: list[Any] = []

    def take(self, count: int) -> list[Any]:
        while len(self._items) < count:
            item = self._make()
            self._box.addItem(item, ignoreBounds=True)
            item.setZValue(self._layer)
            self._items.append(item)
        for index, item in enumerate(self._items):
            item.setVisible(index < count)
            item.extent = self._box.targetRect()
        return self._items[:count]


@dataclass(frozen=True)
class _Stroke:
    x: Floats
    y: Floats
    pen: QPen
    smooth: bool = True
    connect: str = "all"  # Or "pairs", for separate segments.


@dataclass(frozen=True)
class _Disc:
    x: float
    y: float
    radius: float
    role: str


class _AnywhereInView:
    """Every frame repaints the whole plot, so an item's own extent, which is slow to find, is of no use."""

    extent = QRectF()

    def boundingRect(self) -> QRectF:
        return self.extent


class _BarItem(_AnywhereInView, pg.BarGraphItem): ...  # type: ignore[misc]


class _CurveItem(_AnywhereInView, pg.PlotCurveItem): ...  # type: ignore[misc]


class _ScatterItem(_AnywhereInView, pg.ScatterPlotItem): ...  # type: ignore[misc]


def _no_pen() -> QPen:
    return QPen(Qt.PenStyle.NoPen)


def _bar_item() -> pg.BarGraphItem:
    return _BarItem(x0=[0], x1=[0], y0=[0], y1=[0], pen=_no_pen())


def _ribbon_item() -> pg.FillBetweenItem:
    item = pg.FillBetweenItem(pg.PlotCurveItem(), pg.PlotCurveItem(), pen=_no_pen())
    for edge in item.curves:
        edge.blockSignals(True)  # It is filled once, after both have changed.
        edge.setParentItem(item)
        edge.hide()
    return item


@lru_cache(maxsize=64)
def _brush(color: int) -> QBrush:
    """pyqtgraph keeps the picture of a symbol for as long as it is given the same brush."""
    return QBrush(QColor.fromRgba(color))


def _discs_of(dot: Dot) -> Iterator[_Disc]:
    is_ring = dot.hollow or bool(dot.grip)
    if not dot.hollow:
        yield _Disc(dot.x, dot.y, _RING_HALO if is_ring else _DOT_HALO, "card")
    yield _Disc(dot.x, dot.y, _RING if is_ring else _DOT, dot.role)
    if is_ring:
        yield _Disc(dot.x, dot.y, _RING_HOLE, "card")


class ChartItems:
    def __init__(self) -> None:
        # No PlotItem: its unseen menu takes 9 ms to build.
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False)
        self.overlay = pg.ViewBox(enableMenu=False, enableMouse=False)  # For marks, which may straddle an axis.
        self.overlay.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self.overlay.setZValue(self.box.zValue() + 1)
        for box in (self.box, self.overlay):
            box.disableAutoRange()
        self._areas = _Pool(self.box, _bar_item, _AREAS)
        self._ribbons = _Pool(self.box, _ribbon_item, _RIBBONS)
        self._bars = _Pool(self.box, _bar_item, _BARS)
        self._lines = _Pool(self.box, lambda: _CurveItem(skipFiniteCheck=True), _LINES)
        self._marks = _Pool(self.overlay, lambda: _ScatterItem(pen=_no_pen(), antialias=True), 0)
        self._strokes: list[_Stroke] = []
        self._mark_items: list[pg.ScatterPlotItem] = []
        self._ranges: object = None

    def present(self, chart: Chart, size: QSizeF, pixel_ratio: float) -> None:
        """`size` is that of the area within the axes."""
        ranges = (chart.x.low, chart.x.high), (chart.y.low, chart.y.high)
        if ranges != self._ranges:
            self._ranges = ranges
            for box in (self.box, self.overlay):
                box.setRange(xRange=ranges[0], yRange=ranges[1], padding=0)
        self._present_areas(chart)
        self._present_ribbons(chart)
        self._present_bars(chart, size)
        self._present_lines(chart, pixel_ratio)
        self._present_marks(chart)

    def _present_areas(self, chart: Chart) -> None:
        x, y = chart.x, chart.y
        areas = [
            (max(band.low, x.low), min(band.high, x.high), y.low, style.color(band.role, _BAND_STRENGTH))
            for band in chart.bands
            if band.low < x.high and band.high > x.low
        ]
        if chart.ceiling and chart.ceiling.y < y.high:
            areas.insert(0, (x.low, x.high, max(chart.ceiling.y, y.low), style.color("empty")))
        for item in self._areas.take(int(bool(areas))):
            lefts, rights, bottoms, colors = zip(*areas, strict=True)
            brushes = [_brush(color.rgba()) for color in colors]
            item.setOpts(x0=lefts, x1=rights, y0=bottoms, y1=[y.high] * len(areas), brushes=brushes)

    def _present_ribbons(self, chart: Chart) -> None:
        for item, ribbon in zip(self._ribbons.take(len(chart.ribbons)), chart.ribbons, strict=True):
            for edge, y in zip(item.curves, (ribbon.low, ribbon.high), strict=True):
                edge.setData(ribbon.x, _near(chart, y))
            item.setBrush(style.color(ribbon.role, ribbon.strength))
            item.updatePath()

    def _present_bars(self, chart: Chart, size: QSizeF) -> None:
        pixel_x = (chart.x.high - chart.x.low) / max(size.width(), 1)
        pixel_y = (chart.y.high - chart.y.low) / max(size.height(), 1)
        filled = [bars for bars in chart.bars if bars.heights.any()]
        for item, bars in zip(self._bars.take(len(filled)), filled, strict=True):
            pixels = bars.width / pixel_x
            gap = min(pixels / 6, _WIDEST_GAP) if pixels > _WIDEST_GAP else 0
            half = max(pixels - gap, 1) * pixel_x / 2
            x = bars.x[bars.heights != 0]
            heights = bars.heights[bars.heights != 0]
            visible = np.copysign(np.maximum(np.abs(heights), pixel_y), heights)
            brush = _brush(style.color(bars.role, bars.strength).rgba())
            item.setOpts(x0=x - half, x1=x + half, y0=np.zeros(len(x)), y1=_near(chart, visible), brush=brush)

    def _present_lines(self, chart: Chart, pixel_ratio: float) -> None:
        self._strokes = list(_strokes_of(chart, pixel_ratio))
        for item, stroke in zip(self._lines.take(len(self._strokes)), self._strokes, strict=True):
            pen = QPen(stroke.pen)
            pen.setCosmetic(True)
            pen.setWidthF(pen.widthF() * pixel_ratio)  # A cosmetic pen is in the screen's own pixels.
            item.setData(stroke.x, stroke.y, pen=pen, antialias=stroke.smooth, connect=stroke.connect)

    def _present_marks(self, chart: Chart) -> None:
        discs = [
            _Disc(x, y, _MARKER, curve.role)
            for curve in chart.curves
            if curve.marked
            for x, y in zip(curve.x.tolist(), curve.y.tolist(), strict=True)
            if chart.holds(x, y)
        ]
        discs += [disc for dot in chart.dots_in_view for disc in _discs_of(dot)]
        self._mark_items = self._marks.take(bool(discs) + bool(chart.scatter))
        if discs:
            self._mark_items[-1].setData(
                x=[disc.x for disc in discs],
                y=[disc.y for disc in discs],
                size=[2 * style.px(disc.radius) for disc in discs],
                brush=[_brush(style.color(disc.role).rgba()) for disc in discs],
                symbol="o",
            )
        if marks := chart.scatter:
            radius = style.px(4 if len(marks.x) < _MOST_LARGE_MARKS else 3)
            brushes = {label: _brush(style.color(ROLES[label]).rgba()) for label in "+-"}
            self._mark_items[0].setData(
                x=marks.x,
                y=marks.y,
                size=2.5 * radius,
                brush=[brushes[label] for label in marks.labels],
                symbol=[_symbol(label) for label in marks.labels],
            )

    def prepare_for_export(self) -> None:
        """pyqtgraph's cosmetic pens stay thin when enlarged, and in some SVG viewers turn into bands."""
        self._lines.take(0)
        to_box = self.box.childGroup.itemTransform(self.box)[0]
        for stroke in self._strokes:
            path = QGraphicsPathItem(to_box.map(pg.arrayToQPath(stroke.x, stroke.y, stroke.connect)), self.box)
            path.setPen(stroke.pen)
        for item in self._mark_items:
            item.setExportMode(True, {"antialias": True})


def _near(chart: Chart, y: Floats) -> Floats:
    reach = OFF_THE_CHART * (chart.y.high - chart.y.low)
    return np.clip(y, chart.y.low - reach, chart.y.high + reach)


def _strokes_of(chart: Chart, pixel_ratio: float) -> Iterator[_Stroke]:
    """From the lowest to the one on top."""
    if places := [rule.x for rule in chart.rules if rule.x <= chart.x.high]:
        ends = np.tile([chart.y.low, chart.y.high], len(places))
        yield _Stroke(np.repeat(places, 2), ends, style.pen("faint", 1 / style.scale), smooth=False, connect="pairs")
    for curve in chart.curves:
        # On a fine screen, smoothing a jagged curve would be slow, and unseen.
        yield _Stroke(curve.x, _near(chart, curve.y), pen_for(curve), smooth=pixel_ratio == 1 or not is_jagged(curve))
    for dot in chart.dots_in_view:
        if dot.has_guides:
            corner = np.array([chart.x.low, dot.x, dot.x]), np.array([dot.y, dot.y, chart.y.low])
            yield _Stroke(*corner, style.pen("muted", 1, dashed=True))
        if dot.spread:
            yield _Stroke(np.full(2, dot.x), _near(chart, np.array(dot.spread)), style.pen(dot.role, 2.5))
