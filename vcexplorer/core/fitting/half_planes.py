"""The heaviest half-plane, by turning a line about each point.

Why nothing is missed. A line that gives a dichotomy can be turned a little, so that it is parallel to no two
points, and directed upward. Slide it to its left until it meets a point, the pivot. So one side of every dichotomy is
a pivot together with all that is left of an upward line through it, or is empty. As that line turns from east to
west, the other points cross it in the order of their slopes. Collinear points cross together, and only the totals
between two slopes count.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vcexplorer.core.exact.predicates import Floats, Integers, Truths, largest, with_exact_dtype
from vcexplorer.core.fitting.maximizer import Maximizer, Weights
from vcexplorer.core.fitting.runs import Ranked
from vcexplorer.core.tasks import Task, rescaled

# Unequal quotients of integers below this differ by over 2⁻⁵² of their size, so their floats differ too.
_EXACT_IN_FLOATS = 2**26
_DOUBT = 2.0**-50  # Two conversions and a division each err by 2⁻⁵³, in each of two slopes.
_PAIRS_AT_ONCE = 40_000
_TOTALS_AT_ONCE = 128_000  # They stay in the processor's cache.
_FEWEST_FOR_BATCH = 8
_MOST_QUICK_POINTS = 800


def _reduced(column: Sequence[int]) -> Integers:
    """Shifting and scaling an axis changes no dichotomy, and keeps the integers small."""
    least = min(column)
    step = math.gcd(*(value - least for value in column)) or 1
    values = np.array([(value - least) // step for value in column], object)
    return with_exact_dtype(values, largest(values))


def _slopes(dx: Integers, dy: Integers) -> Floats:
    """−dx/dy, which rises with the angle. What is level with the pivot comes first."""
    slopes: Floats = np.divide(
        -dx.astype(np.float64), dy.astype(np.float64), out=np.full(dx.shape, -np.inf), where=dy != 0
    )
    return slopes


def _settle(order: NDArray[np.intp], is_last: Truths, doubtful: Truths, dx: Integers, dy: Integers) -> None:
    """For one pivot, sort each run of slopes that floats could not tell apart, as fractions."""
    edges = np.flatnonzero(np.diff(doubtful, prepend=False, append=False))
    for first, last in edges.reshape(-1, 2).tolist():
        run = sorted((Fraction(-int(dx[point]), int(dy[point])), point) for point in order[first : last + 1])
        slopes, order[first : last + 1] = zip(*run, strict=True)
        is_last[first:last] = [slope != following for slope, following in pairwise(slopes)]


def _crossings(x: Integers, y: Integers, pivots: slice) -> Task[tuple[NDArray[np.intp], Truths]]:
    """For each pivot: the points in the order in which they cross, and which are the last with their slope."""
    dx = x - x[pivots, None]
    dy = y - y[pivots, None]
    slopes = _slopes(dx, dy)
    order = np.argsort(slopes, axis=1)
    slopes = np.take_along_axis(slopes, order, axis=1)
    is_last = np.ones(order.shape, np.bool_)
    is_last[:, :-1] = slopes[:, 1:] != slopes[:, :-1]
    if max(largest(x), largest(y)) >= _EXACT_IN_FLOATS:
        with np.errstate(invalid="ignore"):  # Level and upright lines are exact, and fail this test.
            doubtful = np.diff(slopes) < _DOUBT * np.abs(slopes[:, 1:])
        for pivot in np.flatnonzero(doubtful.any(axis=1)):
            _settle(order[pivot], is_last[pivot], doubtful[pivot], dx[pivot], dy[pivot])
            yield 0.0
    return order, is_last


def sweeping(coordinates: Sequence[Sequence[int]]) -> Task["HeaviestHalfPlane"]:
    """Prepare the sweep of one or more points in the plane."""
    places = sorted({(y, x) for x, y in coordinates})
    rank_of = {place: rank for rank, place in enumerate(places)}
    ys, xs = map(_reduced, zip(*places, strict=True))
    size = len(places)
    steps = np.empty((size, size), np.int16)
    is_last = np.empty((size, size), np.bool_)
    at_once = max(1, _PAIRS_AT_ONCE // size)
    for start in range(0, size, at_once):
        pivots = slice(start, start + at_once)
        order, is_last[pivots] = yield from rescaled(_crossings(xs, ys, pivots), start / size)
        own = np.arange(size)[pivots, None]
        steps[pivots] = np.where(order == own, 2 * size, order + size * (order > own))
    return HeaviestHalfPlane(Ranked([rank_of[y, x] for x, y in coordinates]), steps, is_last)


class HeaviestHalfPlane(Maximizer):
    """Places are ranked from the bottom up, so a pivot starts with itself and all the later ones on its left.

    `steps[pivot, k]` says what the k-th crossing adds to that total, as an index into the `changes` of `_tables`.
    """

    def __init__(self, places: Ranked, steps: NDArray[np.int16], is_last: Truths) -> None:
        self._places = places
        self._steps = steps
        self._is_last = is_last
        self.is_quick = places.count <= _MOST_QUICK_POINTS

    def _tables(self, weights: Weights) -> tuple[Weights, Weights]:
        """Each pivot's total at the start; and the changes: each place entering, each leaving, and none."""
        below = self._places.below(weights)
        own = np.diff(below)
        return below[..., -1:] - below[..., :-1], np.concatenate([own, -own, 0 * own[..., :1]], axis=-1)

    def _left_of(self, pivot: int, crossing: int) -> Truths:
        size = self._places.count
        is_left = np.arange(size) >= pivot
        crossed = self._steps[pivot, : crossing + 1]
        is_left[crossed[crossed < 2 * size] % size] ^= True
        return is_left[self._places.ranks]

    def heaviest(self, weights: Weights) -> Task[Truths]:
        starts, changes = self._tables(weights)
        size = self._places.count
        whole = int(weights.sum())
        # The heavier side of a line is the further from half of the whole weight, the better.
        best = abs(whole)
        is_left = np.zeros(len(weights), np.bool_)
        at_once = max(1, _PAIRS_AT_ONCE // size)
        for first in range(0, size, at_once):
            pivots = slice(first, first + at_once)
            totals = changes.take(self._steps[pivots]).cumsum(axis=1) + starts[pivots, None]
            excess = np.abs(2 * totals - whole) * self._is_last[pivots]
            pivot, crossing = divmod(int(excess.argmax()), size)
            if excess[pivot, crossing] > best:
                best = excess[pivot, crossing]
                is_left = self._left_of(first + pivot, crossing)
            yield first / size
        return is_left if 2 * weights[is_left].sum() >= whole else ~is_left

    def totals(self, weights: Weights) -> Task[Weights]:
        if len(weights) < _FEWEST_FOR_BATCH:
            return (yield from super().totals(weights))
        at_once = _TOTALS_AT_ONCE // self._places.count
        batches = []
        for first in range(0, len(weights), at_once):
            batch = self._totals_together(weights[first : first + at_once])
            batches.append((yield from rescaled(batch, first / len(weights))))
        return np.concatenate(batches)

    def _totals_together(self, weights: Weights) -> Task[Weights]:
        """All the pivots turn at once, under all the rows of weights, in the narrowest integers that hold a total."""
        narrowest = np.min_scalar_type(-1 - int(np.abs(weights).sum(axis=1).max()))
        running, changes = (np.ascontiguousarray(table.T, narrowest) for table in self._tables(weights))
        highest = np.zeros(len(weights), narrowest)
        lowest = np.zeros(len(weights), narrowest)
        for steps, is_last in zip(self._steps.T, self._is_last.T, strict=True):
            running += changes.take(steps, axis=0)
            settled = running if is_last.all() else running[is_last]
            np.maximum(highest, settled.max(axis=0, initial=0), out=highest)
            np.minimum(lowest, settled.min(axis=0, initial=0), out=lowest)
            yield 0.0
        totals: Weights = np.maximum(highest, weights.sum(axis=1) - lowest)
        return totals
