"""The table of exact integers."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QSizePolicy, QTableView

from vcexplorer.text.i18n import _, in_notation
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.guard import Guarded
from vcexplorer.ui.panes.growth.charts import Series
from vcexplorer.ui.state.cover import shown

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class _Values(QAbstractTableModel):
    names: Sequence[str] = ()
    roles: Sequence[str] = ()
    cells: Sequence[Sequence[str]] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return self.names[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            text = self.cells[index.row()][index.column()]
            return shown(self, text, "?") if index.column() else text
        if role == Role.ForegroundRole:
            return style.color(self.roles[index.column()])
        return self.headerData(0, Qt.Orientation.Vertical, role)


class ValueTable(Guarded, QTableView):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Exact values"))
        self.values = _Values(self)
        self.setModel(self.values)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.clicked.connect(lambda index: self.chosen.emit(index.row() + 1))
        self.activated.connect(lambda index: self.chosen.emit(index.row() + 1))

    def present(self, series: Sequence[Series], last: int, n: int | None, best: Mapping[int, int]) -> None:
        """Where the first series is not known, what a search has found stands in as a lower bound."""

        def cell(column: int, size: int) -> str:
            value = series[column].value(size)
            if value is not None:
                return f"{value:,}"
            return f"≥ {best[size]:,}" if column == 0 and size in best else "—"

        names = [in_notation("N"), *(each.name.replace("_H", "") for each in series)]
        cells = [[str(size), *(cell(column, size) for column in range(len(series)))] for size in range(1, last + 1)]
        if (names, cells) != (self.values.names, self.values.cells):
            self.values.beginResetModel()
            self.values.names = names
            self.values.cells = cells
            self.values.roles = ["muted", *(each.role for each in series)]
            self.values.endResetModel()
        self._fit_columns()
        if n is None:
            self.clearSelection()
        elif [index.row() for index in self.selectionModel().selectedRows()] != [n - 1]:
            self.selectRow(n - 1)
            self._show_chosen()

    def _fit_columns(self) -> None:
        """Every digit shows. Spare room is shared out."""
        columns = zip(self.values.names, *self.values.cells, strict=True)
        needs = [self.fontMetrics().horizontalAdvance(max(texts, key=len)) + style.px(15) for texts in columns]
        spare = max(0, self.viewport().width() - sum(needs)) // max(len(needs), 1)
        self.verticalHeader().setDefaultSectionSize(style.px(26 + style.swell / 2))
        for column, need in enumerate(needs):
            self.setColumnWidth(column, need + spare)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.updateGeometries()  # After a reset the scroll bar still has the old range.
        for index in self.selectionModel().selectedRows():
            self.scrollTo(index)
