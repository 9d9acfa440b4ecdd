"""A plot, described as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.ui.plotting.axes import Axis


@dataclass(frozen=True)
class Curve:
    x: Floats
    y: Floats
    role: str = "accent"
    label: str = ""
    dashed: bool = False
    label_at: float = 0.5  # How far along its visible part the label sits.
    marked: bool = False  # With a dot at each value.
    value: str = ""  # For the key, if there is one.
    thin: bool = False  # A jagged curve must be, or it would take many frames to paint.


@dataclass(frozen=True)
class Bars:
    x: Floats  # Their middles.
    heights: Floats
    width: float
    role: str
    strength: float = 0.75
    label: str = ""  # For its numbers in a table.


@dataclass(frozen=True)
class Ribbon:
    """The area between two curves."""

    x: Floats
    low: Floats
    high: Floats
    role: str
    strength: float = 0.14


@dataclass(frozen=True)
class Scatter:
    x: Floats
    y: Floats
    labels: str


@dataclass(frozen=True)
class Dot:
    """A marked value. One with a `grip` is a handle of its own; a drag from anywhere else has the grip ""."""

    x: float
    y: float
    label: str = ""
    role: str = "accent"
    grip: str = ""
    guides: bool = True
    hollow: bool = False
    spread: tuple[float, float] | None = None  # The ends of a bar through it.


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    curves: Sequence[Curve]
    dots: Sequence[Dot] = ()
    ceiling: tuple[float, str] | None = None  # Shade above this height, and say why.
    # From the x under the pointer to the value to show there.
    readout: Callable[[float], Dot] | None = None
    rules: Sequence[tuple[float, str]] = ()  # Named places on the x axis. Names go left and right in turn.
    bars: Sequence[Bars] = ()
    ribbons: Sequence[Ribbon] = ()
    bands: Sequence[tuple[float, float, str]] = ()  # Tinted stretches of the x axis.
    scatter: Scatter | None = None

    @property
    def description(self) -> str:
        labels = [each.label for each in self.curves] + [each.label for each in self.dots]
        return "; ".join(filter(None, [self.title, self.y.title, self.x.title, *labels]))

    def numbers(self) -> list[list[object]]:
        """A row per value drawn: its series, and each axis's title and value."""
        series = [(each.label, each.x, each.y) for each in self.curves]
        series += [(each.label, each.x, each.heights) for each in self.bars]
        series += [
            (f"band {index + 1}, {edge}", each.x, y)
            for index, each in enumerate(self.ribbons)
            for edge, y in (("low", each.low), ("high", each.high))
        ]
        series += [(each.label, np.array([each.x]), np.array([each.y])) for each in self.dots if not each.grip]
        series += [("points", self.scatter.x, np.sign(self.scatter.y))] if self.scatter else []
        return [
            [name, self.x.title, self.x.value_at(x), self.y.title, self.y.value_at(y)]
            for name, xs, ys in series
            for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
        ]


def stairs(jumps: Floats, levels: Floats, ends: tuple[float, float]) -> tuple[Floats, Floats]:
    """The corners of a step function with one more level than jumps."""
    changes = np.flatnonzero(np.diff(levels))
    return np.concatenate([ends[:1], np.repeat(jumps[changes], 2), ends[1:]]), np.repeat(
        levels[np.append(0, changes + 1)], 2
    )
