"""The heaviest axis-aligned rectangle: Kadane's algorithm up the picture, for each pair of left and right sides."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcexplorer.core.exact.predicates import Truths
from vcexplorer.core.fitting.maximizer import Maximizer, Weights
from vcexplorer.core.tasks import Task

_MOST_QUICK_POINTS = 60


def _lanes(ranks: NDArray[np.intp], is_wanted: Truths) -> tuple[NDArray[np.intp], int]:
    """Each point's lane along an axis, and how many sides there are to choose from.

    A best rectangle shrinks until each side touches a point of positive weight. Side s is lane 2s + 1, and all the
    points between two sides share the even lane between.
    """
    sides = np.unique(ranks[is_wanted])
    return np.searchsorted(sides, ranks, "left") + np.searchsorted(sides, ranks, "right"), len(sides)


class HeaviestRectangle(Maximizer):
    def __init__(self, x_ranks: ArrayLike, y_ranks: ArrayLike) -> None:
        self._x = np.asarray(x_ranks, np.intp)
        self._y = np.asarray(y_ranks, np.intp)
        self.is_quick = len(self._x) <= _MOST_QUICK_POINTS

    def _below_and_left(self, weights: Weights, x: NDArray[np.intp], y: NDArray[np.intp]) -> Task[Weights]:
        """At [i, j], the weight in the lanes left of i and below j."""
        corner = np.zeros((x.max() + 2, y.max() + 2), np.int64)
        np.add.at(corner, (x + 1, y + 1), weights)
        for lane in range(1, len(corner)):
            corner[lane] = corner[lane - 1] + corner[lane].cumsum()
            yield 0.0
        return corner

    def heaviest(self, weights: Weights) -> Task[Truths]:
        is_wanted = weights > 0
        if not is_wanted.any():
            return is_wanted
        x, x_sides = _lanes(self._x, is_wanted)
        y, y_sides = _lanes(self._y, is_wanted)
        corner = yield from self._below_and_left(weights, x, y)
        under_side = corner[:, 1 : 2 * y_sides : 2].copy()
        yield 0.0
        up_to_side = corner[:, 2::2].copy()

        best_total = 0
        for left in range(1, 2 * x_sides, 2):
            past_rights = slice(left + 1, None, 2)
            bottoms = under_side[past_rights] - under_side[left]
            totals = up_to_side[past_rights] - up_to_side[left] - np.minimum.accumulate(bottoms, axis=1)
            width, top = np.unravel_index(totals.argmax(), totals.shape)
            if totals[width, top] > best_total or left == 1:
                best_total = totals[width, top]
                bottom = bottoms[width, : top + 1].argmin()
                inside: Truths = (left <= x) & (x <= left + 2 * width) & (2 * bottom < y) & (y <= 2 * top + 1)
            yield 1 - (1 - left / (2 * x_sides)) ** 2
        return inside if best_total > 0 else np.zeros_like(is_wanted)
