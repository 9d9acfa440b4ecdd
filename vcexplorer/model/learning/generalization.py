"""Gaps against N: that of g, the largest in H, and what the Rademacher bound allows."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from vcexplorer.core.fitting.rademacher import best_agreements, coin_flips, gap_bound
from vcexplorer.core.fitting.runs import Ranked
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.learning.plane.gaps import Gaps, preparing_gaps
from vcexplorer.core.learning.plane.learners import Learner, maximizing
from vcexplorer.core.learning.plane.population import PlanePopulation
from vcexplorer.core.tasks import Task
from vcexplorer.text.errors import TooLargeError

SIZES = (5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
# For a set that is quick to fit, and for one that is slow.
_SAMPLES = 20
_FEW_SAMPLES = 5
_FLIPS = 64
_FEW_FLIPS = 6


@dataclass(frozen=True)
class Simulated:
    """A Rademacher complexity, as so many flips gave it."""

    value: float
    flips: int


@dataclass
class GapCurves:
    """By N, filled in as the work goes on. An N that is too large for an exact fit stays out."""

    own: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    largest: dict[int, list[float]] = field(default_factory=dict)
    rademacher: dict[int, Simulated] = field(default_factory=dict)
    samples: int = _SAMPLES

    def rademacher_bounds(self, delta: float) -> dict[int, float]:
        """By N, the bound on E_out − E_in that the first sample gives."""
        return {n: gap_bound(each.value, each.flips, n, delta) for n, each in self.rademacher.items()}


def _complexity(hypotheses: HypothesisSet, population: PlanePopulation, n: int, seed: int) -> Task[Simulated]:
    """On the first sample of n. Each example has a coin of its own, even where two are at one place."""
    rows, is_circle = population.rows_of(population.draw(n, seed, 0))
    sample = PlanePopulation.of(population.x[rows], population.y[rows], is_circle)
    maximizer = yield from maximizing(hypotheses, sample.merged)
    flips = _FLIPS if maximizer.is_quick else _FEW_FLIPS
    by_place = np.diff(Ranked(sample.place_of_row).below(coin_flips(n, flips, seed)))
    agreements = yield from best_agreements(maximizer, by_place)
    return Simulated(float(agreements.mean()) / n, flips)


def _own_gaps(learner: Learner, population: PlanePopulation, seed: int, trial: int, curves: GapCurves) -> Task[None]:
    with suppress(TooLargeError):
        for n in SIZES:
            sample = population.sample(n, seed, trial)
            g = yield from learner.learning(sample, seed)
            e_in = yield from sample.error(g)
            e_out = yield from population.error(g)
            curves.own[n].append(float(abs(e_out - e_in)))


def _largest_gaps(gaps: Gaps, seed: int, curves: GapCurves) -> Task[None]:
    for n in SIZES:
        samples = np.array([gaps.population.draw(n, seed, trial) for trial in range(curves.samples)])
        curves.largest[n] = ((yield from gaps.largest(samples)) / gaps.unit(n)).tolist()


def measuring(learner: Learner, population: PlanePopulation, seed: int, curves: GapCurves) -> Task[None]:
    """Fill the curves in. Both gaps are measured on the same samples."""
    yield from _own_gaps(learner, population, seed, 0, curves)
    if hypotheses := learner.hypotheses:
        with suppress(TooLargeError):
            gaps = yield from preparing_gaps(hypotheses, population)
            curves.samples = _SAMPLES if gaps.maximizer.is_quick else _FEW_SAMPLES
            yield from _largest_gaps(gaps, seed, curves)
        with suppress(TooLargeError):
            for n in SIZES:
                curves.rademacher[n] = yield from _complexity(hypotheses, population, n, seed)
    for trial in range(1, curves.samples):
        yield from _own_gaps(learner, population, seed, trial, curves)
