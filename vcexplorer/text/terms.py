"""A formula with the numbers put in, as a tree that a widget lays out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Value:
    """A number that was put in."""

    text: str


@dataclass(frozen=True)
class Over:
    top: "Term"
    bottom: "Term"


@dataclass(frozen=True)
class Root:
    inside: "Term"


Term: TypeAlias = str | Value | Over | Root | Sequence["Term"]
