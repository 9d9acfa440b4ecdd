"""Points sorted by one number. Rays and intervals need nothing else."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np

from vcexplorer.core.exact.bit_masks import Masks, pack
from vcexplorer.core.exact.decimals import between, power_below, rounded
from vcexplorer.core.fitting.maximizer import Maximizer
from vcexplorer.core.geometry.points import MAX_POINTS, Points
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.tasks import Task
from vcexplorer.core.theory.growth import sauer


class SortedAxis:
    """The distinct keys in rising order. Gap g lies just below the g-th of them; the last, above all."""

    def __init__(self, keys: Sequence[int], scale: int, size: Fraction) -> None:
        self.keys = keys
        self.scale = scale
        self.size = size
        self.values = sorted(set(keys))
        rank = {value: at for at, value in enumerate(self.values)}
        self.ranks = [rank[key] for key in keys]
        self.point_at = {at: index for index, at in reversed(list(enumerate(self.ranks)))}

    @cached_property
    def above(self) -> Masks:
        """For each gap, the points above it."""
        return pack(np.array(self.ranks) >= np.arange(len(self.values) + 1)[:, None])

    def cut(self, gap: int) -> Fraction:
        """A short decimal well inside a gap."""
        if not self.values:
            return Fraction(0)
        if 0 < gap < len(self.values):
            return between(*(Fraction(value, self.scale) for value in self.values[gap - 1 : gap + 1]))
        step = self.size / 8
        end = Fraction(self.values[-1 if gap else 0], self.scale)
        return rounded(end + step if gap else end - step, step / 4)

    def runs(self, labels: str) -> list[tuple[str, int, int]]:
        """Each stretch of equal labels, with the gaps at its two ends. Tied points must agree."""
        runs = []
        start = 0
        for label, run in groupby(labels[self.point_at[at]] for at in range(len(self.values))):
            end = start + len(list(run))
            runs.append((label, start, end))
            start = end
        return runs

    def spans(self, labels: str) -> tuple[tuple[Fraction, Fraction], ...]:
        """An interval around each run of ○, or with none, one that lies past all the points."""
        spans = tuple((self.cut(start), self.cut(end)) for label, start, end in self.runs(labels) if label == "+")
        past = self.cut(len(self.values))
        return spans or ((past, past + power_below(self.size)),)

    def find(self, labels: str, pattern: str) -> tuple[int, ...] | None:
        """Points that spell an alternating pattern in rising order, if there are any."""
        runs = self.runs(labels)
        runs = runs[1:] if runs and runs[0][0] != pattern[0] else runs
        if len(runs) < len(pattern):
            return None
        return (self.point_at[runs[0][2] - 1], *(self.point_at[run[1]] for run in runs[1 : len(pattern)]))

    def unions(self, count: int) -> Iterator[tuple[Masks, float]]:
        """Every union of at most `count` intervals: the labels flip at an even number of gaps."""
        gaps = len(self.above)
        step = max(1, (60_000 if len(self.keys) <= 64 else 6_000) // gaps)

        def flip(masks: Masks, last: np.ndarray, flips: int) -> Iterator[Masks]:
            if flips % 2 == 0:
                yield masks
            for at in range(0, len(masks) if flips < 2 * count else 0, step):
                parent, gap = np.nonzero(np.arange(gaps) > last[at : at + step, None])
                yield from flip(masks[at + parent] ^ self.above[gap], gap, flips + 1)

        total = sauer(gaps - 1, 2 * count)
        done = 0
        for masks in flip(self.above[-1:], np.array([-1]), 0):
            done += len(masks)
            yield masks, done / total


@lru_cache(maxsize=8)
def along(points: Points, axis: int) -> SortedAxis:
    """The points in order along one coordinate, which is given by its index."""
    return SortedAxis([row[axis] for row in points.integers], points.scale, points.extents[axis])


@dataclass(frozen=True)
class SweptSet(HypothesisSet):
    """A set that needs only the order of the points to find its heaviest dichotomy, and so can fit any number."""

    @abstractmethod
    def _maximizer(self, points: Points) -> Maximizer: ...

    def _maximizing(self, points: Points) -> Task[Maximizer]:
        yield 0.0
        return self._maximizer(points)

    def fit_limit(self, points: Points) -> int:
        return MAX_POINTS
