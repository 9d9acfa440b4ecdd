"""Sentences that keep their parts, and are translated only when they are shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from vcexplorer.text.i18n import _


class Phrase(ABC):
    """`str` gives it in the language and notation that are in force at that moment."""

    @abstractmethod
    def __str__(self) -> str: ...


@dataclass(frozen=True)
class Message(Phrase):
    """`packaging/translations.py` finds each literal template."""

    template: str
    arguments: tuple[tuple[str, object], ...] = ()

    def format(self, **arguments: object) -> "Message":
        """With values for the template's fields. A value may be a phrase itself."""
        return Message(self.template, (*self.arguments, *arguments.items()))

    def __str__(self) -> str:
        text = _(self.template)
        return text.format(**dict(self.arguments)) if self.arguments else text


@dataclass(frozen=True)
class Enumeration(Phrase):
    """Such as "a, b and c"."""

    items: tuple[object, ...]

    def __str__(self) -> str:
        words = [str(item) for item in self.items]
        if len(words) < 2:
            return "".join(words)
        return _("{first} and {last}").format(first=_(", ").join(words[:-1]), last=words[-1])


def listed(items: Iterable[object]) -> Enumeration:
    return Enumeration(tuple(items))
