"""The shatter test, played one labeling at a time."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from vcexplorer.core.dichotomies import Dichotomies, labeling_at, number_of
from vcexplorer.core.text import count
from vcexplorer.i18n import _
from vcexplorer.model.edits import relabel
from vcexplorer.model.scene import Scene
from vcexplorer.ui.panes.shatter.tally import meaning
from vcexplorer.ui.store import Store
from vcexplorer.ui.widgets.controls import Text, button, column, row
from vcexplorer.ui.widgets.painted import Line
from vcexplorer.ui.widgets.sliders import Slider


class Player(QFrame):
    """A whole run is one step of undo. Any other change to the points, labels or set ends it."""

    changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.store = store
        self.number: int | None = None  # Of the labeling on show.
        self.failed = False
        self._subject: object = None
        self._found: Dichotomies | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(partial(self._step, 1))
        self.status, self.lesson = Line(15, "ink", bold=True), Line(13)
        self.back = button(_("Back"), partial(self._step_by_hand, -1), "small")
        self.play = button(_("Pause"), self._toggle, "small")
        self.forward = button(_("Step"), partial(self._step_by_hand, 1), "small")
        self.skip = button(_("To the end"), self._skip, "small", _("Jump to where the test ends"))
        self.speed = Slider()
        self.speed.setRange(0, 100)
        self.speed.setValue(25)
        self.speed.setAccessibleName(_("Speed"))
        self.speed.valueChanged.connect(self._pace)
        close = button("✕", self.stop, "small", _("Close the test"))
        controls = row(
            self.back,
            self.play,
            self.forward,
            self.skip,
            Text(_("Speed"), "muted"),
            (self.speed, 1),
            spacing=5,
        )
        layout = column(row((self.status, 1), close), self.lesson, controls, spacing=4)
        layout.setContentsMargins(14, 8, 10, 10)
        self.setLayout(layout)
        self.hide()

    @property
    def interval(self) -> int:
        """Milliseconds a labeling: from two seconds down to a frame."""
        return int(2000 * (16 / 2000) ** (self.speed.value() / 100))

    @property
    def _total(self) -> int:
        return 1 << len(self.store.scene.points)

    @property
    def ended(self) -> bool:
        return self.failed or self.number == self._total - 1

    def start(self) -> None:
        scene = self.store.scene
        self._subject = (scene.points, scene.set)
        self._timer.start(self.interval)
        self.show()
        self._go(0)

    def stop(self) -> None:
        self._close()
        self.changed.emit()

    def _close(self) -> None:
        self._timer.stop()
        self.number = None
        self.hide()

    def hideEvent(self, _event: object) -> None:
        self._timer.stop()

    def _go(self, number: int) -> None:
        self.number = number
        before = self.store.scene
        self.store.apply(partial(relabel, labels=labeling_at(number, len(before.points))), self._subject)
        if self.store.scene == before:
            self.changed.emit()

    def _step(self, by: int) -> None:
        if self.number is not None:
            self._go(min(max(self.number + by, 0), self._total - 1))

    def _step_by_hand(self, by: int) -> None:
        self._timer.stop()
        self._step(by)

    def _toggle(self) -> None:
        if self.ended:
            self.start()
            return
        if self._timer.isActive():
            self._timer.stop()
        else:
            self._timer.start(self.interval)
        self.changed.emit()

    def _pace(self) -> None:
        self._timer.setInterval(self.interval)

    def _skip(self) -> None:
        if (found := self._found) is not None:
            self._go(self._total - 1 if found.shattered else number_of(found.impossible(0)))

    def follow(self, scene: Scene) -> None:
        if self.number is not None:
            expected = labeling_at(self.number, len(scene.points))
            if (scene.points, scene.set) != self._subject or scene.labels != expected:
                self._close()

    def present(self, scene: Scene, realized: bool, found: Dichotomies | None) -> None:
        if self.number is None:
            return
        self.failed, self._found = not realized, found
        if self.ended:
            self._timer.stop()
        if self.failed:
            status = _("Stopped: labeling {number} of {total} is impossible")
        elif self.ended:
            status = _("Shattered: every labeling is realized, {total} of {total}")
        else:
            status = _("Labeling {number} of {total} is realized")
        self.status.role = "proof" if self.failed else "accent" if self.ended else "ink"
        self.status.setText(status.format(number=count(self.number + 1), total=count(self._total)))
        lesson = meaning(scene.hypotheses, len(scene.points), realized)
        self.lesson.setText(lesson if self.ended else _("To shatter the points, every labeling needs a hypothesis."))
        self.play.setText(_("Again") if self.ended else _("Pause") if self._timer.isActive() else _("Play"))
        self.back.setEnabled(self.number > 0)
        self.forward.setEnabled(not self.ended)
        self.skip.setEnabled(not self.ended and found is not None)
