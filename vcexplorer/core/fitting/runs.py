"""The heaviest ray, or union of intervals, of points that are in order."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcexplorer.core.exact.predicates import Truths
from vcexplorer.core.fitting.maximizer import Maximizer, Weights
from vcexplorer.core.tasks import Task

_NEVER = -(2**62)


class Ranked:
    """Points by their ranks, from 0. Tied points share one. Gap g lies just below rank g, and the last above all."""

    def __init__(self, ranks: ArrayLike) -> None:
        self.ranks = np.asarray(ranks, np.intp)
        self.count = int(self.ranks.max(initial=-1)) + 1
        self._order = np.argsort(self.ranks)
        self._starts = np.searchsorted(self.ranks[self._order], np.arange(self.count + 1))

    def below(self, weights: Weights) -> Weights:
        """Along the last axis, the total weight below each gap."""
        running = np.zeros((*weights.shape[:-1], len(self.ranks) + 1), np.int64)
        np.cumsum(weights[..., self._order], axis=-1, out=running[..., 1:])
        return running[..., self._starts]


def best_switches(below: Weights, is_gap: Truths, most: int) -> tuple[Weights, list[NDArray[np.intp]]]:
    """By row: the greatest weight within 1, 2, … `most` intervals; and for each switch of label, its best gap so far.

    An interval from gap a to gap b holds below[b] − below[a], so one running maximum for each switch is the whole
    dynamic program.
    """
    held = np.zeros_like(below)
    places = np.arange(below.shape[1])
    greatest = []
    choices = []
    for switch in range(2 * most):
        is_end = switch % 2 == 1
        here = np.where(is_gap, held + below if is_end else held - below, _NEVER)
        held = np.maximum.accumulate(here, axis=1)
        choices.append(np.maximum.accumulate(np.where(here == held, places, 0), axis=1))
        if is_end:
            greatest.append(held[:, -1])
    return np.column_stack(greatest), choices


def switching_gaps(choices: Sequence[NDArray[np.intp]]) -> list[int]:
    """The gaps at which the first row's best intervals start and end, in rising order."""
    gaps = set[int]()
    at = -1
    for choice in reversed(choices):
        at = int(choice[0, at])
        gaps ^= {at}  # Two switches at one gap are none.
    return sorted(gaps)


class HeaviestIntervals(Maximizer):
    def __init__(self, ranks: ArrayLike, most: int) -> None:
        self._order = Ranked(ranks)
        self._most = most

    def heaviest(self, weights: Weights) -> Task[Truths]:
        yield 0.0
        _greatest, choices = best_switches(self._order.below(weights[None]), np.array(True), self._most)
        is_inside: Truths = np.searchsorted(switching_gaps(choices), self._order.ranks, "right") % 2 == 1
        return is_inside


class HeaviestRay(Maximizer):
    """Along any of several axes, each given by its ranks."""

    def __init__(self, axes: Sequence[ArrayLike], *, either_way: bool) -> None:
        self._axes = [Ranked(ranks) for ranks in axes]
        self._either_way = either_way

    def heaviest(self, weights: Weights) -> Task[Truths]:
        yield 0.0
        candidates = []
        for axis in self._axes:
            below = axis.below(weights)
            candidates.append(axis.ranks >= below.argmin())
            if self._either_way:
                candidates.append(axis.ranks < below.argmax())
        return max(candidates, key=lambda circles: int(weights[circles].sum()))
