"""Exact linear separation, by Wolfe's search for the point of a convex hull nearest the origin.

Some w has w·v > 0 for every vector v exactly when the hull of the vectors misses the origin. Then
its nearest point is the w of widest margin. If not, the search ends on affinely independent
vectors with the origin strictly among them, so none can be left out: a minimal proof.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from vcexplorer.core.exact.predicates import Integers


@dataclass(frozen=True)
class Separator:
    weights: list[int]
    margin: int  # The least w·v.


# Positive weights, by index of vector, under which the vectors sum to zero.
Balance = dict[int, int]


def separate(vectors: Integers) -> Separator | Balance:
    """Decide one or more vectors, given as Python integers."""
    rows: list[list[int]] = vectors.tolist()
    mix = {0: 1}
    while True:
        point = [sum(map(mul, mix.values(), column)) for column in zip(*(rows[i] for i in mix), strict=True)]
        if not any(point):
            return dict(sorted(mix.items()))
        heights = vectors.dot(point)
        lowest = int(heights.argmin())
        # A margin within 2% of the widest looks the same, and saves the slowest steps.
        if 50 * heights[lowest] * sum(mix.values()) >= 49 * sum(map(mul, point, point)):
            return Separator(point, heights[lowest])
        mix = _settle({**mix, lowest: 0}, rows)


def _settle(mix: Balance, rows: list[list[int]]) -> Balance:
    """Move toward the nearest point of the affine hull, dropping each vector whose weight reaches 0."""
    while True:
        target = _nearest_affine([rows[i] for i in mix])
        if min(target) > 0:
            return dict(zip(mix, target, strict=True))
        pairs = list(zip(mix.values(), target, strict=True))
        have, want = max((pair for pair in pairs if pair[1] <= 0), key=lambda p: Fraction(-p[1], p[0]))
        moved = [have * then - want * now for now, then in pairs]
        mix = {index: weight for index, weight in zip(mix, moved, strict=True) if weight}


def _nearest_affine(rows: list[list[int]]) -> list[int]:
    """Weights, up to a positive factor, of the point of the affine hull that is nearest the origin."""
    # The Gram matrix plus ones is positive definite, so Bareiss's elimination needs no pivoting.
    system = [[*(sum(map(mul, a, b)) + 1 for b in rows), 1] for a in rows]
    divisor = 1
    for step in range(len(rows)):
        pivot, *lead = system[step]
        system = [
            lead if at == step else [(a * pivot - row[0] * b) // divisor for a, b in zip(row[1:], lead, strict=True)]
            for at, row in enumerate(system)
        ]
        divisor = pivot
    weights = [row[0] for row in system]
    shared = math.gcd(*weights)
    return [weight // shared for weight in weights]
