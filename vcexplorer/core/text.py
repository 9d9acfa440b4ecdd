"""How numbers and points are written in sentences."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NewType

from vcexplorer.core.decimals import spell
from vcexplorer.i18n import _

# A formula to typeset. `packaging/typeset.py` finds each literal that is wrapped in this.
TeX = NewType("TeX", str)

MARKS = {"+": "○", "-": "×", "0": "·"}
_BELOW = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ABOVE = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def subscript(value: int) -> str:
    return str(value).translate(_BELOW)


def superscript(value: int) -> str:
    return str(value).translate(_ABOVE)


def point_name(index: int) -> str:
    return "x" + subscript(index + 1)


def listed(words: Sequence[str]) -> str:
    if len(words) < 2:
        return "".join(words)
    return _("{first} and {last}").format(first=_(", ").join(words[:-1]), last=words[-1])


def point_names(indexes: Iterable[int]) -> str:
    return listed([point_name(index) for index in indexes])


def marks(labels: Iterable[str]) -> str:
    return " ".join(MARKS[label] for label in labels)


def exact(value: Decimal | Fraction) -> str:
    return spell(value).replace("-", "−")


def parameters(names: Iterable[str], values: Iterable[Fraction]) -> str:
    return ",  ".join(f"{name} = {exact(value)}" for name, value in zip(names, values, strict=True))


def count(value: int) -> str:
    """An integer in full while it is short; then as a power of two, or marked as rounded."""
    if value < 10**10:
        return f"{value:,}"
    if value.bit_count() == 1:
        return "2" + superscript(value.bit_length() - 1)
    return ("≈" if len(str(value).rstrip("0")) > 3 else "") + from_log10(math.log10(value), 3)


def from_log10(log: float, digits: int, *, up: bool = False) -> str:
    """10^log to so many significant digits, at any size. An upper bound is rounded `up`."""
    exponent = math.floor(log)
    scaled = 10 ** (log - exponent + digits - 1)
    # The allowance keeps the noise of the logarithm from turning 0.1 into 0.1001.
    mantissa = math.ceil(scaled - 1e-9) if up else round(scaled)
    if mantissa == 10**digits:
        mantissa, exponent = mantissa // 10, exponent + 1
    leading = Decimal(mantissa).scaleb(1 - digits).normalize()
    if -4 <= exponent < 6:
        return format(leading.scaleb(exponent), ",f")
    power = "10" + superscript(exponent)
    return power if leading == 1 else f"{leading}×{power}"


def weighted_sum(weights: Iterable[Fraction], names: Iterable[str]) -> str:
    """Such as "0.5 − x + 2y". The name "1" is the constant."""
    terms = []
    for weight, name in zip(weights, names, strict=True):
        size = exact(abs(weight))
        gap = "·" if "e" in size else ""
        term = size if name == "1" else name if size == "1" else size + gap + name
        terms += [("− " if weight < 0 else "+ ") + term] if weight else []
    text = " ".join(terms).removeprefix("+ ") or "0"
    return "−" + text[2:] if text.startswith("− ") else text
