"""Documents on disk: JSON with a format number."""

from pathlib import Path

import msgspec

from vcexplorer.io.files import read_bytes, write_bytes
from vcexplorer.model.scene import FORMAT, Document
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

SUFFIX = ".vcexp"
MAX_MEGABYTES = 100


class _Stamp(msgspec.Struct):
    format: int


def is_document(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, ".json")


def load(path: Path) -> Document:
    data = read_bytes(path, MAX_MEGABYTES)
    try:
        text = data.decode("utf-8-sig")
        stamp = msgspec.json.decode(text, type=_Stamp)
        document = msgspec.json.decode(text, type=Document) if stamp.format == FORMAT else None
        for scene in document.scenes if document else ():
            scene.check()
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        message = _("{file} is damaged, or is not a VC Explorer document: {cause}")
        raise InputError(message.format(file=path.name, cause=str(error)[:300])) from None
    if document is None:
        if stamp.format > FORMAT:
            message = _("{file} is from a newer VC Explorer: it has format {found}, and this one reads {known}.")
        else:
            message = _("{file} is damaged: there is no format {found}.")
        raise InputError(message.format(file=path.name, found=stamp.format, known=FORMAT))
    return document


def save(document: Document, path: Path) -> None:
    write_bytes(path, msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n")
