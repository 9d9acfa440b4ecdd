"""The first sheet with numbers in an .xlsx workbook, as the text of a table."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from itertools import chain

from vcexplorer.text.errors import InputError, TooLargeError
from vcexplorer.text.i18n import _
from vcexplorer.text.number_parsing import is_number

_UNPACKED = 40  # Times the size of the file.
_SHEETS = 5  # That are searched for a table.
_CELLS = 20_000_000


def _check_size(data: bytes) -> None:
    """The reader lays out the whole rectangle around a sheet's cells, however few they are."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > min(_UNPACKED * len(data) + 10**6, 400 * 10**6):
            raise TooLargeError(_("The workbook is too large. Save its table as CSV."))
        for name in archive.namelist():
            cells = re.findall(rb"""\sr=["']([A-Za-z]+)(\d{1,12})["']""", archive.read(name))
            widest = max((letters.upper() for letters, _row in cells), key=lambda each: (len(each), each), default=b"")
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest[:9])))
            if columns * max((int(row) for _letters, row in cells), default=0) > _CELLS:
                raise TooLargeError(_("The workbook is too large. Save its table as CSV."))


def _as_text(sheet: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # A spreadsheet shows 15 digits: 0.1 + 0.2 is 0.3 there.
    rows = ([f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row] for row in sheet)
    csv.writer(text, delimiter="\t").writerows(rows)
    return text.getvalue()


def _has_numbers(text: str) -> bool:
    """A cell that is one, or that holds a whole line of them."""
    return any(is_number(cell[0].strip(' "')) for cell in re.finditer(r"[^\t\n\r,;]+", text))


def sheet_text(data: bytes) -> str:
    from python_calamine import CalamineError, CalamineWorkbook

    damaged = (CalamineError, zipfile.BadZipFile, zlib.error, ValueError, EOFError, OSError, RuntimeError)
    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        texts = (
            _as_text(book.get_sheet_by_index(index, load_merged_cells=False).to_python(skip_empty_area=False))
            for index in range(min(len(book.sheet_names), _SHEETS))
        )
        first = next(texts, "")
        return next(filter(_has_numbers, chain([first], texts)), first)
    except TooLargeError:
        raise
    except damaged:
        raise InputError(_("The file is not a workbook that can be read.")) from None
