"""Exact tail probabilities. Which outcomes count is settled in integers; only the sum is a float."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from vcexplorer.core.exact.decimals import number, whole
from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.theory.growth import log_binomial
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.messages import Message

MAX_DRAWS = 10**9


def ratio(value: object) -> Fraction:
    """The decimal that a setting shows."""
    return value if isinstance(value, Fraction) else Fraction(number(value))


def within(n: int, mean: Fraction, epsilon: Fraction) -> tuple[int, int]:
    """The least and the greatest count out of n whose frequency is at most ε from the mean."""
    denominator = mean.denominator * epsilon.denominator
    centre = n * mean.numerator * epsilon.denominator
    reach = n * epsilon.numerator * mean.denominator
    return -((reach - centre) // denominator), (centre + reach) // denominator


def always_deviates(n: int, mean: Fraction, epsilon: Fraction) -> bool:
    """Whether no count at all is within ε."""
    low, high = within(n, mean, epsilon)
    return low > high


def log_choose(n: ArrayLike, k: ArrayLike) -> Floats:
    """ln C(n, k), and −∞ where there is no way."""
    n, k = np.broadcast_arrays(np.asarray(n, np.float64), np.asarray(k, np.float64))
    fewer = np.minimum(k, n - k)
    logs: Floats = np.where(fewer < 0, -np.inf, log_binomial(n, np.maximum(fewer, 0)))
    return logs


def log_binomial_mass(n: ArrayLike, k: ArrayLike, p: float) -> Floats:
    """ln P[k successes in n trials], each of which succeeds with probability p."""
    n, k = np.asarray(n, np.float64), np.asarray(k, np.float64)
    if not 0 < p < 1:
        return np.where(k == p * n, 0.0, -np.inf)
    logs: Floats = log_choose(n, k) + k * math.log(p) + (n - k) * math.log1p(-p)
    return logs


def _log_upper_tail(n: Floats, k: Floats, p: float) -> Floats:
    """ln P[X ≥ k] for k above the mean, where the terms fall."""
    if not 0 < p < 1:
        return np.full(n.shape, -np.inf)
    odds = p / (1 - p)
    slowest = float(np.clip((n - k) / (k + 1) * odds, 1e-9, 1 - 1e-12).max())
    steps = np.arange(math.ceil(min(5 * math.sqrt(n.max()) + 30, -40 / math.log(slowest))))
    terms = np.cumprod(np.maximum((n - k)[:, None] - steps, 0) / (k[:, None] + 1 + steps) * odds, axis=1)
    logs: Floats = log_binomial_mass(n, k, p) + np.log1p(terms.sum(axis=1))
    return logs


def log_deviation(sizes: Sequence[int], mu: Fraction, epsilon: Fraction) -> Floats:
    """ln P[|ν − μ| > ε] for each sample size."""
    n = np.array(sizes, np.float64)
    low, high = np.array([within(size, mu, epsilon) for size in sizes], np.float64).T
    logs: Floats = np.logaddexp(_log_upper_tail(n, high + 1, float(mu)), _log_upper_tail(n, n - low + 1, float(1 - mu)))
    return np.minimum(logs, 0)


def deviation_probability(n: int, mu: float, epsilon: float) -> float:
    """P[|ν − μ| > ε] for the share ν among n independent draws. Exactly ε away is not a deviation."""
    if not 0 <= ratio(mu) <= 1:
        raise InputError(Message("μ must be from 0 to 1, not {value}.").format(value=quoted(mu)))
    if ratio(epsilon) < 0:
        raise InputError(Message("ε cannot be negative."))
    return math.exp(log_deviation([whole(n, "N", 1, MAX_DRAWS)], ratio(mu), min(ratio(epsilon), Fraction(1)))[0])


def log_hypergeometric_mass(total: ArrayLike, bad: ArrayLike, draws: ArrayLike, k: ArrayLike) -> Floats:
    """ln of the chance of k bad items in draws without replacement."""
    total, bad, draws, k = np.broadcast_arrays(total, bad, draws, k)
    ways = log_choose(np.stack([bad, total - bad, total]), np.stack([k, draws - k, draws]))
    logs: Floats = ways[0] + ways[1] - ways[2]
    return logs


def log_hypergeometric_tail(total: Floats, bad: Floats, draws: Floats, k: Floats, terms: int) -> Floats:
    """ln P[at most k bad], from above: so many terms exactly, and the rest as a geometric series.

    Where k is not below the mode the chance is near 1, and this says 1.
    """
    total, bad, draws, k = (part[..., None] for part in np.broadcast_arrays(total, bad, draws, k))
    at = k - np.arange(int(min(terms, k.max(initial=0) + 1)))
    with np.errstate(all="ignore"):
        ratios = np.maximum(at * (total - bad - draws + at), 0) / ((bad - at + 1) * (draws - at + 1))
        shares = np.cumprod(ratios, axis=-1)
        rest = shares[..., -1] * ratios[..., -1] / (1 - ratios[..., -1])
        logs = log_hypergeometric_mass(total, bad, draws, k)[..., 0] + np.log1p(shares.sum(axis=-1) + rest)
    return np.where((bad > k)[..., 0] & (ratios[..., 0] < 1), np.minimum(logs, 0), 0.0)


def halves_apart(n: int, epsilon: Fraction, mistakes: Sequence[int]) -> Floats:
    """For each number of mistakes among 2n points, the chance that random halves' error rates differ by over ε/2."""
    factorials = np.concatenate([[0], np.log(np.arange(1, n + 1)).cumsum()])
    ways = np.concatenate([factorials[n] - factorials - factorials[::-1], np.full(2 * n, -np.inf)])
    first = np.arange(n + 1)
    total = np.array(mistakes)[:, None]
    apart = abs(2 * first - total) > math.floor(epsilon * n / 2)
    return np.asarray(np.sum(np.exp(ways[first] + ways[total - first] - log_choose(2 * n, total)), axis=1, where=apart))


