"""Text with a separator between its cells, split into rows. Comments and blank lines go no further."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from vcexplorer.io.tables.table import SAMPLE_ROWS
from vcexplorer.io.tables.total_rows import NumberedRow
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.text.number_parsing import is_number

_PIECE = 100_000  # Characters at a time: a copy of a large table would hold up the window.
_SAMPLE_CHARACTERS = 20_000
_COMMENT = re.compile(
    r"""^[ ]*(?:
        (?:\#++|%++)(?=[ ]|$)(?!(?<=%).*[,;\t]\d)  # But "% fat,3" is a row, and "#7" may be one.
        | //
        | ```  # A fence of Markdown.
    ).*
    | (?<=\d)[ ]++\#[ ].*  # After the last number of a row.
    | ^[ |:+]*+[-=]{2}[-=| :+]*+$  # A rule of Markdown.
    """,
    re.MULTILINE | re.VERBOSE,
)
_COMMENT_SIGNS = ("#", "%", "//", "```", "--", "==")


def lines_of(text: str, *, comments: bool = False) -> Iterator[str]:
    """Unless `comments` are wanted, each is left as a blank line, so that lines keep their numbers."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        piece = io.StringIO(text[start:end].replace("，", ","), newline=None).read()
        if not comments and any(sign in piece for sign in _COMMENT_SIGNS):
            piece = _COMMENT.sub("", piece)
        yield from io.StringIO(piece)
        start = end


def _holds_rows(cells: list[str], separator: str) -> bool:
    """Whether a quoted cell has run on over what were meant as further rows."""
    later_lines = (line for cell in cells for line in cell.split("\n")[1:])
    return any(is_number(part.strip()) for line in later_lines for part in line.split(separator))


def split_rows(text: str, separator: str, quote: str = '"', after: int = 0) -> Iterator[NumberedRow]:
    """Each row past line `after` that has something in it, with the line on which it starts, less trailing blanks."""
    lines: Iterable[str] = islice(lines_of(text), after, None)
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    line = after + 1
    try:
        for cells in reader:
            if after + reader.line_num > line and _holds_rows(cells, separator):
                raise csv.Error
            row = list(map(str.strip, cells))
            while row and not row[-1]:
                row.pop()
            if row:
                yield line, row
            line = after + reader.line_num + 1
    except csv.Error:
        message = _("Line {line} cannot be read: a quotation mark is not closed, or a cell is far too long.")
        raise InputError(message.format(line=line)) from None


def padded(rows: Iterable[NumberedRow], width: int) -> Iterator[NumberedRow]:
    for line, cells in rows:
        if len(cells) > width:
            message = _("Line {line} has {found} cells, but the table has {width} columns.")
            raise InputError(message.format(line=line, found=len(cells), width=width))
        cells += [""] * (width - len(cells))
        yield line, cells


def _spaced_then_tabbed(lines: list[str]) -> bool:
    """The courses' .dat files have spaces between coordinates and a tab before the label. 12 000 is one number."""
    firsts = [line.split("\t")[0].strip() for line in lines if "\t" in line.strip()]
    data = [cell for cell in firsts if cell and all(map(is_number, cell.split()))]
    spaced = [cell for cell in data if len(cell.split()) > 1]
    if all(map(is_number, spaced)):
        return bool(spaced) and spaced == data and len(firsts[0].split()) > 1
    return 2 * len(spaced) > len(data) or not is_number(data[-1])


def _digits_understood(line: str, separator: str) -> int:
    cells = (cell.strip(' "') for cell in line.split(None if separator == " " else separator))
    return sum(sum(map(str.isdigit, cell)) for cell in cells if " " not in cell and is_number(cell))


def find_separator(text: str) -> str:
    filled = (line.rstrip("\n") for line in lines_of(text) if line.strip())
    lines = [line[:_SAMPLE_CHARACTERS] for line in islice(filled, SAMPLE_ROWS)]
    with_digits = [line for line in lines if re.search(r"\d", line)]
    for mark in "\t;|":
        holding = sum(mark in line.strip(" ") for line in with_digits)
        if holding and 2 * holding >= len(with_digits):
            return " " if mark == "\t" and _spaced_then_tabbed(lines) else mark
    # Each line has one vote, so that a long remark full of numbers cannot decide.
    advantages = [_digits_understood(line, " ") - _digits_understood(line, ",") for line in with_digits]
    return " " if sum(each > 0 for each in advantages) > sum(each < 0 for each in advantages) else ","
