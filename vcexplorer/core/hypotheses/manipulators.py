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
from vcexplorer.text.messages import Message, Phrase

Values = Sequence[float]


def decimal(value: float) -> Fraction:
    """The float as a decimal of nine significant digits, exactly."""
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

    name: str | Phrase
    low: float
    high: float
    whole: bool = False


def swap_switch() -> Knob:
    """A knob that is 1 while ○ and × are swapped."""
    return Knob(Message("Swap ○ and ×"), 0, 1, whole=True)


@dataclass(frozen=True)
class Handle:
    at: XY
    # From where it is dragged, the new values by index.
    move: Callable[[float, float], Mapping[int, float]]


def on_the_line(x: float, index: int = 0) -> Handle:
    """A handle whose x is the value with this index."""
    return Handle((x, 0.0), lambda new_x, _new_y: {index: new_x})


def in_the_plane(x: float, y: float, index: int = 0) -> Handle:
    """A handle whose x is the value with this index, and whose y is the next."""
    return Handle((x, y), lambda new_x, new_y: {index: new_x, index + 1: new_y})


def handle_per_pair(*values: float) -> list[Handle]:
    """For values that are x, y, x, y and so on. One that is left over gets none."""
    return [in_the_plane(values[index], values[index + 1], index) for index in range(0, len(values) - 1, 2)]


@dataclass(frozen=True)
class Manipulator:
    start: Values
    # Both take the values as their arguments, in order: exact ones to build from, and floats to place handles by.
    build: Callable[..., Hypothesis]
    handles: Callable[..., list[Handle]] = lambda *_values: []
    knobs: Mapping[int, Knob] = field(default_factory=dict)

    def suited(self, values: Values) -> tuple[float, ...]:
        """Saved values, or the start if they are for another rig."""
        return tuple(values if len(values) == len(self.start) else (float(f"{v:.9g}") for v in self.start))

    def hypothesis(self, values: Values) -> Hypothesis:
        return self.build(*map(decimal, values))


@dataclass(frozen=True)
class ParameterSpace:
    """Two parameters. Each point splits them in two, and each cell that is left is one dichotomy."""

    titles: tuple[str | Phrase, str | Phrase]
    ranges: tuple[XY, XY]
    sides: Sequence[Region]  # For each point, where it is ○.
    cell: Callable[[str], Sequence[Region]]
    hypothesis: Callable[[float, float], Hypothesis]
    remark: Phrase
