"""Choosing a hypothesis set, and its options."""

from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget, QWidgetAction

from vcexplorer.core.geometry.points import MAX_COORDINATES
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.handles import handles_of
from vcexplorer.core.hypotheses.registry import GROUPS
from vcexplorer.core.hypotheses.specs import named_spec
from vcexplorer.core.hypotheses.words import set_name
from vcexplorer.model import edits
from vcexplorer.model.scene import Scene
from vcexplorer.text.i18n import _
from vcexplorer.ui.drawing import painting, text_layout
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.drawing.viewport import Viewport
from vcexplorer.ui.guard import Guarded
from vcexplorer.ui.state.store import Store
from vcexplorer.ui.widgets.controls import MenuButton, Text, column, entry, holder, row


class SetCard(Guarded, QAbstractButton):
    """A set's name and d_VC beside one of its hypotheses."""

    def __init__(self, hypotheses: HypothesisSet, chosen: bool) -> None:
        super().__init__()
        self.setText(set_name(hypotheses))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.hypotheses = hypotheses
        self._chosen = chosen

    def sizeHint(self) -> QSize:
        return QSize(style.px(228), style.px(62))

    def paintEvent(self, event: QPaintEvent) -> None:
        example = self.hypotheses.example()
        points = self.hypotheses.read(example)
        labels = example.labels or "+" * len(example)
        witness = self.hypotheses.decide(points, labels).witness
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lit = self._chosen or self.underMouse() or self.hasFocus()
            painter.setPen(style.color("accent" if self.hasFocus() else "card"))
            painter.setBrush(style.color("chosen" if lit else "card"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), style.px(8), style.px(8))
            x = style.px(66)
            room = self.width() - style.px(70)
            text_layout.write(painter, x, style.px(22), self.text(), 14, bold=self._chosen, room=room)
            text_layout.write(painter, x, style.px(41), str(self.hypotheses.dimension), 13, "muted")
            box = QRectF(style.px(6), style.px(6), style.px(50), style.px(50))
            view = Viewport.around(points, box, 0.55, handles_of(self.hypotheses).anchored)
            painter.setClipRect(box)
            painting.shade(painter, view, witness.regions(points) if witness else (), 1)
            painting.Marks(view.spots(points, 8), 2.8 * style.scale).paint(painter, labels)


class SetChooser(QWidget):
    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__()
        self.store = store
        self._figure = figure
        self.sets, self.option = MenuButton("", self._fill_sets, figure), MenuButton("", self._fill_option)
        self.sets.setAccessibleName(_("Hypothesis set"))
        self.setLayout(row(self.sets, self.option))

    def present(self, scene: Scene, in_the_plane: HypothesisSet | None = None) -> None:
        """A pane that has no use for Shatter's points gives the set as it is `in_the_plane`."""
        hypotheses = in_the_plane or scene.hypotheses
        is_fixed = in_the_plane is not None and hypotheses.coordinates is None
        self.sets.setText(set_name(hypotheses))
        self.option.setVisible(bool(hypotheses.choices) and not (self._figure or is_fixed))
        for name in hypotheses.choices:
            self.option.setText(f"{_SYMBOLS.get(name, name)} = {getattr(hypotheses, name)}")

    def _choose(self, menu: QMenu, name: str) -> None:
        menu.close()
        before = self.store.scene
        if name != before.set.id and self.store.apply(partial(edits.choose_set, name=name)):
            after = self.store.scene
            if before.points and after.points != before.points:
                self.store.notice.emit(_("This set has points of its own. Undo brings yours back."))
            elif any(choice.id == name for choice in after.other_sets):
                self.store.notice.emit(_("What you typed before has no value on these points, so this is the example."))

    def _fill_sets(self, menu: QMenu) -> None:
        scene = self.store.scene
        columns = []
        earlier = {choice.id: choice for choice in scene.other_sets}
        for group, kinds in GROUPS.items():
            cards = [
                SetCard(scene.hypotheses, True)
                if kind.id == scene.set.id
                else SetCard(earlier.get(kind.id, named_spec(kind.id)).build().suited_to(scene.placement), False)
                for kind in kinds
            ]
            for kind, card in zip(kinds, cards, strict=True):
                card.clicked.connect(partial(self._choose, menu, kind.id))
            columns.append(column(Text(str(group), "muted"), *cards, spacing=2))
        # The last group is short, and goes under the first.
        layout = row(column(columns[0], columns[-1], None), *(column(each, None) for each in columns[1:-1]))
        layout.setContentsMargins(8, 6, 8, 6)
        action = QWidgetAction(menu)
        action.setDefaultWidget(holder(layout))
        menu.addAction(action)

    def _fill_option(self, menu: QMenu) -> None:
        hypotheses = self.store.scene.hypotheses
        for name, (low, high) in hypotheses.choices.items():
            # A set that reads every coordinate takes its option from the points.
            from_points = hypotheses.coordinates is None
            for value in range(2, MAX_COORDINATES + 1) if from_points else range(low, high + 1):
                option: dict[str, Any] = {name: value}
                choose = partial(edits.choose_set, name=hypotheses.id, **option)
                edit = partial(edits.with_dimension, dimension=value) if from_points else choose
                text = f"{_SYMBOLS.get(name, name)} = {value}"
                entry(menu, text, partial(self.store.apply, edit), value == getattr(hypotheses, name))


_SYMBOLS = {"degree": "q"}
