"""Marks for translatable text. Every sentence that a user can read passes through here."""

import gettext

_catalog = gettext.NullTranslations()


def _(message: str) -> str:
    return _catalog.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text in a table that is built at import. Pass it to `_` where it is shown."""
    return message
