"""A population from two columns of a table."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from vcexplorer.core.decimals import quoted
from vcexplorer.core.errors import InputError, TooLargeError
from vcexplorer.core.labels import class_of
from vcexplorer.core.population import Population
from vcexplorer.core.work import Work, finish
from vcexplorer.i18n import _
from vcexplorer.model.files import read_bytes
from vcexplorer.model.point_tables import data_columns, positive_class
from vcexplorer.model.summaries import Summary
from vcexplorer.model.tables import MISSING, Table, decode, parse_table, plain_number, rows_of

MAX_ROWS = 1_000_000
MAX_MEGABYTES = 200
_MAX_CLASSES = 1000
_SLICE = 2500


@dataclass(frozen=True)
class Columns:
    feature: str | int
    label: str | int
    positive: str | int | None = None
    decimal: str | None = None
    summary: Summary = None


def population_of(
    values: np.ndarray, is_circle: np.ndarray, feature: str, names: tuple[str, str], left_out: int
) -> Work[Population]:
    if is_circle.all() or not is_circle.any():
        raise InputError(_("There is only one class, so there is nothing to tell apart."))
    if values.min() == values.max():
        raise InputError(
            _("{name} is constant, so no threshold can tell the classes apart.").format(name=quoted(feature))
        )
    return replace((yield from Population.counting(values, is_circle, feature, names)), left_out=left_out)


def likely_columns(head: Table, among: Sequence[int]) -> tuple[int, int]:
    """A first offer: for the feature the most varied numbers that are no index, and for the label the least varied."""
    variety = {column: len(set(head.cells(column))) for column in among}
    numeric = {column for column in data_columns(head) if column in variety and head.numeric(column)}
    feature = max(among, key=lambda column: (column in numeric, variety[column]))
    return feature, min(among, key=lambda column: (column == feature, variety[column] < 2, max(variety[column], 3)))


def _value(cell: str, decimal: str) -> float:
    """NaN for a gap."""
    if cell.casefold() in MISSING:
        return math.nan
    if (plain := plain_number(cell, decimal)) is None or not abs(value := float(plain.replace("−", "-"))) <= 1e100:
        raise InputError(_("{text} is not a number.").format(text=quoted(cell)))
    return value


def reading(text: str, head: Table, columns: Columns) -> Work[Population]:
    """Read all the rows of a table whose first ones are `head`."""
    feature, label = head.find(columns.feature), head.find(columns.label)
    if feature == label:
        raise InputError(_("The feature and the label must be different columns."))
    if not head.numeric(feature) and set(map(str.casefold, head.cells(feature))) - MISSING:
        raise InputError(
            _("{name} is a column of words, but the feature must be a number.").format(name=quoted(head.name(feature)))
        )
    decimal = columns.decimal or head.decimal_mark([feature])
    values, codes, spellings = array("d"), array("i"), dict[str, int]()
    rows, lines = rows_of(text, head, columns.summary), max(text.count("\n"), text.count("\r"), 1)
    while some := list(islice(rows, _SLICE)):
        for line, row in some:
            cell = row[feature]
            try:
                # Most cells are plain digits, and the general way is ten times slower.
                plain = (
                    decimal == "."
                    and len(cell) < 50
                    and cell.isascii()
                    and cell.lstrip("-").replace(".", "", 1).isdigit()
                )
                values.append(float(cell) if plain and cell.count("-") < 2 else _value(cell, decimal))
            except InputError as error:
                raise InputError(_("Line {line}: {cause}").format(line=line, cause=error)) from None
            codes.append(spellings.setdefault(row[label], len(spellings)))
        if len(values) > MAX_ROWS:
            raise TooLargeError(_("A population has at most {limit:,} rows.").format(limit=MAX_ROWS))
        if len(spellings) > _MAX_CLASSES:
            raise InputError(
                _("{name} has too many different values to be a label.").format(name=quoted(head.name(label)))
            )
        yield some[-1][0] / lines

    classes = [class_of(spelling) for spelling in spellings]
    shown = {
        kind: spelling
        for kind, spelling in zip(reversed(classes), reversed(spellings), strict=True)
        if kind not in MISSING
    }
    if len(shown) < 2:
        raise InputError(_("There is only one class, so there is nothing to tell apart."))
    circles = positive_class(set(shown), head.name(label), columns.positive)
    others = [spelling for kind, spelling in shown.items() if kind not in circles]
    name = shown[min(circles)] if circles else ""
    names = name, others[0] if len(others) == 1 else _("not {name}").format(name=name)
    x, code = np.frombuffer(values), np.frombuffer(codes, np.intc)
    kept = ~np.isnan(x) & np.array([kind in shown for kind in classes])[code]
    is_circle = np.array([kind in circles for kind in classes])[code]
    x, is_circle = x[kept], is_circle[kept]
    yield 1.0
    return (yield from population_of(x, is_circle, head.name(feature), names, len(kept) - len(x)))


def read_population(
    path: str | PathLike[str], feature: str | int, label: str | int, positive: str | int | None = None, **options: Any
) -> Population:
    """Rows with a missing value are counted in `left_out`. Options: encoding, separator, decimal and summary."""
    for option in options.keys() - {"encoding", "separator", "decimal", "summary"}:
        raise InputError(_("{name} has no option {option}.").format(name="read_population", option=quoted(option)))
    text = decode(read_bytes(Path(path), MAX_MEGABYTES), options.get("encoding"))
    head = parse_table(text, options.get("separator"), whole=False)
    return finish(
        reading(text, head, Columns(feature, label, positive, options.get("decimal"), options.get("summary")))
    )
