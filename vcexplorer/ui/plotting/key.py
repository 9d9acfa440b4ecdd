"""A key to the curves, with each one's value, for a plot in which they run too close to be labelled."""

import html
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt

from vcexplorer.ui.drawing.text_layout import leading, width
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.plotting.chart import Curve
from vcexplorer.ui.plotting.items import pen_for

_SIZE = 13
_STEP = 36  # Its width grows in such steps, so that the plot seldom moves as the values do.
_MOST_WITHOUT_KEY = 5


def key_width(curves: Sequence[Curve]) -> int:
    """The room that it takes to the right of the plot, which is none if the curves are few."""
    if len(curves) <= _MOST_WITHOUT_KEY:
        return 0
    names = max(width(curve.label, _SIZE, bold=True) for curve in curves)
    values = max(width(curve.value, _SIZE) for curve in curves)
    return round(names) + style.px(_STEP) * (2 + int(values / style.px(_STEP)))


def _height_late_in(curve: Curve) -> float:
    return float(curve.y[2 * len(curve.y) // 3]) if len(curve.y) else 0.0


class Key(pg.LegendItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(frame=False, verticalSpacing=0)
        self.layout.setContentsMargins(0, 0, 0, 0)
        self.layout.setColumnStretchFactor(2, 1)
        self._values: list[pg.LabelItem] = []

    def _grow_to(self, rows: int) -> None:
        """`addItem` has no place for a third column."""
        for row in range(len(self._values), rows):
            sample = pg.ItemSample(pg.PlotCurveItem(parent=self))
            name = pg.LabelItem("", justify="left")
            value = pg.LabelItem("", justify="right")
            for column, part in enumerate((sample, name, value)):
                self.layout.addItem(part, row, column, Qt.AlignmentFlag.AlignVCenter)
            self.items.append((sample, name))
            self._values.append(value)

    def present(self, curves: Sequence[Curve], room: QRectF) -> None:
        """The highest curve comes first."""
        self._grow_to(len(curves))
        ordered = sorted(curves, key=_height_late_in)[::-1]
        pitch = min(1.5 * leading(_SIZE), room.height() / len(curves))
        for row, ((sample, name), value) in enumerate(zip(self.items, self._values, strict=True)):
            for part in (sample, name, value):
                part.setVisible(row < len(ordered))
            self.layout.setRowFixedHeight(row, pitch if row < len(ordered) else 0)

            if row < len(ordered):
                curve = ordered[row]
                sample.item.setPen(pen_for(curve))
                _write(name, curve.label, curve.role, bold=True)
                _write(value, curve.value, "ink", bold=False)
        height = pitch * len(curves)
        self.setGeometry(QRectF(room.left(), room.center().y() - height / 2, room.width(), height))


def _write(label: pg.LabelItem, text: str, role: str, *, bold: bool) -> None:
    font = style.font(style.size(_SIZE), bold)
    color = style.color(role)
    if (label.text, label.item.font(), label.opts["color"]) != (html.escape(text), font, color):
        label.item.setFont(font)
        label.item.document().setDocumentMargin(0)
        label.setText(html.escape(text), color=color)
        label.setMaximumHeight(label.itemRect().height())
