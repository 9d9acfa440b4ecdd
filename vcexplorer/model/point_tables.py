"""Which columns of a table are coordinates, and which is the label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from pathlib import Path
from types import EllipsisType
from typing import Any

from vcexplorer.core.decimals import number, quoted, spell
from vcexplorer.core.errors import AmbiguousError, InputError, TooLargeError
from vcexplorer.core.labels import class_of, label_of
from vcexplorer.core.points import MAX_COORDINATES, MAX_POINTS, Points
from vcexplorer.core.text import MARKS, listed
from vcexplorer.i18n import _
from vcexplorer.model.files import read_bytes
from vcexplorer.model.summaries import Summary
from vcexplorer.model.tables import MISSING, Table, decode, parse_table, plain_number

MAX_MEGABYTES = 2
_LABEL_NAMES = {"label", "labels", "class", "target", "sign", "標籤", "标签", "類別", "类别"}
_INDEX_NAMES = {"", "unnamed: 0", "index", "id", "no", "no.", "row", "point", "name", "編號", "编号", "序号"}


@dataclass(frozen=True)
class Reading:
    """The answers to what a table may leave open. By default each is worked out from the table."""

    label: str | int | EllipsisType | None = ...
    positive: str | int | None = None
    columns: Sequence[str | int] | None = None
    skip_missing: bool = False
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    summary: Summary = None


def classes(table: Table, column: int) -> set[str]:
    return {class_of(cell) for cell in set(table.cells(column))} - MISSING


def _title(table: Table, column: int) -> str:
    return table.header[column].casefold() if table.header else ""


def data_columns(table: Table) -> list[int]:
    """All but empty columns and a leading one that only numbers or names the rows."""
    columns = [column for column in range(table.width) if classes(table, column)]
    if len(columns) > 1 and len(classes(table, first := columns[0])) == len(table.rows):
        named_index = table.header is not None and _title(table, first) in _INDEX_NAMES
        if named_index or (not table.numeric(first) and len(table.rows) > 2):
            return columns[1:]
    return columns


def _guess_label(table: Table, columns: list[int]) -> int | None:
    for column in columns:
        if _title(table, column) in _LABEL_NAMES:
            return column
    words = [column for column in columns if not table.numeric(column)]
    if len(words) > 1:
        message = _("The label could be any of {columns}. Choose the label column, or none (label=).")
        raise AmbiguousError(message.format(columns=listed([table.name(column) for column in words[:8]])))
    if words or len(columns) < 3:
        return words[0] if words else None
    *others, last = columns
    title, values = _title(table, last), classes(table, last)
    if re.fullmatch(r"z|x_?\d", title) or not (values <= {"1", "-1"} or values <= {"0", "1"}):
        return None
    # The courses call the coordinates x1, x2, … and the label y.
    if title == "y" or ("0" not in values and not all(classes(table, c) <= {"1", "-1"} for c in others)):
        return last
    message = _("The last column could be a label or a coordinate. Choose the label column, or none (label=).")
    raise AmbiguousError(message)


def _guess_coordinates(table: Table, columns: list[int]) -> list[int]:
    numeric = [column for column in columns if table.numeric(column)]
    titles = {_title(table, column) for column in numeric}
    if titles in ({"x", "y"}, {"x", "y", "z"}):
        return sorted(numeric, key=lambda column: _title(table, column))
    if len(numeric) > MAX_COORDINATES or titles > {"x", "y"}:
        message = _("The coordinates could be any of {columns}. Choose up to {limit} (columns=).")
        names = listed([table.name(column) for column in numeric[:12]])
        raise AmbiguousError(message.format(columns=names, limit=MAX_COORDINATES))
    return numeric


def positive_class(found: set[str], name: str, positive: str | int | None) -> set[str]:
    """The values of the label column that mean ○."""
    words = {"column": name, "values": listed([quoted(value) for value in sorted(found)[:8]])}
    if positive is not None:
        if class_of(positive) not in found:
            message = _("No row has the label {text}: {column} holds {values}.")
            raise InputError(message.format(text=quoted(positive), **words))
        return {class_of(positive)}
    if not all(map(label_of, found)) or {"0", "-1"} <= found:
        raise AmbiguousError(_("The labels are {values}. Choose which is ○ (positive=).").format(**words))
    return {value for value in found if label_of(value) == "+"}


def _asked_columns(table: Table, reading: Reading) -> list[int] | None:
    asked = [reading.columns] if isinstance(reading.columns, str | int) else reading.columns
    return None if asked is None else [table.find(column) for column in asked]


def label_column(table: Table, reading: Reading) -> int | None:
    if reading.label is ...:
        asked, columns = _asked_columns(table, reading), data_columns(table)
        if asked is not None and set(columns) <= set(asked):
            return None
        label = _guess_label(table, columns)
        return None if label in (asked or []) else label
    if reading.label is None or reading.label is False:
        return None
    return table.find(-1 if reading.label is True else reading.label)


def coordinate_columns(table: Table, reading: Reading, label: int | None) -> list[int]:
    chosen = _asked_columns(table, reading)
    if chosen is None:
        chosen = _guess_coordinates(table, [column for column in data_columns(table) if column != label])
    if not 1 <= len(chosen) <= MAX_COORDINATES:
        raise InputError(_("Points need from 1 to {limit} columns of numbers.").format(limit=MAX_COORDINATES))
    return chosen


def points_of(table: Table, reading: Reading) -> Points:
    if len(table.rows) > MAX_POINTS and not reading.skip_missing:
        message = _("The table has {rows:,} rows; there can be at most {limit} points.")
        raise TooLargeError(message.format(rows=len(table.rows), limit=MAX_POINTS))
    if reading.decimal not in (None, ".", ","):
        raise InputError(_("The decimal mark is “.” or “,”."))
    label = label_column(table, reading)
    columns = coordinate_columns(table, reading, label)
    decimal = reading.decimal or table.decimal_mark(columns)
    needed = columns if label is None else [*columns, label]
    rows, labels = [], []
    for line, row in zip(table.lines, table.rows, strict=True):
        gap = next((column for column in needed if row[column].casefold() in MISSING), None)
        if gap is not None:
            if reading.skip_missing:
                continue
            message = _("Line {line} has no value for {column}. Fill it in, or leave such rows out (skip_missing=).")
            raise AmbiguousError(message.format(line=line, column=table.name(gap)))
        try:
            # Text that is no number under this decimal mark must fail, even if it would pass under the other.
            texts = [plain_number(row[column], decimal) for column in columns]
            if None in texts:
                raise InputError(_("{text} is not a number.").format(text=quoted(row[columns[texts.index(None)]])))
            rows.append([number(text) for text in texts])
        except InputError as error:
            raise InputError(_("Line {line}: {cause}").format(line=line, cause=error)) from None
        labels.append("" if label is None else class_of(row[label]))
    axes = [table.name(column) for column in columns] if table.header else []
    if label is None:
        return Points(rows, None, axes)
    circles = positive_class(classes(table, label), table.name(label), reading.positive)
    return Points(rows, "".join("+" if value in circles else "-" for value in labels), axes)


def table_of(source: bytes | str, reading: Reading) -> Table:
    """The table in a file's bytes, or in pasted text."""
    if len(source) > MAX_MEGABYTES * 10**6:
        raise TooLargeError(_("The text is larger than the limit of {limit} MB.").format(limit=MAX_MEGABYTES))
    return parse_table(
        source if isinstance(source, str) else decode(source, reading.encoding), reading.separator, reading.summary
    )


def read_points(path: str | PathLike[str], **options: Any) -> Points:
    """Points from a CSV, TSV or whitespace table. The options are the fields of `Reading`."""
    reading = Reading(**options)
    return points_of(table_of(read_bytes(Path(path), MAX_MEGABYTES), reading), reading)


def as_text(points: Points, labels: str) -> str:
    """A table that `read_points` and spreadsheets both read."""
    rows = (f"{chr(9).join(map(spell, row))}\t{MARKS[label]}\n" for row, label in zip(points, labels, strict=True))
    return "".join(rows)


def typed_number(text: str) -> Decimal:
    """One cell typed by hand, where "1,5" is one and a half and "1,500" could be either."""
    readings = {plain_number(text, mark) for mark in ".,"} - {None} if "," in text else {text}
    if len(readings) > 1:
        message = _("The comma in {text} could mark decimals or thousands. Use a point, or no comma.")
        raise InputError(message.format(text=quoted(text)))
    return number(readings.pop() if readings else text)


def typed_label(text: str) -> str:
    if (label := label_of(text)) is None:
        raise InputError(_("A label is o or x, + or -, 1 or -1; not {text}.").format(text=quoted(text)))
    return label
