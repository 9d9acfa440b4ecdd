"""Documents on disk: JSON with a format number."""

import codecs
from pathlib import Path

import msgspec

from vcexplorer.io.files import read_bytes, write_bytes
from vcexplorer.io.migrations import STEPS, migrated
from vcexplorer.model.scene import FORMAT, Document
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

SUFFIX = ".vcexp"
MAX_MEGABYTES = 100
_LONGEST_CAUSE = 300


class _Stamp(msgspec.Struct):
    format: int


def is_document(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, ".json")


def _decoded(data: bytes, found: int) -> Document:
    document = msgspec.json.decode(migrated(data, found), type=Document)
    for scene in document.scenes:
        scene.validate()
    return document


def load(path: Path) -> Document:
    """The document in a file of this format or an earlier one. Raises `InputError`, which names the cause."""
    data = read_bytes(path, MAX_MEGABYTES).removeprefix(codecs.BOM_UTF8)
    try:
        found = msgspec.json.decode(data, type=_Stamp).format
        if found == FORMAT or found in STEPS:
            return _decoded(data, found)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        message = _("{file} is damaged, or is not a VC Explorer document: {cause}")
        raise InputError(message.format(file=path.name, cause=str(error)[:_LONGEST_CAUSE])) from None
    if found > FORMAT:
        message = _("{file} is from a newer VC Explorer: it has format {found}, and this one reads {known}.")
    else:
        message = _("{file} is damaged: there is no format {found}.")
    raise InputError(message.format(file=path.name, found=found, known=FORMAT))


def save(document: Document, path: Path) -> None:
    write_bytes(path, msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n")
