"""Numbers that know what kind they are, so that no rounding makes a sentence false."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from enum import Enum
from fractions import Fraction
from typing import TypeAlias

from vcexplorer.text.symbols import superscript

LN10 = math.log(10)
_RELIABLE_DIGITS = 12  # Of a float that went through a logarithm. The rest is noise, and 0.1 must not become 0.1001.
_MOST_DIGITS = 30
_PLAIN_EXPONENTS = range(-4, 6)  # Any other is written as a power of ten.
_VAST_EXPONENT = 10**6  # Beside a larger one, a float has too few digits left for the mantissa.
_LONGEST_COUNT = 10**10


class Kind(Enum):
    """What a number says of the true value, and the direction in which it may be rounded."""

    VALUE = ROUND_HALF_EVEN
    UPPER_BOUND = ROUND_CEILING
    LOWER_BOUND = ROUND_FLOOR


@dataclass(frozen=True)
class PowerOfTen:
    """10^exponent, for a number that may be far out of a float's range."""

    exponent: float

    @staticmethod
    def from_ln(ln: float) -> "PowerOfTen":
        return PowerOfTen(ln / LN10)


Real: TypeAlias = Fraction | float | PowerOfTen


@dataclass(frozen=True, order=True)
class _Scientific:
    """mantissa · 10^exponent, with a mantissa from 1 up to 10. Zero and infinity have an infinite exponent."""

    exponent: float
    mantissa: Decimal = Decimal(1)

    @staticmethod
    def of(value: Real, kind: Kind) -> "_Scientific":
        reliable = Context(prec=_RELIABLE_DIGITS)
        if isinstance(value, PowerOfTen):
            if math.isinf(value.exponent):
                return _Scientific(value.exponent)
            exponent = math.floor(value.exponent)
            return _Scientific.scaled(reliable.create_decimal(10 ** (value.exponent - exponent)), exponent)
        if value <= 0 or value == math.inf:
            return _Scientific(math.inf if value > 0 else -math.inf)
        if isinstance(value, Fraction | int):
            context = Context(prec=_MOST_DIGITS, rounding=kind.value)
            return _Scientific.scaled(context.divide(value.numerator, value.denominator), 0)
        return _Scientific.scaled(reliable.create_decimal(float(value)), 0)

    @staticmethod
    def scaled(value: Decimal, exponent: float) -> "_Scientific":
        shift = value.adjusted()
        return _Scientific(exponent + shift, value.scaleb(-shift, Context(prec=_MOST_DIGITS)))

    def __str__(self) -> str:
        if math.isinf(self.exponent):
            return "∞" if self.exponent > 0 else "0"
        context = Context(prec=_MOST_DIGITS)
        mantissa = self.mantissa.normalize(context)
        if self.exponent in _PLAIN_EXPONENTS:
            return format(mantissa.scaleb(int(self.exponent), context), ",f")
        power = "10" + superscript(int(self.exponent))
        return power if mantissa == 1 else f"{mantissa}×{power}"


@dataclass(frozen=True)
class Quantity:
    """A number that is not negative. As text it has `digits` significant digits, rounded as its kind allows."""

    value: Real
    kind: Kind
    digits: int

    @property
    def _rounded(self) -> _Scientific:
        full = _Scientific.of(self.value, self.kind)
        if math.isinf(full.exponent):
            return full
        digits = self.digits if abs(full.exponent) < _VAST_EXPONENT else 1
        mantissa = Context(prec=digits, rounding=self.kind.value).plus(full.mantissa)
        return _Scientific.scaled(mantissa, full.exponent)

    def __str__(self) -> str:
        return str(self._rounded)

    @property
    def is_below_one(self) -> bool:
        return _Scientific.of(self.value, self.kind).exponent < 0

    @property
    def marked(self) -> str:
        """Standing alone: a bound has its sign in front."""
        sign = {Kind.VALUE: "", Kind.UPPER_BOUND: "≤ ", Kind.LOWER_BOUND: "≥ "}[self.kind]
        return f"{sign}{self}"

    def exceeds(self, limit: Real) -> bool:
        return _Scientific.of(self.value, Kind.UPPER_BOUND) > _Scientific.of(limit, Kind.VALUE)

    def beside(self, limit: Real) -> "Quantity":
        """With as many more digits as it takes to be seen above the limit, or not above it, as it truly is."""
        threshold = _Scientific.of(limit, Kind.VALUE)
        return self._refined_until(lambda shown: (shown > threshold) == self.exceeds(limit))

    def apart_from(self, other: Real) -> "Quantity":
        """With as many more digits as it takes not to look equal to a number that it differs from."""
        mark = _Scientific.of(other, Kind.VALUE)
        equal = _Scientific.of(self.value, Kind.VALUE) == mark
        return self._refined_until(lambda shown: (shown == mark) == equal)

    def _refined_until(self, is_clear: Callable[[_Scientific], bool]) -> "Quantity":
        finer = (replace(self, digits=digits) for digits in range(self.digits, _MOST_DIGITS + 1))
        return next((each for each in finer if is_clear(each._rounded)), self)


def about(value: Real, digits: int = 3) -> Quantity:
    """A value itself, rounded to the nearest."""
    return Quantity(value, Kind.VALUE, digits)


def at_most(value: Real, digits: int = 4) -> Quantity:
    """An upper bound, rounded up."""
    return Quantity(value, Kind.UPPER_BOUND, digits)


def at_least(value: Real, digits: int = 4) -> Quantity:
    """A lower bound, rounded down."""
    return Quantity(value, Kind.LOWER_BOUND, digits)


def probability(value: Quantity) -> str:
    """One that only rounds to 1 must not read as a certainty. A certainty is given as a fraction."""
    is_certain = isinstance(value.value, Fraction) and value.value == 1
    return "≈1" if str(value) == "1" and not is_certain else str(value)


def plain(value: float) -> str:
    """A number that the user set, with all its digits."""
    return str(about(Fraction(repr(value)), _MOST_DIGITS))


def count(value: int, kind: Kind = Kind.VALUE) -> str:
    """An integer in full while it is short; then as a power of two, or rounded as its kind allows."""
    if value < _LONGEST_COUNT:
        return f"{value:,}"
    if value.bit_count() == 1:
        return "2" + superscript(value.bit_length() - 1)
    shown = Quantity(value, kind, 3)
    is_rounded = len(str(value).rstrip("0")) > shown.digits
    return f"≈{shown}" if is_rounded and kind is Kind.VALUE else str(shown)
