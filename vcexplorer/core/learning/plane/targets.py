"""The synthetic population: evenly scattered places, labelled by a target and then by noise."""

from collections.abc import Sequence

import numpy as np

from vcexplorer.core.exact.predicates import Floats, Truths
from vcexplorer.core.learning.plane.population import PlanePopulation

PLACES = 500
HALF_WIDTH = 1.5
_MEMBERS_PER_PLACE = 100
_PLASTIC_NUMBER = 1.324717957244746  # Steps of its inverse powers fill a square evenly, and in no lattice's rows.
_JITTER = 0.03


def _scattered() -> tuple[Floats, Floats]:
    steps = np.arange(1, PLACES + 1)
    jitter = np.random.RandomState(0).uniform(-_JITTER, _JITTER, (2, PLACES))
    across, up = (2 * (steps / _PLASTIC_NUMBER**power % 1) - 1 for power in (1, 2))
    x = np.round(HALF_WIDTH * across + jitter[0], 3)
    x[x == 0] = 0.001  # No sine labels x = 0.
    return x, np.round(up + jitter[1], 3)


X, Y = _scattered()


def knots(count: int) -> Floats:
    """The x of each of the handles that a target's boundary runs through."""
    return np.linspace(-1.2, 1.2, count)


def boundary(heights: Sequence[float], x: Floats) -> Floats:
    """The polynomial of least degree through these heights at the `knots`."""
    coefficients = np.polyfit(knots(len(heights)), heights, len(heights) - 1)
    return np.asarray(np.polyval(coefficients, x), np.float64)


def above(heights: Sequence[float]) -> Truths:
    """Which places are above that boundary."""
    return boundary(heights, X) < Y


def noisy(is_circle: Truths, noise: float) -> PlanePopulation:
    """A hundred members at each place, of which exactly the share `noise` has the other label."""
    flipped = round(_MEMBERS_PER_PLACE * noise)
    circles = np.where(is_circle, _MEMBERS_PER_PLACE - flipped, flipped).astype(np.int64)
    return PlanePopulation(X, Y, circles, _MEMBERS_PER_PLACE - circles)
