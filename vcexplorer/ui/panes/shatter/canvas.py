"""The large picture: the points, and the witness or proof for their labels."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit

from vcexplorer.core.decimals import as_decimal
from vcexplorer.core.points import Floats, Points
from vcexplorer.core.shapes import Region, blend
from vcexplorer.core.text import exact, point_name
from vcexplorer.core.verdicts import Verdict
from vcexplorer.i18n import _
from vcexplorer.model import edits
from vcexplorer.model.scene import Scene
from vcexplorer.ui import drawing, lettering
from vcexplorer.ui.panes.shatter import captions
from vcexplorer.ui.panes.shatter.camera import Camera
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import look
from vcexplorer.ui.viewport import Viewport

_NAMED = 16  # With more points than this, only those that matter now are named.
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Down: (1, -1),
    Qt.Key.Key_Up: (1, 1),
}


class Canvas(Camera):
    selection_changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setObjectName("canvas")
        self.setAccessibleName(_("The points"))
        self.store = store
        self.verdict: Verdict | None = None
        self.selected: int | None = None
        self._hover: int | None = None
        self._held: int | None = None
        self._grab = self._last = QPointF()
        self._editing = False
        self._regions: tuple[Region, ...] | None = None
        self._before: tuple[Region, ...] | None = None
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=220)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self.redraw)

    def present(self, points: Points, verdict: Verdict) -> None:
        old, first = self.shown, self.verdict is None
        same = points == old and points.dimension == old.dimension
        if verdict != self.verdict or not same:
            self._before = self._regions if same else None
            self._regions = verdict.witness.regions(points) if verdict.witness else None
            self.glide.stop()
            if self._before is not None and self._regions is not None:
                self.glide.start()
        self.shown, self.verdict = points, verdict
        if len(points) != len(old):
            self.selected = self._hover = self._held = None
        if first or (not same and not self._editing and self._needs_fit(old)):
            self.fit()
        self.setAccessibleDescription(verdict.reason)
        self.redraw()

    def _needs_fit(self, old: Points) -> bool:
        """After a change made elsewhere: if the points are new, or one has left the view."""
        known = set(old)
        fresh = [index for index, row in enumerate(self.shown) if row not in known]
        if len(fresh) > 1 or old.dimension != self.shown.dimension:
            return True
        return not all(self.area.contains(x, y) for x, y in self.spots()[fresh].tolist())

    @property
    def radius(self) -> float:
        return look.px(float(np.interp(len(self.shown), (6, 20, 64, 300), (12, 9, 6.5, 4))))

    def spots(self) -> Floats:
        return self.view.spots(self.shown, 2.9 * self.radius)

    def select(self, index: int | None) -> None:
        if index != self.selected:
            self.selected = index
            self.selection_changed.emit()
            self.redraw()

    # Painting

    def _paint_witness(self, painter: QPainter, view: Viewport, regions: tuple[Region, ...]) -> None:
        if self.glide.state() == QVariantAnimation.State.Running and self._before is not None:
            share = self.glide.currentValue()
            between = [blend(old, new, share) for old, new in zip(self._before, regions, strict=False)]
            if len(self._before) == len(regions) and None not in between:
                regions = tuple(region for region in between if region)
            else:
                drawing.shade(painter, view, self._before, 2.2)
                painter.setOpacity(share)
        drawing.shade(painter, view, regions, 2.2)
        painter.setOpacity(1)

    def paint_over(self, painter: QPainter) -> None:
        view, verdict, scene = self.view, self.verdict, self.store.scene
        if verdict and self._regions is not None and len(self.shown):
            self._paint_witness(painter, view, self._regions)
        else:
            painter.fillRect(self.area, look.color("card"))
        if view.line:
            drawing.number_line(painter, view)
        self.paint_grid(painter, scene.shatter.snap)
        self._name_axes(painter, *scene.axis_names[:2])
        if verdict and len(self.shown):
            self._paint_points(painter, view, verdict)
        else:
            x, y = self.width() / 2, self.height() * 0.4
            lettering.write(painter, x, y, _("Click anywhere to add a point"), 18, "muted", align=0.5)
        drawing.round_off(painter, self.area)

    def _name_axes(self, painter: QPainter, across: str, up: str) -> None:
        room, line = self.width() / 2.5, self.shown.dimension == 1
        y = self.height() / 2 + look.px(52) if line else self.height() - look.px(30)
        lettering.write(painter, self.width() - look.px(12), y, across[:60] + " →", 13, "muted", align=1, room=room)
        if not line:
            lettering.write(painter, look.px(10), look.px(18), "↑ " + up[:60], 13, "muted", room=room)

    def _paint_points(self, painter: QPainter, view: Viewport, verdict: Verdict) -> None:
        spots, radius, culprits = self.spots(), self.radius, verdict.culprits
        shapes = verdict.proof.shapes if verdict.proof else ()
        for index, strength in ((self._hover, 0.1), (self.selected, 0.16)):
            if index is not None:
                drawing.disc(painter, spots[index].tolist(), radius + look.px(9), "ink", strength)
        marks = drawing.Marks(spots, radius)
        painter.setOpacity(0.45 if culprits else 1)
        marks.paint(painter, verdict.labels, (index for index in range(len(spots)) if index not in culprits))
        painter.setOpacity(1)
        drawing.argue(painter, view, shapes, max(radius, look.px(8)), large=True)
        for index in culprits:
            if verdict.labels[index] == "+":
                drawing.disc(painter, spots[index].tolist(), radius, "card", 0.9)
        marks.paint(painter, verdict.labels, culprits)

        pointed = self._held if self.gesture else self._hover
        named = range(len(spots)) if len(spots) <= _NAMED else {*culprits, self.selected, pointed} - {None}
        names = {index: point_name(index) for index in named if index is not None}
        if pointed is not None:
            names[pointed] += " (" + ", ".join(map(exact, self.shown[pointed])) + ")"
        paths = [loop for region in self._regions or () for loop in drawing.loops(region, view)]
        captions.annotate(painter, view, spots, radius, names, shapes, paths)

    # The mouse and the keys

    def _point_at(self, at: QPointF) -> int | None:
        """The nearest within reach; of coincident points, the last."""
        distances = np.hypot(*(self.spots() - (at.x(), at.y())).T)[::-1]
        if not len(distances) or distances.min() > self.radius + look.px(6):
            return None
        return len(distances) - 1 - int(distances.argmin())

    def _edit(self, edit: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """An edit made here must not move the view under the pointer."""
        self._editing = True
        try:
            return self.store.apply(edit, gesture)
        finally:
            self._editing = False

    def _add(self, at: QPointF) -> None:
        self._edit(partial(edits.add_point, coordinates=self.coordinates(at, self.store.scene.shatter.snap)))

    def hovered(self, at: QPointF | None) -> None:
        index = None if at is None else self._point_at(at)
        if index != self._hover:
            self._hover = index
            self.viewport().setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.OpenHandCursor)
            if index is not None and not isinstance(QApplication.focusWidget(), QLineEdit):
                self.setFocus()  # So that Delete reaches the point under the pointer.
            self.redraw()

    def pressed(self, at: QPointF, button: Qt.MouseButton) -> None:
        index = self._point_at(at)
        if button == Qt.MouseButton.LeftButton:
            self._held, self._last = index, at
            if index is not None:
                self._grab = QPointF(*self.spots()[index].tolist()) - at
        elif button == Qt.MouseButton.RightButton and index is not None:
            self._edit(partial(edits.remove_points, indexes=[index]))

    def dragged(self, at: QPointF) -> None:
        if self._held is None:
            self.pan(at - self._last)
            self._last = at
            return
        self.select(self._held)
        to, room = at + self._grab, self.area.adjusted(6, 6, -6, -6)
        to = QPointF(min(max(to.x(), room.left()), room.right()), min(max(to.y(), room.top()), room.bottom()))
        place = self.coordinates(to, self.store.scene.shatter.snap)
        self._edit(partial(edits.move_point, index=self._held, coordinates=place), self.gesture)

    def released(self, at: QPointF, moved: bool) -> None:
        held, self._held = self._held, None
        if not moved and held is None:
            self._add(at)
        elif not moved and held is not None:
            self._edit(partial(edits.flip, index=held))
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, size, chosen = event.key(), len(self.shown), self.selected
        target = chosen if self._hover is None else self._hover
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and target is not None:
            self._edit(partial(edits.remove_points, indexes=[target]))
        elif key == Qt.Key.Key_Space and target is not None:
            self._edit(partial(edits.flip, index=target))
        elif key in (Qt.Key.Key_Insert, Qt.Key.Key_A):
            self._add(self.area.center())
            self.select(len(self.shown) - 1 if len(self.shown) else None)
        elif key in (Qt.Key.Key_Period, Qt.Key.Key_Comma) and size:
            self.select(0 if chosen is None else (chosen + (1 if key == Qt.Key.Key_Period else -1)) % size)
        elif key in _ARROWS and chosen is not None:
            axis, way = _ARROWS[Qt.Key(key)]
            if axis < self.shown.dimension:
                fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                step = self.fine_step(axis) if fine else self.grid_step(axis)
                value = as_decimal(Fraction(self.shown[chosen][axis]) + way * step)
                self.store.apply(partial(edits.move_point, index=chosen, coordinates=[value], first=axis))
        elif key == Qt.Key.Key_Escape and chosen is not None:
            self.select(None)
        else:
            event.ignore()
