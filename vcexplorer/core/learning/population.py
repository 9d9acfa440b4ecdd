"""A finite population with one feature, fully known, so that E_out is a ratio of integers."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.tasks import Task, finish

Counts: TypeAlias = NDArray[np.int64]

MAX_ROWS = 1_000_000
LARGEST_FEATURE = 1e100


def ray_mistakes(circles: Counts, crosses: Counts) -> Counts:
    """Along the last axis, the mistakes of the positive ray at each cut. Cut c says ○ from value c on."""
    mistakes = np.zeros((*circles.shape[:-1], circles.shape[-1] + 1), np.int64)
    np.cumsum(circles - crosses, axis=-1, out=mistakes[..., 1:])
    mistakes += crosses.sum(axis=-1, keepdims=True)
    return mistakes


@dataclass(frozen=True, eq=False)
class Population:
    """How many ○ and × have each value. The values are distinct and rise."""

    values: Floats
    circles: Counts
    crosses: Counts
    feature: str = "x"
    names: tuple[str, str] = ("", "")  # Of ○ and of ×.
    left_out: int = field(default=0, kw_only=True)  # Rows with a missing value, or pictures that could not be read.

    @staticmethod
    def of(
        values: ArrayLike, is_circle: ArrayLike, feature: str = "x", names: tuple[str, str] = ("", "")
    ) -> "Population":
        return finish(Population.counting(values, is_circle, feature, names))

    @staticmethod
    def counting(values: ArrayLike, is_circle: ArrayLike, feature: str, names: tuple[str, str]) -> Task["Population"]:
        """`of`, in steps: a million values take longer than a frame."""
        every = np.asarray(values, np.float64)
        ordered = np.sort(every)
        yield 1.0
        lasts = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))
        yield 1.0
        distinct = ordered[lasts]
        some = np.sort(every[np.asarray(is_circle, np.bool_)])
        yield 1.0
        circles_up_to = np.searchsorted(some, distinct, "right")
        yield 1.0
        circles = np.diff(circles_up_to, prepend=0).astype(np.int64, copy=False)
        yield 1.0
        return Population(distinct, circles, np.diff(lasts, prepend=-1) - circles, feature, names)

    def __len__(self) -> int:
        return self.size

    @cached_property
    def size(self) -> int:
        return int(self.circles.sum() + self.crosses.sum())

    @cached_property
    def mistakes(self) -> Counts:
        return ray_mistakes(self.circles, self.crosses)

    @cached_property
    def kinds(self) -> NDArray[np.int32]:
        """For each member in order: twice the index of its value, plus 1 if it is ○."""
        counts = np.column_stack([self.crosses, self.circles]).ravel()
        return np.repeat(np.arange(len(counts), dtype=np.int32), counts)

    @cached_property
    def ends(self) -> tuple[float, float]:
        """A little below the least value and above the greatest."""
        pad = float(self.values[-1] - self.values[0]) / 50 or 1.0
        return float(self.values[0]) - pad, float(self.values[-1]) + pad

    @cached_property
    def thresholds(self) -> Floats:
        """One for each cut, midway between its neighbours."""
        return np.concatenate([self.ends[:1], (self.values[1:] + self.values[:-1]) / 2, self.ends[1:]])

    def cut_at(self, threshold: ArrayLike) -> NDArray[np.intp]:
        return np.asarray(np.searchsorted(self.values, np.asarray(threshold, np.float64), "right"))

    def upright(self) -> "Population":
        """With ○ as the class that a positive ray tells apart better."""
        if self.mistakes.min() <= self.size - self.mistakes.max():
            return self
        return replace(self, circles=self.crosses, crosses=self.circles, names=self.names[::-1])


def grid_cells(population: Population, values: Floats, thresholds: int) -> Floats:
    """For each value, the index of the first of so many evenly spaced thresholds that is not below it."""
    low, high = population.ends
    return np.ceil((values - low) / (high - low) * float(thresholds - 1))


@lru_cache(maxsize=8)
def seen_through(population: Population, thresholds: int | None) -> Population:
    """As so many evenly spaced thresholds see it: values that none of them separates are one."""
    if thresholds is None:
        return population
    low, high = population.ends
    cells = grid_cells(population, population.values, thresholds)
    starts = np.flatnonzero(np.diff(cells, prepend=-1))
    if len(starts) == len(cells):
        return population
    circles, crosses = (np.add.reduceat(counts, starts) for counts in (population.circles, population.crosses))
    merged = replace(population, values=population.values[starts], circles=circles, crosses=crosses)
    # Its cuts lie at thresholds of the grid, not midway.
    above = low + (cells[starts[1:]] - 1) / float(thresholds - 1) * (high - low)
    vars(merged).update(ends=(low, high), thresholds=np.concatenate([[low], above, [high]]))
    return merged


def _noisy(x: Floats, is_circle: NDArray[np.bool_], noise: float) -> Population:
    """A hundred members at each x, of which exactly that share has the other label."""
    flipped = round(100 * noise)
    circles = np.where(is_circle, 100 - flipped, flipped).astype(np.int64)
    return Population(x, circles, 100 - circles)


@lru_cache(maxsize=4)
def noisy_stump(places: int = 1000, noise: float = 0.2) -> Population:
    """Lin's: x uniform on [−1, 1], and y = sign(x), flipped with probability `noise`."""
    x = (2 * np.arange(places) + 1) / places - 1
    return _noisy(x, x > 0, noise)


@lru_cache(maxsize=4)
def bands(noise: float) -> Population:
    """○ in four intervals of unlike widths, so that each further interval helps less."""
    x = (np.arange(500) + 0.5) / 500
    return _noisy(x, np.searchsorted([0.06, 0.16, 0.3, 0.54, 0.64, 0.69, 0.8, 0.94], x) % 2 == 1, noise)


@lru_cache(maxsize=4)
def two_bells(overlap: float, noise: float) -> Population:
    """Two normal classes of 10,000, whose densities share `overlap` of their area before the noise."""
    shift = -NormalDist().inv_cdf(max(overlap, 1e-4) / 2)
    edges = np.linspace(-7, 7, 281)
    right = np.diff(np.rint([10_000 * NormalDist(shift).cdf(edge) for edge in edges.tolist()]))
    circles = np.rint((1 - noise) * right + noise * right[::-1]).astype(np.int64)
    kept = circles + circles[::-1] > 0
    return Population(np.round(edges[1:] - 0.025, 3)[kept], circles[kept], circles[::-1][kept])
