"""Tables as people save them, turned into a header and rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import dropwhile, islice

from vcexplorer.core.decimals import NUMBER, quoted
from vcexplorer.core.errors import AmbiguousError, InputError
from vcexplorer.core.text import listed
from vcexplorer.i18n import _
from vcexplorer.model.summaries import Row, Summary, without_summary

MISSING = frozenset(["", "na", "n/a", "nan", "null", "none", "?", "#n/a"])
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[cmkµ]?[mgsl]|in|lb|ml|min|h|%|°[cf]?|units?|-|[公毫厘釐千]?[分米克斤秒]", re.IGNORECASE
)
_RULE = re.compile(r"[:+]?[-=+]{2,}:?|:-:|")
_SAMPLE = 200  # Rows looked at to tell the layout.
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．＋－", "0123456789.+-")
_GROUPING = "'’\u00a0\u202f "


class NoNumbersError(InputError):
    def __init__(self) -> None:
        super().__init__(_("The table has no numbers."))


def plain_number(cell: str, decimal: str) -> str | None:
    """The cell with a decimal point and no grouping, if it is a number under this decimal mark."""
    cell = cell if cell.isascii() else cell.translate(_FULL_WIDTH)
    other = "," if decimal == "." else "."
    if other not in cell and NUMBER.fullmatch(text := cell.replace(decimal, ".")):
        return text
    if re.fullmatch(rf"[+\-−]?[1-9]\d{{0,2}}([{other}{_GROUPING}]\d{{3}})+([{decimal}]\d+)?", cell):
        return re.sub(f"[{other}{_GROUPING}]", "", cell).replace(decimal, ".")
    return None


def is_number(cell: str) -> bool:
    return bool(plain_number(cell, ".") or plain_number(cell, ","))


@dataclass(frozen=True)
class Table:
    header: list[str] | None
    rows: list[list[str]]
    lines: list[int]  # The line of the file on which each row ends.
    separator: str

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def name(self, column: int) -> str:
        named = self.header and self.header[column]
        return named or _("column {number}").format(number=column + 1)

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def numeric(self, column: int) -> bool:
        """Whether the column is meant to hold numbers, typing mistakes and gaps aside."""
        return _mostly_numbers(row[column] for row in self.rows[:_SAMPLE])

    def find(self, column: str | int) -> int:
        """A column by its name, in any letter case, or by its index from 0."""
        if isinstance(column, int) and -self.width <= column < self.width:
            return column % self.width
        names = [self.name(index) for index in range(self.width)]
        found = [index for index, name in enumerate(names) if name.casefold() == str(column).strip().casefold()]
        if len(found) != 1:
            message = _("There is no one column {name}. The columns are {known}.")
            raise InputError(message.format(name=quoted(column), known=listed(names[:20])))
        return found[0]

    def decimal_mark(self, columns: Iterable[int]) -> str:
        """Whether these columns write 1.5 or 1,5."""
        marked = [cell for column in columns for cell in self.cells(column)]
        commas = [cell for cell in marked if "," in cell and is_number(cell)]
        if not commas:
            return "."
        only_comma = next((cell for cell in commas if not plain_number(cell, ".")), None)
        only_point = next((c for c in marked if plain_number(c, ".") and not plain_number(c, ",")), None)
        if only_comma and only_point:
            message = _("The table mixes decimal marks, as in {comma} and {point}.")
            raise InputError(message.format(comma=quoted(only_comma), point=quoted(only_point)))
        if not (only_comma or only_point or self.separator == ";"):
            message = _("The comma in {text} could mark decimals or thousands. Choose the decimal mark (decimal=).")
            raise AmbiguousError(message.format(text=quoted(commas[0])))
        return "." if only_point else ","


def decode(data: bytes, encoding: str | None = None) -> str:
    if data.startswith(b"PK\x03\x04"):
        from vcexplorer.model.spreadsheets import sheet_text

        return sheet_text(data)
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError):
            raise InputError(_("The file is not text in {name}.").format(name=quoted(encoding))) from None
    from charset_normalizer import from_bytes

    # Left to choose among all code pages, it takes a short UTF-8 table with ○ or − for one of them.
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950", "gb18030", "latin_1"], threshold=9).best()
    if text is None or "\0" in str(text):
        raise InputError(_("The file is not a text table."))
    return str(text)


def _lines(text: str) -> Iterator[str]:
    """A piece at a time: a copy of a large table would hold up the window."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 100_000) + 1 or len(text)
        yield from io.StringIO(text[start:end].replace("，", ","), newline=None)
        start = end