@dataclass(frozen=True)
class BestCoin:
    """The most heads that any of so many people gets, each with so many flips of a fair coin.

    Small probabilities are never found as differences from 1, in which they would cancel.
    """

    people: int
    flips: int

    @cached_property
    def _ways_below(self) -> list[int]:
        """For k from 0 to flips + 1, in how many ways one person gets fewer than k heads."""
        return [0, *accumulate(math.comb(self.flips, heads) for heads in range(self.flips + 1))]

    def _log_below(self, heads: int) -> float:
        """ln P[everyone gets fewer than so many heads]."""
        total = 1 << self.flips
        ways = self._ways_below[min(max(heads, 0), self.flips + 1)]
        if not ways:
            return -math.inf
        one = math.log1p((ways - total) / total) if 2 * ways > total else math.log(ways / total)
        return self.people * one

    def at_least(self, heads: int) -> float:
        """The probability that someone gets so many heads, or more."""
        return -math.expm1(self._log_below(heads))

    def deviation(self, epsilon: Fraction) -> float:
        """The probability that the best fraction of heads is more than ε from one half."""
        low, high = within(self.flips, Fraction(1, 2), epsilon)
        return min(math.exp(self._log_below(low)) + self.at_least(high + 1), 1.0)

    @cached_property
    def masses(self) -> Floats:
        return -np.diff([self.at_least(heads) for heads in range(self.flips + 2)])

    @property
    def mean_best(self) -> float:
        """The mean of the greatest fraction of heads."""
        return sum(map(self.at_least, range(1, self.flips + 1))) / self.flips

    @property
    def mean_least(self) -> float:
        """The mean of the least fraction of heads, which by symmetry is what the best one lacks of 1."""
        return sum(math.exp(self._log_below(heads)) for heads in range(1, self.flips + 1)) / self.flips


def student_95(count: int) -> float:
    """How many standard errors a 95% interval reaches from the mean of 2 or more values: Student's t, rounded up."""
    freedom = count - 1
    few = {1: 12.71, 2: 4.31, 3: 3.19, 4: 2.78}
    return few.get(freedom, 1.96 + 2.38 / freedom + 3.5 / freedom**2)  # Its expansion in 1/freedom.
