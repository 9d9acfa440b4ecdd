"""What a cell, or a column of cells, holds."""

import re
from collections.abc import Iterable

from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import AmbiguousError, InputError
from vcexplorer.text.i18n import _
from vcexplorer.text.number_parsing import is_number, plain_number

MISSING = frozenset(["", "na", "n/a", "nan", "null", "none", "?", "#n/a"])
LABEL_NAMES = frozenset(["label", "labels", "class", "target", "sign", "標籤", "标签", "類別", "类别"])
INDEX_NAMES = frozenset(
    ["", "#", "unnamed: 0", "index", "id", "no", "no.", "row", "point", "name", "編號", "编号", "序号"]
)
NOTE_NAMES = frozenset(["note", "notes", "comment", "comments", "remark", "remarks", "備註", "备注"])

_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")
_GROUPED_BY_DOTS = re.compile(r"[+\-−]?[1-9]\d{0,2}(\.\d{3})+")


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def is_figure(cell: str) -> bool:
    """Whether it is meant as a number, even if it cannot be read as one: 1/3, $5 and 2024-01-02 are, but #7 is not."""
    return bool(_DIGIT.search(cell)) and not cell.startswith("#") and (not _LETTER.search(cell) or is_number(cell))


def is_word(cell: str) -> bool:
    """A name or a class. A spreadsheet's #DIV/0! is neither."""
    return bool(_LETTER.search(cell)) and not (is_missing(cell) or is_number(cell) or cell.startswith("#"))


def are_figures(cells: Iterable[str]) -> bool:
    """Whether a column is meant to hold numbers, typing mistakes and gaps aside."""
    present = [is_figure(cell) for cell in cells if not is_missing(cell)]
    return any(present) and 2 * sum(present) >= len(present)


def _could_be_thousands(cells: list[str], separator: str) -> bool:
    """Whether the dots could be those of 1.200 for twelve hundred.

    A program that writes 1.200 for 1.2 writes 900.000 too, and a table with semicolons comes from where dots group.
    """
    dotted = [cell for cell in cells if "." in cell]
    if separator == "," or not dotted or not all(map(_GROUPED_BY_DOTS.fullmatch, dotted)):
        return False
    return separator == ";" or (len(dotted) < len(cells) and any(cell.endswith("0") for cell in dotted))


def decimal_mark(cells: Iterable[str], separator: str) -> str | None:
    """Whether these cells write 1.5 or 1,5; or None if none of them has a point or a comma."""
    numbers = [cell for cell in cells if is_number(cell)]
    marked = [cell for cell in numbers if "." in cell or "," in cell]
    if not marked:
        return None
    needs_comma = next((cell for cell in marked if not plain_number(cell, ".")), None)
    needs_point = next((cell for cell in marked if not plain_number(cell, ",")), None)
    if needs_comma and needs_point:
        message = _("The table mixes decimal marks, as in {comma} and {point}.")
        raise InputError(message.format(comma=quoted(needs_comma), point=quoted(needs_point)))
    if needs_comma or needs_point:
        return "," if needs_comma else "."
    with_comma = next((cell for cell in marked if "," in cell), None)
    if with_comma and separator == ";":
        return ","
    if with_comma or _could_be_thousands(numbers, separator):
        message = _("The mark in {text} could stand for decimals or thousands. Choose the decimal mark (decimal=).")
        raise AmbiguousError(message.format(text=quoted(with_comma or marked[0])))
    return "."


def number_text(cell: str, decimal: str) -> str:
    """The cell as a plain number. One that would be a number only under the other decimal mark is refused too."""
    plain = plain_number(cell, decimal)
    if plain is not None:
        return plain
    if re.fullmatch(r"[+\-−]?\d+\s*/\s*\d+", cell):
        raise InputError(_("{text} is a fraction or a date. Write it as a decimal.").format(text=quoted(cell)))
    raise InputError(_("{text} is not a number.").format(text=quoted(cell)))


def on_line(line: int, error: InputError) -> InputError:
    return InputError(_("Line {line}: {cause}").format(line=line, cause=error))