def _split(text: str, separator: str) -> Iterator[Row]:
    """Each row that has something in it, with its line, less trailing empty cells."""
    lines: Iterable[str] = _lines(text)
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            row = list(map(str.strip, cells))
            while row and not row[-1]:
                row.pop()
            if row:
                yield reader.line_num, row
    except csv.Error:
        message = _("Line {line} cannot be read: a quotation mark is not closed, or a cell is far too long.")
        raise InputError(message.format(line=reader.line_num)) from None


def _spaced_then_tabbed(sample: str) -> bool:
    """The courses' .dat files have spaces between coordinates and a tab before the label. 12 000 is one number."""
    firsts = [line.split("\t")[0].strip() for line in sample.splitlines()[:_SAMPLE] if "\t" in line.strip()]
    data = [cell for cell in firsts if cell and all(map(is_number, cell.split()))]
    spaced = [cell for cell in data if len(cell.split()) > 1]
    if all(map(is_number, spaced)):
        return bool(spaced) and spaced == data and len(firsts[0].split()) > 1
    return 2 * len(spaced) > len(data) or not is_number(data[-1])


def _separator(text: str) -> str:
    sample = text[:20_000]
    lines = [line for line in sample.splitlines() if re.search(r"\d", line)]
    for mark in "\t;|":
        if 2 * sum(mark in line.strip(" ") for line in lines) >= len(lines) and mark in sample:
            return " " if mark == "\t" and _spaced_then_tabbed(sample) else mark

    def digits_understood(mark: str) -> int:
        cells = (cell for _line, row in islice(_split(sample, mark), _SAMPLE) for cell in row)
        return sum(sum(map(str.isdigit, cell)) for cell in cells if " " not in cell and is_number(cell))

    return max(", ", key=digits_understood)


def _mostly_numbers(cells: Iterable[str]) -> bool:
    present = [is_number(cell) for cell in cells if cell.casefold() not in MISSING]
    return any(present) and 2 * sum(present) >= len(present)


def _layout(rows: Sequence[list[str]], separator: str) -> tuple[int | None, int]:
    """The index of the header, if there is one, and that of the first row of data."""
    with_numbers = [row for row in rows if any(map(is_number, row))]
    if not with_numbers:
        raise NoNumbersError
    width = Counter(map(len, reversed(with_numbers))).most_common(1)[0][0]
    numeric = [j for j in range(width) if _mostly_numbers(row[j] for row in with_numbers if j < len(row))]

    words = {(j, cell) for row in with_numbers for j, cell in enumerate(row) if j not in numeric and cell}

    def has_a_class(row: list[str]) -> bool:
        return not words.isdisjoint(enumerate(row))

    def is_data(row: list[str]) -> bool:
        cells = [row[j] for j in numeric if j < len(row)]
        return any(map(is_number, cells)) or (
            has_a_class(row) and len(row) == width and MISSING.issuperset(map(str.casefold, cells))
        )

    def is_spoilt_data(row: list[str]) -> bool:
        """A class beside a number that went wrong. But "y" may be both a class and a column."""
        unnamed = all(not row[j][:1].isalpha() for j in numeric if j < len(row))
        return any(cell in words and (unnamed or len(cell[1]) > 1) for cell in enumerate(row))

    def is_header(row: list[str]) -> bool:
        numbered = width > 1 and row == ["", *map(str, range(width - 1))]  # A data frame's default.
        named = any(cell.casefold() not in MISSING for cell in row) and not is_data(row)
        return numbered or (named and len(row) >= width - (width > 2))

    def is_title(row: list[str]) -> bool:
        worded = numeric[:1] == [0] and row[0].casefold() not in MISSING and not re.search(r"\d", row[0])
        prose = separator == " " or len(row) != width
        return row[0].startswith("#") or not is_data(row) or (worded and prose)

    start = next((i for i, row in enumerate(rows) if not (is_title(row) or is_header(row))), len(rows))
    # A line such as "Year, 2024" looks like data until a header turns up below it.
    for i, row in enumerate(rows[:10]):
        notes = all(len(above) < width or not is_number(above[0]) for above in rows[start:i])
        if i > start and is_header(row) and len(row) == width and notes and numeric[:1] == [0]:
            start = i + 1
            break
    headers = [
        i for i in range(start) if is_header(rows[i]) and (rows[i][0].startswith("# ") or not _is_remark(rows[i]))
    ]
    while len(headers) > 1 and (_is_units(last := rows[headers[-1]]) or is_spoilt_data(last)):
        headers.pop()
    return headers[-1] if headers else None, start


