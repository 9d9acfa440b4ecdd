"""A titled plot, described as data and labelled where its curves run."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.ui.drawing import painting, text_layout
from vcexplorer.ui.drawing.label_placement import Placer
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.keys import claim_sideways, sideways
from vcexplorer.ui.plotting.axis_painting import paint_axes
from vcexplorer.ui.plotting.chart import Chart, Curve, Dot
from vcexplorer.ui.plotting.graphics_view import GraphicsView

_ELSEWHERE = np.array([0, 0.1, -0.15, -0.35])  # Other places along a curve to try its label.


_LABELLED = 5  # More curves than this run too close to be labelled where they run, and get a key.
_TITLED = 40  # The least bottom margin that holds the title of the x axis.


@dataclass(frozen=True)
class Drag:
    """Where a drag has got to, in the plot's coordinates."""

    grip: str
    x: float
    y: float
    travel: float  # Sideways from where it began, in widths of the plot.
    gesture: object


def _jagged(curve: Curve) -> bool:
    return curve.thin and len(curve.x) > 50


def _pen(curve: Curve) -> QPen:
    if _jagged(curve):  # Qt smooths a line of one pixel many times faster than a wider one.
        return style.pen(curve.role, 1 / style.scale if style.theme.stroke == 1 else 1.2, curve.dashed)
    return style.pen(curve.role, 2 if curve.dashed or curve.thin else 3, curve.dashed)


def _key_width(curves: Sequence[Curve]) -> int:
    """It grows in steps, so that the plot seldom moves as the values do."""
    step, values = style.px(36), max(text_layout.width(curve.value, 13) for curve in curves)
    return round(max(text_layout.width(curve.label, 13, True) for curve in curves)) + step * (2 + int(values / step))


