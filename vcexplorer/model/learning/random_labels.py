"""How well a set fits coin flips, on more and more of the same points."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.fitting.maximizer import Maximizer, Weights
from vcexplorer.core.fitting.rademacher import MOST_EXACT, RademacherComplexity, best_agreements, coin_flips, estimated
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.learning.plane.learners import maximizing
from vcexplorer.core.learning.plane.population import PlanePopulation
from vcexplorer.core.tasks import Task
from vcexplorer.model.learning.learned import Learned, judging
from vcexplorer.model.settings.learn import MOST_COINS, MOST_FLIPS
from vcexplorer.text.errors import TooLargeError

SIZES = (*range(1, 13), 14, 16, 20, 30, 50, 100, MOST_COINS)
_FLIPS_FOR_CURVE = 100
_DRAWS = 10 * MOST_COINS


@lru_cache(maxsize=16)
def first_places(population: PlanePopulation, seed: int, n: int) -> PlanePopulation:
    """The first n different places that a long sample meets, or all that it meets. They are labelled ○."""
    rows, _is_circle = population.rows_of(population.draw(_DRAWS, seed, 0))
    places = list(dict.fromkeys(zip(population.x[rows].tolist(), population.y[rows].tolist(), strict=True)))[:n]
    x, y = zip(*places, strict=True)
    return PlanePopulation.of(x, y, np.ones(len(places)))


def tracing(
    hypotheses: HypothesisSet, population: PlanePopulation, seed: int, curve: dict[int, RademacherComplexity]
) -> Task[None]:
    """Fill in R by N, as far as the set can be fitted exactly."""
    with suppress(TooLargeError):
        for n in SIZES:
            points = first_places(population, seed, n).points
            curve[len(points)] = yield from hypotheses.averaging(points, _FLIPS_FOR_CURVE, seed)


@dataclass(frozen=True, eq=False)
class Flips:
    """`MOST_FLIPS` random labelings of some points."""

    hypotheses: HypothesisSet
    places: PlanePopulation
    maximizer: Maximizer
    signs: Weights
    correlations: Floats  # For each flip, max_h (1/N)·Σ σᵢ·h(xᵢ).
    complexity: RademacherComplexity

    def fitting(self, flip: int) -> Task[Learned]:
        """The best hypothesis for one of the flips, which are numbered from 0."""
        signs = self.signs[flip]
        _labels, best = yield from self.hypotheses.heaviest(self.places.points, self.maximizer, signs)
        labelled = PlanePopulation.of(self.places.x, self.places.y, signs > 0)
        return (yield from judging(best, labelled, labelled))


def flipping(hypotheses: HypothesisSet, places: PlanePopulation, seed: int) -> Task[Flips]:
    """Fit them all. The complexity is exact for few points, and otherwise the average over all of these flips."""
    size = len(places.x)
    maximizer = yield from maximizing(hypotheses, places)
    signs = coin_flips(size, MOST_FLIPS, seed)
    correlations = (yield from best_agreements(maximizer, signs)) / size
    if size <= MOST_EXACT:
        complexity = yield from hypotheses.averaging(places.points, MOST_FLIPS, seed)
    else:
        complexity = estimated(correlations)
    return Flips(hypotheses, places, maximizer, signs, correlations, complexity)