def _is_remark(row: list[str]) -> bool:
    """A comment, or a rule or code fence of Markdown."""
    return row[0].startswith(("# ", "```")) or (row[-1].endswith(("--", "-:", "==")) and all(map(_RULE.fullmatch, row)))


def _is_units(row: list[str]) -> bool:
    """Single letters alone are as likely to be names or classes."""
    cells = [cell for cell in row if cell]
    return all(map(_UNIT.fullmatch, cells)) and not all(len(cell) == 1 and cell.isascii() for cell in cells)


def _padded(body: Iterable[Row], width: int) -> Iterator[Row]:
    for line, row in body:
        if len(row) > width:
            message = _("Line {line} has {found} cells, but the table has {width} columns.")
            raise InputError(message.format(line=line, found=len(row), width=width))
        row += [""] * (width - len(row))
        yield line, row


def rows_of(text: str, head: Table, summary: Summary) -> Iterator[Row]:
    """Every row of a table whose first ones are `head`, with its line."""

    def body() -> Iterator[Row]:
        rows = dropwhile(lambda numbered: numbered[0] < head.lines[0], _split(text, head.separator))
        return _padded((numbered for numbered in rows if not _is_remark(numbered[1])), head.width)

    return without_summary(body, _value, summary)


def _value(cell: str) -> Decimal | None:
    plain = plain_number(cell, ".") or plain_number(cell, ",")
    return (
        Decimal(plain.replace("−", "-"))
        if plain and not re.search(r"\d{4}$", plain.lower().partition("e")[2])
        else None
    )


def parse_table(text: str, separator: str | None = None, summary: Summary = None, *, whole: bool = True) -> Table:
    """Find the separator, skip titles and blank rows, and tell the header from the data.

    Unless it is `whole`, the table has only its first rows.
    """
    if separator is not None and len(separator) != 1:
        raise InputError(_("The separator is one character, not {text}.").format(text=quoted(separator)))
    mark = separator or _separator(text)
    numbered = _split(text, mark)
    head = list(islice(numbered, _SAMPLE))
    at, start = _layout([row for _line, row in head], mark)
    header = None if at is None else head[at][1]
    # What follows the header is data even if it is all gaps or mistakes, so that it is not lost in silence.
    first = start if at is None else at + 1
    while first < start and (_is_remark(head[first][1]) or _is_units(head[first][1])):
        first += 1
    body = [
        (line, row)
        for line, row in (*head[first:], *islice(numbered, None if whole else 5 * _SAMPLE))
        if not _is_remark(row)
    ]
    if not body:
        raise NoNumbersError
    rows = [row for _line, row in body]
    width = Counter(map(len, rows[:_SAMPLE])).most_common(1)[0][0]
    if header:
        header = header[1:] if header[0] == "#" and len(header) > width else [header[0].lstrip("# "), *header[1:]]
        if len(header) == width - 1 and all(row[0] == str(i + 1) for i, row in enumerate(rows[:_SAMPLE])):
            header = ["", *header]  # R leaves out the name of its row numbers.
        if mark == " " and len(header) != width:
            header = None  # A title of several words.
        else:
            width = len(header)
    elif separator is None and mark == "," and width == 2 and start and len(head[start - 1][1]) == 1:
        lone = head[start - 1][1][0]
        if " " not in lone and all(re.fullmatch(r"[+\-−]?\d+(,\d+)?", ",".join(row)) for row in rows[:_SAMPLE]):
            message = _(
                "Under {text} there could be two columns, or one with decimal commas. "
                "Choose the separator (separator=)."
            )
            raise AmbiguousError(message.format(text=quoted(lone)))
    kept = list(without_summary(partial(_padded, body, width), _value, summary if whole else "keep"))
    if not kept:
        raise NoNumbersError
    return Table(header, [row for _line, row in kept], [line for line, _row in kept], mark)
