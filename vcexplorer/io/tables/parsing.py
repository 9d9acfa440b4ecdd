"""From a file's bytes, or pasted text, to a table."""

from vcexplorer.io.tables.arff import arff_table, is_arff
from vcexplorer.io.tables.libsvm import is_libsvm, libsvm_table
from vcexplorer.io.tables.preamble import delimited_table
from vcexplorer.io.tables.spreadsheets import sheet_text
from vcexplorer.io.tables.table import Layout, Table
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

_WORKBOOK_SIGNATURE = b"PK\x03\x04"


def decode(data: bytes, encoding: str | None = None) -> str:
    if data.startswith(_WORKBOOK_SIGNATURE):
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


def text_of(source: bytes | str, layout: Layout) -> str:
    return source if isinstance(source, str) else decode(source, layout.encoding)


def parse_table(text: str, layout: Layout) -> Table:
    if is_arff(text):
        return arff_table(text)
    if is_libsvm(text):
        return libsvm_table(text)
    return delimited_table(text, layout)
