"""Asks how to read a table that can be read in more than one way."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QWidget,
)

from vcexplorer.io.tables.columns import Reading, classes, coordinate_columns, label_column, positive_class
from vcexplorer.io.tables.parsing import text_of
from vcexplorer.io.tables.points import PointTable, point_table, points_of, table_of
from vcexplorer.io.tables.table import Table
from vcexplorer.text.errors import AmbiguousError, InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.dialogs.checked_dialog import CheckedDialog
from vcexplorer.ui.dialogs.table_preview import PREVIEW_ROWS, LayoutChoices, preview_table, shown_columns
from vcexplorer.ui.drawing.theme import style


class ImportDialog(CheckedDialog):
    def __init__(self, parent: QWidget, source: bytes | str, name: str, reading: Reading) -> None:
        super().__init__(parent, _("How to read {file}").format(file=name), (700, 740))
        self._source = source
        self._reading = reading
        self.read: PointTable | None = None
        self.preview = QTableWidget()
        self.label = QComboBox()
        self.positive = QComboBox()
        self.columns = QListWidget()
        self.columns.setMaximumHeight(style.px(96))
        self.skip = QCheckBox(_("Leave out rows with a missing value"))
        self.message.setProperty("kind", "heading")
        form = QFormLayout()
        for text, field in {
            _("Label column"): self.label,
            _("○ is"): self.positive,
            _("Coordinates"): self.columns,
            "": self.skip,
        }.items():
            form.addRow(text, field)
        self.spelling = LayoutChoices(form, source)
        self.arrange(self.message, (self.preview, 1), form, self.buttons)
        self.spelling.changed.connect(self._start_over)
        self.spelling.refined.connect(self._answer)
        self.label.activated.connect(self._choose_label)
        self.positive.activated.connect(lambda: self._answer(positive=self.positive.currentData()))
        self.skip.toggled.connect(lambda on: self._answer(skip_missing=on))
        self.columns.itemChanged.connect(lambda: self._answer(columns=self._ticked()))
        self._answer(afresh=True)

    def _ticked(self) -> list[int]:
        items = (self.columns.item(index) for index in range(self.columns.count()))
        return [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]

    def _start_over(self) -> None:
        self._answer(afresh=True, label=..., positive=None, columns=None)

    def _choose_label(self) -> None:
        label = self.label.currentData()
        kept = self._reading.columns and [index for index in self._ticked() if index != label]
        self._answer(label=label, positive=None, columns=kept or None)

    def _answer(self, *, afresh: bool = False, **answers: Any) -> None:
        self._reading = self.spelling.applied_to(replace(self._reading, **answers))
        self.read = None
        try:
            if afresh:
                self._show_table()
            table = table_of(self._source, self._reading)
            self._show_roles(table)
            self.read = points_of(table, self._reading)
        except InputError as error:
            self.refuse(error)
        else:
            self.say(self.read.account, ready=True)

    def _show_table(self) -> None:
        for choices in (self.label, self.positive, self.columns):
            choices.clear()
        table = preview_table(self.preview, text_of(self._source, self._reading), self._reading)
        self.label.addItem(_("None: every point is ○"), None)
        for index in shown_columns(table):
            self.label.addItem(table.name(index), index)
            if table.is_numeric(index):
                item = QListWidgetItem(table.name(index))
                item.setData(Qt.ItemDataRole.UserRole, index)
                item.setCheckState(Qt.CheckState.Unchecked)
                self.columns.addItem(item)
        for box in (self.label, self.positive):
            box.setPlaceholderText(_("Choose…"))
            box.setCurrentIndex(-1)

    def _show_roles(self, table: Table) -> None:
        """Show what is settled so far. What is not raises, and stays blank."""
        label = label_column(table, self._reading)
        self.label.setCurrentIndex(0 if label is None else label + 1)
        self.positive.clear()
        self.positive.setEnabled(label is not None)
        for value in sorted(classes(table, label))[:PREVIEW_ROWS] if label is not None else ():
            self.positive.addItem(value, value)
        self.positive.setCurrentIndex(self.positive.findData(self._reading.positive))
        chosen = coordinate_columns(table, self._reading, label)
        self.columns.blockSignals(True)
        for item in map(self.columns.item, range(self.columns.count())):
            ticked = item.data(Qt.ItemDataRole.UserRole) in chosen
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.columns.blockSignals(False)
        if label is not None:
            circles = positive_class(classes(table, label), table.name(label), self._reading.positive)
            self.positive.setCurrentIndex(self.positive.findData(min(circles, default=None)))


def ask_points(parent: QWidget, source: bytes | str, name: str, reading: Reading) -> PointTable | None:
    """The points in a table, after asking what is ambiguous. None if the user gives up.

    Raises `InputError` if no answer would make it readable.
    """
    try:
        return point_table(source, reading)
    except AmbiguousError:
        dialog = ImportDialog(parent, source, name, reading)
        read = dialog.read if dialog.exec() else None
        dialog.deleteLater()
        return read
