"""Back and Next through the steps of an argument."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from vcexplorer.text.i18n import _
from vcexplorer.ui.widgets.controls import Text, button, row


class Stepper(QWidget):
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._step = 0
        self._steps = 1
        self.back = button(_("Back"), partial(self.move_by, -1), tip=_("The step before (Left)"))
        self.next = button(_("Next"), partial(self.move_by, 1), "primary", _("The next step (Right)"))
        self.place = Text(kind="muted")
        self.setLayout(row(self.place, self.back, self.next))
        for key, by in ((Qt.Key.Key_Left, -1), (Qt.Key.Key_Right, 1)):
            QShortcut(QKeySequence(key), self).activated.connect(partial(self.move_by, by))

    def move_by(self, by: int) -> bool:
        """Whether there was a step to take."""
        if possible := 0 <= self._step + by < self._steps:
            self.stepped.emit(self._step + by)
        return possible

    def present(self, step: int, steps: int) -> None:
        self._step = step
        self._steps = steps
        self.place.say(_("{step} of {steps}").format(step=step + 1, steps=steps))
        self.back.setEnabled(step > 0)
        self.next.setEnabled(step < steps - 1)
