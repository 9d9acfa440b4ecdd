"""Asks how to read a table that can be read in more than one way."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from vcexplorer.core.errors import AmbiguousError, InputError
from vcexplorer.i18n import _
from vcexplorer.io.tables.columns import Reading, classes, coordinate_columns, label_column, positive_class
from vcexplorer.io.tables.delimited import lines_of
from vcexplorer.io.tables.parsing import parse_table, text_of
from vcexplorer.io.tables.points import PointTable, point_table, points_of, table_of
from vcexplorer.io.tables.table import Layout, Table
from vcexplorer.io.tables.total_rows import NumberedRow
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.dialog import CheckedDialog

_PREVIEW = 50
_MOST_COLUMNS = 60
_LONGEST_LINE = 300
_LAST_LINE = 9999


class LayoutChoices(QObject):
    """The choices of how a table is written. Each is None while it is left to be worked out."""

    changed = Signal()  # One after which the columns may be others.
    refined = Signal()  # One that leaves the columns as they are.

    def __init__(self, form: QFormLayout, source: bytes | str) -> None:
        super().__init__(form)
        self.separator = self._menu({_("Comma"): ",", _("Semicolon"): ";", _("Tab"): "\t", _("Spaces"): " "})
        self.decimal = self._menu({"1.5": ".", "1,5": ","})
        self.encoding = self._menu({name: name for name in ("UTF-8", "UTF-16", "Big5", "GBK", "cp1252")})
        self.summary = self._menu({_("Leave it out"): "drop", _("Keep it as an example"): "keep"})
        self.header = QSpinBox(maximum=_LAST_LINE)
        self.start = QSpinBox(maximum=_LAST_LINE)
        form.addRow(_("Names are on line"), self.header)
        form.addRow(_("Examples start on line"), self.start)
        form.addRow(_("Separator"), self.separator)
        form.addRow(_("Decimal mark"), self.decimal)
        form.addRow(_("Encoding"), self.encoding)
        form.addRow(_("A row of totals"), self.summary)
        form.setRowVisible(self.encoding, isinstance(source, bytes))
        for line in (self.header, self.start):
            line.setSpecialValueText(_("Automatic"))
            line.valueChanged.connect(self.changed)
        for box in (self.separator, self.encoding):
            box.currentIndexChanged.connect(self.changed)
        for box in (self.decimal, self.summary):
            box.currentIndexChanged.connect(self.refined)

    @staticmethod
    def _menu(choices: Mapping[str, str]) -> QComboBox:
        box = QComboBox()
        for text, value in {_("Automatic"): None, **choices}.items():
            box.addItem(text, value)
        return box

    def applied_to(self, reading: Reading) -> Reading:
        return replace(
            reading,
            separator=self.separator.currentData(),
            decimal=self.decimal.currentData(),
            encoding=self.encoding.currentData(),
            summary=self.summary.currentData(),
            header=self.header.value() or None,
            start=self.start.value() or None,
        )


def _fill(preview: QTableWidget, names: list[str], rows: list[NumberedRow]) -> None:
    preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    preview.setRowCount(len(rows))
    preview.setColumnCount(len(names))
    preview.setHorizontalHeaderLabels(names)
    preview.setVerticalHeaderLabels([str(line) for line, _cells in rows])
    for at, (_line, cells) in enumerate(rows):
        for column, cell in enumerate(cells[: len(names)]):
            preview.setItem(at, column, QTableWidgetItem(cell))
    preview.resizeColumnsToContents()


def preview_table(preview: QTableWidget, text: str, layout: Layout) -> Table:
    """Show the table's first rows. If its layout is in doubt, show its first lines as they are, and raise."""
    try:
        table = parse_table(text, layout)
    except InputError:
        lines = enumerate(islice(lines_of(text, comments=True), _PREVIEW), 1)
        _fill(preview, [_("As written")], [(number, [line.rstrip()[:_LONGEST_LINE]]) for number, line in lines])
        raise
    _fill(preview, [table.name(column) for column in shown_columns(table)], table.head[:_PREVIEW])
    return table


def shown_columns(table: Table) -> range:
    return range(min(table.width, _MOST_COLUMNS))


class ImportDialog(CheckedDialog):
    def __init__(self, parent: QWidget, source: bytes | str, name: str, reading: Reading) -> None:
        super().__init__(parent, _("How to read {file}").format(file=name), (700, 740))
        self._source, self._reading = source, reading
        self.read: PointTable | None = None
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
        for value in sorted(classes(table, label))[:_PREVIEW] if label is not None else ():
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