class Plot(GraphicsView):
    dragged_to = Signal(object)
    let_go = Signal()
    margins = (78, 50, 26, 54)  # Left, top, right and bottom.

    def __init__(self, framed: bool = True) -> None:
        super().__init__()
        self._framed, self._plain_pens = framed, False
        self.chart: Chart | None = None
        self.items_shown: list[pg.PlotCurveItem] = []
        self._pointer: QPointF | None = None
        self._grip, self._press = "", object()
        self._spared = [0, 0, 0, 0]
        self._key_width = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # No PlotItem: its axes cost a frame at each change of range, and its unseen menu 9 ms to build.
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False)
        self.box.disableAutoRange()
        self.centralLayout.addItem(self.box, 0, 0)

    def _margins(self) -> list[int]:
        """In pixels, with room for the labels at the size that they now have."""
        swells = (3.4, 0.8, 0.8, 2 if self.margins[3] >= _TITLED else 1)
        margins = [style.px(margin + times * style.swell) for margin, times in zip(self.margins, swells, strict=True)]
        margins[2] += self._key_width
        return margins

    @property
    def inner(self) -> QRectF:
        left, top, right, bottom = self._spared
        return self.area.adjusted(left, top, -right, -bottom)

    def present(self, chart: Chart) -> None:
        self._key_width = _key_width(chart.curves) if len(chart.curves) > _LABELLED else 0
        if self._spared != (margins := self._margins()):
            self._spared = margins
            self.centralLayout.setContentsMargins(*margins)
        if self.chart is None or (chart.x, chart.y) != (self.chart.x, self.chart.y):
            self.box.setRange(xRange=(chart.x.low, chart.x.high), yRange=(chart.y.low, chart.y.high), padding=0)
        self.chart = chart
        while len(self.items_shown) < len(chart.curves):
            self.items_shown.append(pg.PlotCurveItem(antialias=True, skipFiniteCheck=True))
            self.box.addItem(self.items_shown[-1], ignoreBounds=True)
        reach = 3 * (chart.y.high - chart.y.low)
        for index, item in enumerate(self.items_shown):
            item.setVisible(index < len(chart.curves) and not self._plain_pens)
            if index < len(chart.curves):
                curve = chart.curves[index]
                pen, ratio = _pen(curve), self.devicePixelRatioF()
                smooth = ratio == 1 or not _jagged(curve)  # On a fine screen that would be slow, and unseen.
                pen.setCosmetic(True)
                pen.setWidthF(pen.widthF() * ratio)  # A cosmetic pen is in the screen's own pixels.
                y = np.clip(curve.y, chart.y.low - reach, chart.y.high + reach)
                item.setData(curve.x, y, pen=pen, antialias=smooth)
        self.setAccessibleName(chart.title or chart.y.title or chart.x.title)
        self.setAccessibleDescription(chart.description)
        self.redraw()

    def use_plain_pens(self) -> None:
        """For figures. pyqtgraph's cosmetic pens stay thin when enlarged, and in some SVG viewers turn into bands."""
        self._plain_pens = True
        for item in self.items_shown:
            item.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right drag the first handle, or the first dot."""
        way = sideways(event)
        if not (way and self.chart and self.chart.dots):
            event.ignore()
            return
        dot, axis = self.chart.dots[0], self.chart.x
        self.dragged_to.emit(
            Drag("", min(max(dot.x + way * (axis.high - axis.low) / 40, axis.low), axis.high), dot.y, 0, None)
        )

    def event(self, event: QEvent) -> bool:
        return (self._by_key and claim_sideways(event)) or bool(super().event(event))

    def pixels(self, x: Floats | float, y: Floats | float) -> Floats:
        assert self.chart
        inner, across, up = self.inner, self.chart.x, self.chart.y
        return np.column_stack(
            [
                inner.left() + (x - across.low) / (across.high - across.low) * inner.width(),
                inner.bottom() - np.clip((y - up.low) / (up.high - up.low), -3, 4) * inner.height(),
            ]
        )

    def place(self, at: QPointF) -> tuple[float, float]:
        """The place under a pixel, kept within the axes."""
        assert self.chart
        inner, across, up = self.inner, self.chart.x, self.chart.y
        x = np.interp(at.x(), (inner.left(), inner.right()), (across.low, across.high))
        return float(x), float(np.interp(at.y(), (inner.top(), inner.bottom()), (up.high, up.low)))

    def paint_under(self, painter: QPainter) -> None:
        painter.fillRect(self.area, style.color("card"))
        if not (chart := self.chart):
            return
        inner = self.inner
        if chart.ceiling and chart.ceiling[0] < chart.y.high:
            floor = min(self.pixels(0, chart.ceiling[0])[0, 1], inner.bottom())
            painter.fillRect(QRectF(inner.topLeft(), QPointF(inner.right(), floor)), style.color("empty"))
        self._paint_areas(painter, chart)
        for value, _text in chart.rules:
            if value <= chart.x.high:
                x = round(self.pixels(value, 0)[0, 0])
                painter.fillRect(QRectF(x, inner.top(), 1, inner.height()), style.color("faint"))
        paint_axes(painter, chart, self.area, inner, self._framed, self.margins[3] >= _TITLED)

    def _paint_areas(self, painter: QPainter, chart: Chart) -> None:
        inner = self.inner
        painter.setClipRect(inner)
        for low, high, role in chart.bands:
            left, right = np.clip(self.pixels(np.array([low, high]), np.zeros(2))[:, 0], 0, self.width()).tolist()
            painter.fillRect(QRectF(left, inner.top(), right - left, inner.height()), style.color(role, 0.08))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for ribbon in chart.ribbons:
            painter.setBrush(style.color(ribbon.role, ribbon.strength))
            painter.drawPolygon(
                painting.polygon(
                    np.concatenate([self.pixels(ribbon.x, ribbon.low), self.pixels(ribbon.x, ribbon.high)[::-1]])
                )
            )
        for bars in chart.bars:
            color, wide = (
                style.color(bars.role, bars.strength),
                bars.width / (chart.x.high - chart.x.low) * inner.width(),
            )
            wide -= min(wide / 6, 4) * (wide > 4)
            base = self.pixels(0, max(chart.y.low, 0))[0, 1]
            for x, y in self.pixels(bars.x, bars.heights)[bars.heights != 0].tolist():
                painter.fillRect(
                    QRectF(x - wide / 2, min(y, base - 1) if y <= base else base, max(wide, 1), max(abs(base - y), 1)),
                    color,
                )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipping(False)

    def _in_view(self, pixels: Floats) -> Floats:
        box = self.inner.adjusted(-1, -1, 1, 1)
        x, y = pixels.T
        return np.compress((box.left() <= x) & (x <= box.right()) & (box.top() <= y) & (y <= box.bottom()), pixels, 0)

    def _trace(self, curve: Curve) -> Floats:
        """Pixels evenly spaced along the visible part of a curve."""
        return self._in_view(painting.along(self.pixels(curve.x, curve.y), 8))

    def _bar_pixels(self, chart: Chart) -> list[Floats]:
        """For a curve's label to keep clear of."""
        bars = chart.bars[:1] if chart.curves else ()
        return [self.pixels(each.x, each.heights * share) for each in bars for share in (0.3, 0.55, 0.8, 0.95)]

    def paint_over(self, painter: QPainter) -> None:
        if chart := self.chart:
            inner = self.inner
            painter.setClipRect(inner)
            for curve in chart.curves if self._plain_pens else ():
                painter.setPen(_pen(curve))
                painter.drawPolyline(painting.polygon(self.pixels(curve.x, curve.y)))
            painter.setClipping(False)
            if marks := chart.scatter:
                painting.Marks(self.pixels(marks.x, marks.y), style.px(4 if len(marks.x) < 200 else 3)).paint(
                    painter, marks.labels
                )
            traces = [self._trace(curve) for curve in chart.curves]
            dots = [dot for dot in chart.dots if len(self._in_view(self.pixels(dot.x, dot.y)))]
            spots = [self.pixels(dot.x, dot.y) for dot in dots]
            placer = Placer(
                inner, np.vstack([np.empty((0, 2)), *traces, *spots * 4, *self._bar_pixels(chart)]), veil=True
            )
            if chart.ceiling and self.pixels(0, chart.ceiling[0])[0, 1] > inner.top() + style.px(18):
                self._name_ceiling(painter, placer, chart.ceiling[1], np.vstack([np.empty((0, 2)), *traces, *spots]))
            for index, (value, text) in enumerate(rule for rule in chart.rules if rule[1] and rule[0] <= chart.x.high):
                at, side = self.pixels(value, chart.y.high)[0], 9.0 if index % 2 or len(chart.rules) == 1 else -9.0
                placer.label(painter, at + np.array([0, style.px(12)]), text, 13, "ink", 4, prefer=np.array([side, 0]))
            for curve in chart.curves:
                for at in self._in_view(self.pixels(curve.x, curve.y)).tolist() if curve.marked else ():
                    painting.disc(painter, at, style.px(4), curve.role)
            for dot, spot in zip(dots, spots, strict=True):
                self._paint_dot(painter, dot, spot[0], placer)
            if self._key_width:
                self._paint_key(painter, chart.curves[::-1])
            for curve, trace in zip(chart.curves, traces, strict=True):
                if curve.label and len(trace) and not self._key_width:
                    at = trace[(np.clip(curve.label_at + _ELSEWHERE, 0, 1) * (len(trace) - 1)).astype(np.intp)]
                    placer.label(painter, at, curve.label, 13.5, curve.role, style.px(9), bold=True)
            if self._pointer is not None and chart.readout and not style.concealed:
                self._paint_readout(painter, chart.readout(self.place(self._pointer)[0]))
        self.paint_frame(painter)

    def _paint_key(self, painter: QPainter, curves: Sequence[Curve]) -> None:
        """The highest curve first."""
        ordered = sorted(curves, key=lambda curve: -curve.y[2 * len(curve.y) // 3] if len(curve.y) else 0)
        high = min(1.5 * text_layout.leading(13), (self.height() - style.px(20)) / len(curves))
        left = self.inner.right() + style.px(50)
        for index, curve in enumerate(ordered):
            y = self.height() / 2 + (index - (len(curves) - 1) / 2) * high
            painter.setPen(_pen(curve))
            painter.drawLine(QPointF(left - style.px(32), y), QPointF(left - style.px(8), y))
            text_layout.write(painter, left, y, curve.label, 13, curve.role, bold=True)
            value = "?" if style.concealed and curve.value else curve.value
            text_layout.write(painter, self.width() - style.px(12), y, value, 13, align=1)

    def _name_ceiling(self, painter: QPainter, placer: Placer, text: str, busy: Floats) -> None:
        """In whichever top corner the curves leave free. A small plot needs the room for its curves' labels."""
        inner, wide, high = self.inner, text_layout.width(text, 12.5), text_layout.leading(12.5)
        y, near = inner.top() + style.px(5) + high / 2, busy[busy[:, 1] < inner.top() + style.px(14) + high, 0]
        starts = inner.right() - wide - style.px(8), inner.left() + style.px(8)
        x = min(starts, key=lambda start: int(((start < near) & (near < start + wide)).sum()))
        if wide < 0.75 * inner.width():
            text_layout.write(painter, x, y, text, 12.5, "muted")
            placer.reserve(QRectF(x, y - high / 2, wide, high))

    def _paint_dot(self, painter: QPainter, dot: Dot, at: Floats, placer: Placer) -> None:
        x, y = at.tolist()
        if dot.guides and not dot.grip:
            painter.setPen(style.pen("muted", 1, dashed=True))
            painter.drawPolyline(painting.polygon([(self.inner.left(), y), (x, y), (x, self.inner.bottom())]))
            placer.avoid_line((self.inner.left(), y), (x, y))
            placer.avoid_line((x, y), (x, self.inner.bottom()))
        if dot.spread:
            low, high = np.clip(
                self.pixels(np.full(2, dot.x), np.array(dot.spread))[:, 1], self.inner.top(), self.inner.bottom()
            ).tolist()
            painter.setPen(style.pen(dot.role, 2.5))
            painter.drawLine(QPointF(x, low), QPointF(x, high))
        hollow = dot.hollow or bool(dot.grip)
        if not dot.hollow:
            painting.disc(painter, (x, y), style.px(9 if hollow else 11), "card")
        painting.disc(painter, (x, y), style.px(6.5 if hollow else 8.5), dot.role)
        if hollow:
            painting.disc(painter, (x, y), style.px(4), "card")
        if dot.label and not (style.concealed and not dot.grip):
            placer.label(painter, at, dot.label, 13.5, dot.role if hollow else "ink", style.px(14), bold=not dot.grip)

    def _paint_readout(self, painter: QPainter, dot: Dot) -> None:
        inner = self.inner
        x, y = self.pixels(dot.x, dot.y)[0].tolist()
        painter.fillRect(QRectF(x, inner.top(), 1, inner.height()), style.color("faint"))
        if inner.top() <= y <= inner.bottom():
            painting.disc(painter, (x, y), style.px(4.5), "ink")
        at = np.array([x, min(max(y, inner.top()), inner.bottom())])
        Placer(inner, at).label(painter, at, dot.label, 13, "card", style.px(12), backing="ink")

    def _grip_at(self, at: QPointF) -> str:
        for dot in self.chart.dots if self.chart else ():
            if np.hypot(*(self.pixels(dot.x, dot.y)[0] - (at.x(), at.y()))) < style.px(15):
                return dot.grip
        return ""

    def hovered(self, at: QPointF | None) -> None:
        inside = at is not None and self.inner.adjusted(-12, -12, 12, 12).contains(at)
        on_grip = bool(at is not None and self._grip_at(at))
        self._pointer = at if inside and not on_grip else None
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.SizeHorCursor if on_grip else shapes.OpenHandCursor if inside else shapes.ArrowCursor
        )
        self.redraw()

    def pressed(self, at: QPointF, button: Qt.MouseButton) -> None:
        if self.chart is None or not self.inner.adjusted(-15, -15, 15, 15).contains(at):
            self.pressed_at = None
        elif button == Qt.MouseButton.LeftButton:
            self._grip, self._press, self._pointer = self._grip_at(at), object(), None

    def dragged(self, at: QPointF) -> None:
        travel = (at.x() - (self.pressed_at or at).x()) / self.inner.width()
        self.dragged_to.emit(Drag(self._grip, *self.place(at), travel, self._press))

    def released(self, at: QPointF, moved: bool) -> None:
        if not moved and not self._grip:
            self.dragged(at)
        self.let_go.emit()
