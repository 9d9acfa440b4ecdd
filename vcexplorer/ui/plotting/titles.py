"""A plot's title and those of its axes. They are our own text, which has subscripts and shrinks to fit."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from vcexplorer.ui.drawing.text_layout import leading, paint_title, width, write
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.plotting.chart import Chart

_NAME = 13
_EDGE = 6
_FRAMED_INSET = 15
_BARE_INSET = 7
_BELOW_TICKS = 21
_TITLE_FOOT = 36


def y_title_middle(framed: bool) -> float:
    """The x at which the title of the y axis runs."""
    return style.px((_FRAMED_INSET if framed else _BARE_INSET) + style.swell / 2)


def y_title_end(chart: Chart, framed: bool) -> float:
    """The x at which the labels of the y axis may start."""
    return y_title_middle(framed) + leading(_NAME) / 2 - 2 if chart.y.title else 2


def _paint_x_title(painter: QPainter, title: str, area: QRectF, inner: QRectF) -> None:
    half = min(width(title, _NAME), area.width() - 2 * _EDGE) / 2
    x = min(inner.center().x(), area.width() - _EDGE - half)
    margin = area.bottom() - inner.bottom()
    y = inner.bottom() + 0.3 * margin + style.px(_BELOW_TICKS + 0.7 * style.swell)
    write(painter, x, y, title, _NAME, "muted", align=0.5, room=2 * half + 1)


def _paint_y_title(painter: QPainter, chart: Chart, area: QRectF, inner: QRectF, framed: bool) -> None:
    """It may run on beside the ticks of the other axis, but not into the plot's title."""
    top = style.px(_TITLE_FOOT) if chart.title else 4
    bottom = area.bottom() - _EDGE
    is_too_long = width(chart.y.title, _NAME) > bottom - top
    title = chart.y.brief if chart.y.brief and is_too_long else chart.y.title
    half = min(width(title, _NAME), bottom - top) / 2
    y = max(min(inner.center().y(), bottom - half), top + half)
    painter.rotate(-90)
    write(painter, -y, y_title_middle(framed), title, _NAME, "muted", align=0.5, room=2 * half + 1)
    painter.rotate(90)


def paint_titles(painter: QPainter, chart: Chart, area: QRectF, inner: QRectF, framed: bool, titled: bool) -> None:
    """Unless the bottom margin is `titled`, the x axis is named beside the plot's title."""
    aside = "" if titled or not chart.x.title else chart.x.title + " →"
    paint_title(painter, chart.title, area.width(), aside)
    if titled:
        _paint_x_title(painter, chart.x.title, area, inner)
    _paint_y_title(painter, chart, area, inner, framed)
