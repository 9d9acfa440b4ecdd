"""Asks how to read a table that can be read in more than one way."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from vcexplorer.core.errors import AmbiguousError, InputError
from vcexplorer.core.points import Points
from vcexplorer.i18n import _
from vcexplorer.model import point_tables
from vcexplorer.model.point_tables import Reading
from vcexplorer.model.tables import Table
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.dialog import CheckedDialog

_PREVIEW = 50
_MOST_COLUMNS = 60


def complain(parent: QWidget, title: str, cause: object) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, _("VC Explorer"), f"{title}\n\n{cause}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


class Spelling(QObject):
    """The choices of how a table is written. Each is None while it is left to be worked out."""

    changed = Signal()  # The separator or the encoding, after which the columns may be others.

    def __init__(self, form: QFormLayout, source: bytes | str) -> None:
        super().__init__(form)
        self.separator, self.decimal, self.encoding, self.summary = (QComboBox() for _box in range(4))
        for name, box, choices in (
            (_("Separator"), self.separator, {_("Comma"): ",", _("Semicolon"): ";", _("Tab"): "\t", _("Spaces"): " "}),
            (_("Decimal mark"), self.decimal, {"1.5": ".", "1,5": ","}),
            (_("Encoding"), self.encoding, {name: name for name in ("UTF-8", "UTF-16", "Big5", "GBK", "cp1252")}),
            (_("A row of totals"), self.summary, {_("Leave it out"): "drop", _("Keep it as an example"): "keep"}),
        ):
            for text, value in {_("Automatic"): None, **choices}.items():
                box.addItem(text, value)
            form.addRow(name, box)
        form.setRowVisible(self.encoding, isinstance(source, bytes))
        for box in (self.separator, self.encoding):
            box.currentIndexChanged.connect(self.changed)


def fill_preview(preview: QTableWidget, table: Table) -> range:
    """Show the first rows, and say which columns are shown."""
    preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    shown = range(min(table.width, _MOST_COLUMNS))
    preview.setRowCount(min(len(table.rows), _PREVIEW))
    preview.setColumnCount(len(shown))
    preview.setHorizontalHeaderLabels([table.name(index) for index in shown])
    preview.setVerticalHeaderLabels([str(line) for line in table.lines[:_PREVIEW]])
    for at, cells in enumerate(table.rows[:_PREVIEW]):
        for index in shown:
            preview.setItem(at, index, QTableWidgetItem(cells[index]))
    preview.resizeColumnsToContents()
    return shown


class ImportDialog(CheckedDialog):
    def __init__(self, parent: QWidget, source: bytes | str, name: str) -> None:
        super().__init__(parent, _("How to read {file}").format(file=name), (700, 700))
        self._source, self._reading = source, Reading()
        self.points: Points | None = None
        self.preview = QTableWidget()
        self.label, self.positive, self.columns = QComboBox(), QComboBox(), QListWidget()
        self.columns.setMaximumHeight(look.px(96))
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
        self.spelling = spelling = Spelling(form, source)
        self.arrange(self.message, (self.preview, 1), form, self.buttons)
        spelling.changed.connect(self._start_over)
        spelling.decimal.currentIndexChanged.connect(lambda: self._answer(decimal=spelling.decimal.currentData()))
        spelling.summary.currentIndexChanged.connect(lambda: self._answer(summary=spelling.summary.currentData()))
        self.label.activated.connect(self._choose_label)
        self.positive.activated.connect(lambda: self._answer(positive=self.positive.currentData()))
        self.skip.toggled.connect(lambda on: self._answer(skip_missing=on))
        self.columns.itemChanged.connect(lambda: self._answer(columns=self._ticked()))
        self._answer()

    def _ticked(self) -> list[int]:
        items = (self.columns.item(index) for index in range(self.columns.count()))
        return [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]

    def _start_over(self) -> None:
        self.preview.setColumnCount(0)
        layout = {"separator": self.spelling.separator.currentData(), "encoding": self.spelling.encoding.currentData()}
        self._answer(label=..., positive=None, columns=None, **layout)

    def _choose_label(self) -> None:
        label = self.label.currentData()
        kept = self._reading.columns and [index for index in self._reading.columns if index != label]
        self._answer(label=label, positive=None, columns=kept or None)

    def _answer(self, **answers: Any) -> None:
        self._reading, self.points = replace(self._reading, **answers), None
        try:
            if not self.preview.columnCount():
                self._show_table(point_tables.table_of(self._source, replace(self._reading, summary="keep")))
            table = point_tables.table_of(self._source, self._reading)
            self._show_roles(table)
            self.points = point_tables.points_of(table, self._reading)
        except InputError as error:
            self.refuse(error)
        else:
            sentence = _("Points: {n}. Coordinates each: {d}. Rows left out: {skipped}.")
            size = len(self.points)
            self.say(sentence.format(n=size, d=self.points.dimension, skipped=len(table.rows) - size), ready=True)

    def _show_table(self, table: Table) -> None:
        shown = fill_preview(self.preview, table)
        self.label.clear()
        self.label.addItem(_("None: every point is ○"), None)
        self.columns.clear()
        for index in shown:
            self.label.addItem(table.name(index), index)
            if table.numeric(index):
                item = QListWidgetItem(table.name(index))
                item.setData(Qt.ItemDataRole.UserRole, index)
                item.setCheckState(Qt.CheckState.Unchecked)
                self.columns.addItem(item)
        for box in (self.label, self.positive):
            box.setPlaceholderText(_("Choose…"))
            box.setCurrentIndex(-1)

    def _show_roles(self, table: Table) -> None:
        """Show what is settled so far. What is not raises, and stays blank."""
        label = point_tables.label_column(table, self._reading)
        self.label.setCurrentIndex(0 if label is None else label + 1)
        self.positive.clear()
        self.positive.setEnabled(label is not None)
        for value in sorted(point_tables.classes(table, label))[:_PREVIEW] if label is not None else ():
            self.positive.addItem(value, value)
        self.positive.setCurrentIndex(self.positive.findData(self._reading.positive))
        chosen = point_tables.coordinate_columns(table, self._reading, label)
        self.columns.blockSignals(True)
        for item in map(self.columns.item, range(self.columns.count())):
            ticked = item.data(Qt.ItemDataRole.UserRole) in chosen
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.columns.blockSignals(False)
        if label is not None:
            circles = point_tables.positive_class(
                point_tables.classes(table, label), table.name(label), self._reading.positive
            )
            self.positive.setCurrentIndex(self.positive.findData(min(circles, default=None)))


def ask_points(parent: QWidget, source: bytes | str, name: str) -> Points | None:
    """The points in a table, after asking what is ambiguous. None if it is bad or the user gives up."""
    try:
        return point_tables.points_of(point_tables.table_of(source, Reading()), Reading())
    except AmbiguousError:
        dialog = ImportDialog(parent, source, name)
        points = dialog.points if dialog.exec() else None
        dialog.deleteLater()
        return points
    except InputError as error:
        complain(parent, _("Cannot read points from {file}.").format(file=name), error)
        return None
