"""Bring resources/translations up to date with the source and the lessons, and compile it.

New sentences appear in each .po file with an empty translation. Fill them in and run this again.
"""

from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from vcexplorer.text.i18n import lesson_texts

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "resources" / "translations"
LANGUAGES = ("zh_TW", "zh_CN")
HEADER = "# VC Explorer. Model-translated; not yet read by a native speaker."


def messages() -> list[str | tuple[str, str]]:
    found = [
        message[:2] if isinstance(message, tuple) else message
        for _file, _line, message, *_rest in extract.extract_from_dir(
            ROOT / "vcexplorer", keywords={"_": None, "N_": None, "Message": None, "ngettext": (1, 2)}
        )
    ]
    return [message for message in dict.fromkeys([*found, *lesson_texts()]) if message]


def read(language: str) -> Catalog:
    path = FOLDER / f"{language}.po"
    if not path.exists():
        return Catalog(language, header_comment=HEADER, fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(language: str, catalog: Catalog) -> None:
    fresh = Catalog(language, header_comment=HEADER, fuzzy=False)
    for message in messages():
        known = catalog.get(message)
        fresh.add(message, known.string if known else None)
    # The usual header has dates and placeholder names, which say nothing here.
    header = f'{HEADER}\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n"Plural-Forms: nplurals=1; plural=0;\\n"\n'
    with (FOLDER / f"{language}.po").open("wb") as file:
        file.write((header + '"Content-Type: text/plain; charset=utf-8\\n"\n\n').encode())
        pofile.write_po(file, fresh, width=0, omit_header=True)
    fresh.creation_date = fresh.revision_date = datetime(2000, 1, 1, tzinfo=UTC)
    fresh.last_translator = fresh.language_team = fresh.msgid_bugs_address = ""
    with (FOLDER / f"{language}.mo").open("wb") as file:
        mofile.write_mo(file, fresh)


if __name__ == "__main__":
    for language in LANGUAGES:
        write(language, read(language))
