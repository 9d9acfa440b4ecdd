"""How a hypothesis is moved by hand, and how its parameter space is drawn.

Positions are floats in the picture. Each is taken for the decimal that it prints as, so the
hypothesis that comes out, and the labels that it gives, are exact.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from vcexplorer.core.geometry.points import Points
from vcexplorer.core.geometry.regions import XY, Region
from vcexplorer.core.hypotheses.verdicts import Hypothesis
from vcexplorer.text.i18n import _

Values = Sequence[float]


def decimal(value: float) -> Fraction:
    return Fraction(f"{value:.9g}")


def tidy(value: float, size: float) -> float:
    """Without the digits that are too fine to see in a picture of this size."""
    return round(value, 2 - math.floor(math.log10(size)))


def frame(points: Points) -> tuple[float, float, float]:
    """The middle of the picture and a length that suits it."""
    size = float(points.size)
    x, y = ((points.xy.min(axis=0) + points.xy.max(axis=0)) / 2).tolist() if points else (0.0, 0.0)
    return tidy(x, size), tidy(y, size), size


@dataclass(frozen=True)
class Knob:
    """A slider, or with `whole` and the range 0 to 1, a switch."""

    name: str
    low: float
    high: float
    whole: bool = False


def swap_switch() -> Knob:
    return Knob(_("Swap ○ and ×"), 0, 1, whole=True)


@dataclass(frozen=True)
class Handle:
    at: XY
    # From where it is dragged, the new values by index.
    move: Callable[[float, float], Mapping[int, float]]


def grip(values: Values, across: int, up: int | None = None) -> Handle:
    """A handle whose coordinates are values themselves."""
    if up is None:
        return Handle((values[across], 0.0), lambda x, _y: {across: x})
    return Handle((values[across], values[up]), lambda x, y: {across: x, up: y})


def grips(values: Values) -> list[Handle]:
    return [grip(values, index, index + 1) for index in range(0, len(values) - 1, 2)]


@dataclass(frozen=True)
class Manipulator:
    start: Values
    build: Callable[[Sequence[Fraction]], Hypothesis]
    handles: Callable[[Values], list[Handle]] = lambda _values: []
    knobs: Mapping[int, Knob] = field(default_factory=dict)

    def suited(self, values: Values) -> tuple[float, ...]:
        """Saved values, or the start if they are for another rig."""
        return tuple(values if len(values) == len(self.start) else (float(f"{v:.9g}") for v in self.start))

    def hypothesis(self, values: Values) -> Hypothesis:
        return self.build([decimal(value) for value in values])


@dataclass(frozen=True)
class ParameterSpace:
    """Two parameters. Each point splits them in two, and each cell that is left is one dichotomy."""

    titles: tuple[str, str]
    ranges: tuple[XY, XY]
    sides: Sequence[Region]  # For each point, where it is ○.
    cell: Callable[[str], Sequence[Region]]
    hypothesis: Callable[[float, float], Hypothesis]
    remark: str
