"""The ways that people write ○ and ×."""

import re
from collections.abc import Iterable

_WORDS = {
    **dict.fromkeys(["1", "+", "o", "○", "◯", "〇", "true", "yes", "positive", "pos"], "+"),
    **dict.fromkeys(["-1", "0", "-", "x", "×", "✕", "false", "no", "negative", "neg"], "-"),
}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def class_of(cell: object) -> str:
    """A label in one spelling: "+1", "1.0" and "1" are the same, and so are "Yes" and "yes"."""
    text = str(cell).translate(_FULL_WIDTH).strip().casefold().replace("−", "-")
    whole = re.fullmatch(r"\+?(-?\d+)(?:[.,]0*)?(?:e[+-]?0+)?", text)
    return whole[1] if whole else text


def label_of(cell: object) -> str | None:
    """The label that a cell means, "+" or "-", if it is a known way to write one."""
    return _WORDS.get(str(cell)) or _WORDS.get(class_of(cell))


_TO_BITS = str.maketrans("+-", "01")
_TO_LABELS = str.maketrans("01", "+-")


def number_of(labels: str) -> int:
    """A labeling's place in the order in which labelings are listed."""
    return int(labels.translate(_TO_BITS) or "0", 2)


def labeling_at(number: int, size: int) -> str:
    """The labeling of `size` points at that place: the inverse of `number_of`."""
    return format(number, f"0{size}b").translate(_TO_LABELS) if size else ""


def labels_of(circles: Iterable[bool]) -> str:
    """The labeling that is ○ where these are true."""
    return "".join("+" if is_circle else "-" for is_circle in circles)


def differing(labels: str, others: str) -> tuple[int, ...]:
    """The indexes at which two labelings differ."""
    return tuple(index for index, (one, other) in enumerate(zip(labels, others, strict=False)) if one != other)
