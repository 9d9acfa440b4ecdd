"""Weka's ARFF: declared attributes, and then rows with commas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from vcexplorer.io.tables.cells import on_line
from vcexplorer.io.tables.delimited import lines_of, padded, split_rows
from vcexplorer.io.tables.table import NoNumbersError, Table
from vcexplorer.io.tables.total_rows import NumberedRow
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

_START = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*+@(?:relation|attribute)\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
_QUOTES = " \t'\""


@dataclass(frozen=True)
class _Attribute:
    name: str
    values: list[str]  # Its classes, or none if it is a number or text.


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def _declarations(text: str) -> tuple[list[_Attribute], int]:
    """The attributes, and the line of @data."""
    attributes: list[_Attribute] = []
    for number, line in enumerate(lines_of(text), 1):
        if line.strip().casefold().startswith("@data") and attributes:
            return attributes, number
        if match := _ATTRIBUTE.match(line):
            name, kind = match.groups()
            values = kind.strip().strip("{}").split(",") if kind.startswith("{") else []
            attributes.append(_Attribute(name.strip(_QUOTES), [value.strip(_QUOTES) for value in values]))
    raise NoNumbersError


def _expanded(line: int, cells: list[str], attributes: list[_Attribute]) -> list[str]:
    """A sparse row, such as {1 2.5, 3 yes}, in full. What it leaves out is 0, or the first class."""
    full = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    for entry in filter(None, (cell.strip("{} ") for cell in cells)):
        index, _space, value = entry.partition(" ")
        if not re.fullmatch(r"[0-9]{1,9}", index) or int(index) >= len(full):
            raise on_line(line, InputError(_("{text} names no attribute.").format(text=quoted(entry))))
        full[int(index)] = value
    return full


def arff_table(text: str) -> Table:
    attributes, data_line = _declarations(text)
    first_row = next((line for line in islice(lines_of(text), data_line, None) if line.strip()), "")
    separator = "," if "," in first_row or "{" in first_row else " "

    def rows() -> Iterator[NumberedRow]:
        for line, cells in split_rows(text, separator, quote="'", after=data_line):
            if cells[0].startswith("%"):
                continue
            full = _expanded(line, cells, attributes) if cells[0].startswith("{") else cells
            yield line, [cell.strip(_QUOTES) for cell in full]

    label = len(attributes) - 1 if attributes[-1].values else None
    return Table([each.name for each in attributes], lambda: padded(rows(), len(attributes)), label=label)
