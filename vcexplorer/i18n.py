"""Language and notation. Every sentence that a user can read passes through here."""

import gettext
import re

from vcexplorer.assets import asset

LANGUAGES = {"en": "English", "zh_TW": "繁體中文", "zh_CN": "简体中文"}
# From Lin's notation to Shalev-Shwartz and Ben-David's.
_OTHER_NOTATION = {"E_in": "L_S", "E_out": "L_D", "m_H": "τ_H", "N": "m", "ᴺ": "ᵐ"}
_SYMBOLS = re.compile(r"(?<![A-Za-z_&])(?:E_in|E_out|m_H|N)(?![A-Za-z_])|ᴺ")


class _Choice:
    catalog = gettext.NullTranslations()
    language = "en"
    other_notation = False


chosen = _Choice()


def set_language(language: str) -> None:
    chosen.language, chosen.catalog = language, gettext.NullTranslations()
    if language != "en":
        with asset(f"translations/{language}.mo").open("rb") as file:
            chosen.catalog = gettext.GNUTranslations(file)


def language_for(locale: str) -> str:
    """From a system's name for its language, such as "zh-Hant-HK" or "zh_CN"."""
    parts = set(re.split(r"[-_.]", locale))
    if "zh" not in parts:
        return "en"
    return "zh_TW" if "Hans" not in parts and parts & {"Hant", "TW", "HK", "MO"} else "zh_CN"


def in_notation(text: str) -> str:
    return _SYMBOLS.sub(lambda match: _OTHER_NOTATION[match[0]], text) if chosen.other_notation else text


def tex_in_other_notation(tex: str) -> str:
    tex = tex.replace("m_H", r"\tau_H").replace(r"E_\mathrm{in}", "L_S").replace(r"E_\mathrm{out}", "L_D")
    return tex.replace("N", "{m}")


def _(message: str) -> str:
    return chosen.catalog.gettext(message) if message else ""  # The empty message is the catalog's header.


def ngettext(singular: str, plural: str, count: int) -> str:
    return chosen.catalog.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text in a table that is built at import. Pass it to `_` where it is shown."""
    return message
