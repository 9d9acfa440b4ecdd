"""What surrounds a plot: its title, ticks and the titles of its axes."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from vcexplorer.ui.drawing.text_layout import leading, width, wrap, write
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.plotting.axes import Axis
from vcexplorer.ui.plotting.chart import Chart

_TICK, _NAME, _TITLE = 12.5, 13, 15.5


def paint_title(painter: QPainter, title: str, wide: float, aside: str = "") -> None:
    """A card's title, on two lines if need be. `aside` goes at the other end."""
    left, y = style.px(18), style.px(24)
    write(painter, wide - left, y, aside, _NAME, "muted", align=1, room=wide / 3)
    room = wide - 2 * left - (min(width(aside, _NAME), wide / 3) + left if aside else 0)
    lines = [title] if width(title, 0.85 * _TITLE, True) <= room else wrap(title, 0.85 * _TITLE, room, True)
    if len(lines) != 2:
        write(painter, left, y, title, _TITLE, bold=True, room=room)
        return
    for line, way in zip(lines, (-0.43, 0.43), strict=True):
        write(painter, left, y + way * leading(0.85 * _TITLE), line, 0.85 * _TITLE, bold=True, room=room)


def _share(axis: Axis, value: float) -> float:
    return (value - axis.low) / (axis.high - axis.low)


def _paint_up(painter: QPainter, axis: Axis, inner: QRectF, left: float) -> None:
    """A tick that would touch the last one is left out."""
    written: list[int] = []
    for value, text in axis.ticks:
        y = round(inner.bottom() - _share(axis, value) * inner.height())
        if text and any(abs(y - other) < 0.92 * leading(_TICK) for other in written):
            continue
        written += [y] if text else []
        painter.fillRect(QRectF(inner.left(), y, inner.width(), 1), style.color("ink", 0.07))
        right = inner.left() - style.px(8)
        write(painter, right, y, text, _TICK, "muted", align=1, room=right - left)


def _paint_across(painter: QPainter, axis: Axis, inner: QRectF, wide: float) -> None:
    painter.fillRect(QRectF(inner.left(), inner.bottom(), inner.width(), 1), style.color("faint"))
    places = [round(inner.left() + _share(axis, value) * inner.width()) for value, _text in axis.ticks]
    halves = [width(text, _TICK) / 2 for _value, text in axis.ticks]
    for x in places:
        painter.fillRect(QRectF(x, inner.bottom(), 1, style.px(4)), style.color("faint"))

    def clear(every: int) -> bool:
        pairs = zip(range(0, len(places), every), range(every, len(places), every), strict=False)
        return all(abs(places[b] - places[a]) > halves[a] + halves[b] + style.px(4) for a, b in pairs)

    every = next((every for every in (1, 2) if clear(every)), 3)
    for x, half, (_value, text) in list(zip(places, halves, axis.ticks, strict=True))[::every]:
        y = inner.bottom() + style.px(15 + style.swell / 3)
        write(painter, min(x, wide - half - 3), y, text, _TICK, "muted", align=0.5)


def paint_axes(painter: QPainter, chart: Chart, area: QRectF, inner: QRectF, framed: bool, titled: bool) -> None:
    """Unless the bottom margin is `titled`, the x axis is named beside the plot's title."""
    paint_title(painter, chart.title, area.width(), "" if titled or not chart.x.title else chart.x.title + " →")
    middle = style.px((15 if framed else 7) + style.swell / 2)
    _paint_up(painter, chart.y, inner, middle + leading(_NAME) / 2 - 2 if chart.y.title else 2)
    _paint_across(painter, chart.x, inner, area.width())
    if titled:
        half = min(width(chart.x.title, _NAME), area.width() - 12) / 2
        x = min(inner.center().x(), area.width() - 6 - half)
        y = inner.bottom() + 0.3 * (area.bottom() - inner.bottom()) + style.px(21 + 0.7 * style.swell)
        write(painter, x, y, chart.x.title, _NAME, "muted", align=0.5, room=2 * half + 1)
    # It may run on beside the ticks of the other axis, but not into the title.
    top = style.px(36) if chart.title else 4
    room = area.bottom() - 6 - top
    title = chart.y.brief if chart.y.brief and width(chart.y.title, _NAME) > room else chart.y.title
    half = min(width(title, _NAME), room) / 2
    painter.rotate(-90)
    y = max(min(inner.center().y(), area.bottom() - 6 - half), top + half)
    write(painter, -y, middle, title, _NAME, "muted", align=0.5, room=2 * half + 1)
    painter.rotate(90)
