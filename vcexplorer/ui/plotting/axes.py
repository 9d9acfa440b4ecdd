"""Axes with readable ticks. A logarithmic axis is plotted as log₁₀, so that any size fits in a float."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from vcexplorer.text.quantities import about
from vcexplorer.text.symbols import superscript

_ABOUT_A_PIXEL = 0.002


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    # From a position to the logarithm of what it stands for, unless it stands for itself.
    log10_at: Callable[[float], float] | None = None
    brief: str = ""  # In place of a title that has no room.

    def fraction(self, position: float) -> float:
        """How far along it a position is."""
        return (position - self.low) / (self.high - self.low)

    def holds(self, position: float) -> bool:
        return -_ABOUT_A_PIXEL <= self.fraction(position) <= 1 + _ABOUT_A_PIXEL

    def value_at(self, position: float) -> float | Decimal:
        """A decimal can hold 10^−5000, which a float cannot."""
        if self.log10_at is None:
            return float(f"{position:.15g}")
        return Context(prec=12, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[]).power(10, Decimal(self.log10_at(position)))


def round_step(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least this."""
    exponent = math.floor(math.log10(least))
    return next(step for lead in (1, 2, 5, 10) if (step := float(f"{lead}e{exponent}")) >= least * (1 - 1e-9))


def linear_axis(title: str, low: float, high: float, most: int = 6, whole: bool = False) -> Axis:
    step = max(round_step((high - low) / most), whole)
    values = [i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    places = max(0, -math.floor(math.log10(step) + 1e-9))

    def spelt(value: float) -> str:
        size = f"{abs(value):,.{places}f}" if abs(value) < 1e6 else str(about(abs(value), 4))
        return "−" * (value < 0) + size if value else "0"

    return Axis(title, low, high, tuple((value, spelt(value)) for value in values))


def power_of_ten(exponent: int) -> str:
    if abs(exponent) >= 10_000:
        return f"10^{exponent:.0e}".replace("e+0", "e").replace("e+", "e").replace("-", "−")
    return f"{10.0**exponent:g}" if abs(exponent) <= 2 else "10" + superscript(exponent)


def log_axis(title: str, low: int, high: int, most: int = 7) -> Axis:
    step = next(step for step in (1, 2, 3, 5, round(round_step(high - low))) if (high - low) / step <= most)
    step = step if step <= 5 else round(round_step((high - low) / most))
    return Axis(
        title, low, high, tuple((e, power_of_ten(e)) for e in range(-(-low // step) * step, high + 1, step)), float
    )


def _log10_of_square(root: float) -> float:
    return 2 * math.log10(root) if root else -math.inf


def root_axis(title: str, high: float) -> Axis:
    """From 0, for values that are plotted as their square roots."""
    values = [value for value in (0, 1, 0.1, 0.5, 2, 4, 8, 16) if value <= high]  # The first have right of way.
    return Axis(title, 0, math.sqrt(high), tuple((math.sqrt(each), f"{each:g}") for each in values), _log10_of_square)
