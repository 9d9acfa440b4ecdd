"""Generalization bounds, worked in logarithms so that no size overflows."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vcexplorer.core.exact.decimals import number, whole
from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.theory.growth import MAX_N, BinomialSum, log_sauer
from vcexplorer.core.theory.tails import log_hypergeometric_tail
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError, NoGuaranteeError
from vcexplorer.text.i18n import _
from vcexplorer.text.quantities import count
from vcexplorer.text.symbols import listed

MAX_D = 100_000
MAX_M = 10**30
_LN2 = math.log(2)

# ln m(N) for an array of N.
LogGrowth = Callable[[Floats], Floats]


def _log_power(n: Floats, d: ArrayLike) -> Floats:
    """ln N^d as the courses use it. Below N = 2 or d = 2 that is no bound, and the sum takes over."""
    larger: Floats = np.maximum(np.log(n) * np.asarray(d), log_sauer(n, d))
    return larger


GROWTH_BOUNDS: dict[str, Callable[[Floats, ArrayLike], Floats]] = {"sauer": log_sauer, "power": _log_power}


def _tolerance(value: object) -> float:
    if number(value) <= 0:
        raise InputError(_("ε must be above 0, not {value}.").format(value=quoted(value)))
    return float(number(value))


def _log_probability(value: object) -> float:
    # Any float will do, so that a δ that a bound returned can be handed back to it.
    probability = value if isinstance(value, float) else float(number(value))
    if not 0 < probability < 1:
        raise InputError(_("δ must be between 0 and 1, not {value}.").format(value=quoted(value)))
    return math.log(probability)


def _least(holds: Callable[[Floats], NDArray[np.bool_]], high: ArrayLike, within: float) -> Floats:
    """For plots: the least number from 1 to `high` at which each of many conditions holds, to within a share."""
    low, top = np.array(0.0), np.log(np.asarray(high, np.float64))
    for _round in range(math.ceil(math.log2(max(float(top.max()), 1) / within))):
        middle = (low + top) / 2
        enough = holds(np.ceil(np.exp(middle)))
        low, top = np.where(enough, low, middle), np.where(enough, middle, top)
    return np.ceil(np.exp(top) - 1e-6)


def _first(holds: Callable[[Floats], NDArray[np.bool_]], high: int) -> int | None:
    """A whole number from 1 to `high` at which a condition holds and just below which it does not."""
    low, found = 0, 0
    tries = [*(4**power for power in range((high.bit_length() + 1) // 2)), high]
    while tries:
        enough = holds(np.array(tries, np.float64))
        if not (found or enough.any()):
            return None
        first = int(enough.argmax()) if enough.any() else len(tries)
        low, found = [low, *tries][first], [*tries, found][first]
        tries = list(range(low + 1, found, (found - low) // 32 + 1))
    return found


@dataclass(frozen=True)
class Bound(ABC):
    """Solved for any of ε, δ and N. The methods that end in `_at` take arrays and check nothing.

    A one-sided bound limits only E_out − E_in, for hypotheses whose training error is `error_rate`.
    """

    log_growth: LogGrowth
    error_rate: float = 0.0
    one_sided: ClassVar[bool] = False
    sizes: ClassVar[tuple[int, int]] = (1, MAX_N)
    plotted_within: ClassVar[float] = 0.003  # The share by which `samples_at` may be off.

    @staticmethod
    def points(n: Floats) -> Floats:
        """The number of points at which it takes the growth function."""
        return 2 * n

    def log_m(self, n: Floats) -> Floats:
        return self.log_growth(self.points(n))

    def errors_at(self, n: Floats) -> Floats:
        """k, rounded up. The allowance keeps 0.1 × 30 from becoming 4."""
        return np.ceil(self.error_rate * n * (1 - 1e-14))

    @abstractmethod
    def epsilon_at(self, n: Floats, log_delta: float) -> Floats: ...

    @abstractmethod
    def log_delta_at(self, n: Floats, epsilon: float) -> Floats: ...

    def samples_at(self, epsilon: float, log_delta: float) -> Floats:
        """The N needed, to the accuracy of a plot."""
        return _least(lambda n: self.log_delta_at(n, epsilon) <= log_delta, self.sizes[1], self.plotted_within)

    def _at(self, n: object, errors: object) -> tuple["Bound", Floats]:
        size = whole(n, "N", *self.sizes)
        rate = self.error_rate if errors is None else whole(errors, "errors", 0, size) / size
        return replace(self, error_rate=rate), np.array(float(size))

    def epsilon(self, n: int, delta: float, errors: int | None = None) -> float:
        """With probability at least 1 − δ, no hypothesis has a gap larger than this."""
        chosen, size = self._at(n, errors)
        return float(chosen.epsilon_at(size, _log_probability(delta)))

    def log10_delta(self, n: int, epsilon: float, errors: int | None = None) -> float:
        """log₁₀ of `delta`, which stays finite where δ is out of a float's range."""
        chosen, size = self._at(n, errors)
        return float(chosen.log_delta_at(size, _tolerance(epsilon))) / math.log(10)

    def delta(self, n: int, epsilon: float, errors: int | None = None) -> float:
        """At most this chance that some gap exceeds ε. From 1 to infinity means no guarantee; it is never 0."""
        log = self.log10_delta(n, epsilon, errors)
        return math.inf if log >= math.log10(sys.float_info.max) else max(10**log, sys.float_info.min)

    def samples(self, epsilon: float, delta: float, error_rate: float | None = None) -> int:
        """An N for which it promises ε with probability 1 − δ, and for N − 1 does not."""
        tolerance, log_delta = _tolerance(epsilon), _log_probability(delta)
        if error_rate is not None and not 0 <= number(error_rate) <= 1:
            raise InputError(_("The error rate must be from 0 to 1, not {value}.").format(value=quoted(error_rate)))
        chosen = self if error_rate is None else replace(self, error_rate=float(number(error_rate)))
        n = _first(lambda n: chosen.log_delta_at(n, tolerance) <= log_delta, self.sizes[1])
        if n is None:
            raise NoGuaranteeError(_("No N up to {limit} gives this guarantee.").format(limit=count(self.sizes[1])))
        return n


class _Exponential(Bound):
    """δ^power = factor · m · exp(−rate · ε² · N)."""

    factor: ClassVar[float]
    rate: ClassVar[float]
    power: ClassVar[float] = 1

    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        return np.sqrt((math.log(self.factor) + self.log_m(n) - self.power * log_delta) / (self.rate * n))

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        return (math.log(self.factor) + self.log_m(n) - self.rate * epsilon**2 * n) / self.power


class Finite(_Exponential):
    factor, rate = 2, 2


class VC(_Exponential):
    factor, rate = 4, 1 / 8


class VCVariant(_Exponential):
    factor, rate, power = 2, 1 / 16, 1 / 2

    @staticmethod
    def points(n: Floats) -> Floats:
        return n


class Rademacher(Bound):
    @staticmethod
    def points(n: Floats) -> Floats:
        return n

    def floor_at(self, n: Floats) -> Floats:
        """The part of ε that no δ touches."""
        return np.sqrt(2 * (np.log(2 * n) + self.log_m(n)) / n) + 1 / n

    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        return self.floor_at(n) + np.sqrt(-2 * log_delta / n)

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        room = epsilon - self.floor_at(n)
        return np.where(room > 0, -n * room**2 / 2, np.inf)


class Parrondo(Bound):
    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        return np.asarray((1 + np.sqrt(1 + n * (math.log(6) + self.log_m(n) - log_delta))) / n)

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        # Below Nε = 2 the exponent is negative and δ exceeds 1, so squaring adds no false guarantee.
        return math.log(6) + self.log_m(n) - epsilon * (n * epsilon - 2)


class Devroye(Bound):
    sizes = (3, MAX_N)

    @staticmethod
    def points(n: Floats) -> Floats:
        return n * n

    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        rest = np.maximum(n - 2, 1)
        epsilon = (1 + np.sqrt(1 + rest / 2 * (2 * _LN2 + self.log_m(n) - log_delta))) / rest
        return np.where(n > 2, epsilon, np.inf)

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        return np.where(n > 2, 2 * _LN2 + self.log_m(n) - 2 * epsilon * ((n - 2) * epsilon - 2), np.inf)


class VapnikRelative(Bound):
    one_sided = True

    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        e = (2 * _LN2 + self.log_m(n) - log_delta) / n
        return np.asarray(2 * e * (1 + np.sqrt(1 + self.errors_at(n) / n / e)))

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        return 2 * _LN2 + self.log_m(n) - n * epsilon**2 / (4 * (epsilon + self.errors_at(n) / n))


class Hypergeometric(Bound):
    """With a ghost sample of 4N. Past N = 10¹² floats no longer resolve its binomial coefficients."""

    one_sided = True
    sizes = (1, 10**12)
    plotted_within = 0.015  # Under a pixel on a log axis, and each halving costs half a millisecond.

    @staticmethod
    def points(n: Floats) -> Floats:
        return 5 * n

    def _log_tail(self, n: Floats, excess: Floats) -> Floats:
        """The chance of at most k errors in the sample, if K = 5k + 1 + excess items are bad."""
        k = self.errors_at(n)
        terms = 48 if np.size(excess) > 40 else 600
        return log_hypergeometric_tail(5 * n, np.minimum(5 * k + 1 + excess, 4 * n + k), n, k, terms)

    def excess_at(self, n: Floats, log_delta: float) -> Floats:
        """K − 1 − 5k, which is 4N·ε. At its most, E_out ≤ 1 and nothing is claimed."""
        allowed, most = log_delta - 2 * _LN2 - self.log_m(n), 4 * (n - self.errors_at(n))

        def holds(excess: Floats) -> NDArray[np.bool_]:
            return np.logical_or(self._log_tail(n, excess) <= allowed, excess >= most)

        found = _least(holds, np.maximum(most, 1), 0.008) if np.ndim(allowed) else _first(holds, max(int(most), 1))
        return np.minimum(np.asarray(found, np.float64), most)

    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        return self.excess_at(n, log_delta) / (4 * n)

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        excess = np.floor(4 * n * epsilon * (1 + 1e-14))
        log_delta = 2 * _LN2 + self.log_m(n) + self._log_tail(n, excess)
        # No error rate exceeds 1, so such a gap is certain not to be passed.
        return np.where(self.error_rate + epsilon >= 1, np.minimum(log_delta, -1000), log_delta)


BOUNDS: dict[str, type[Bound]] = {
    "finite": Finite,
    "vc": VC,
    "vc-variant": VCVariant,
    "rademacher": Rademacher,
    "parrondo": Parrondo,
    "devroye": Devroye,
    "vapnik-relative": VapnikRelative,
    "hypergeometric": Hypergeometric,
}


def constant(m: ArrayLike) -> LogGrowth:
    """A finite set has M dichotomies at most, whatever N is."""
    return lambda n: np.log(np.asarray(m, np.float64)) + np.zeros_like(n)


def _growth(d: int | None = None, growth: str | HypothesisSet = "sauer") -> LogGrowth:
    if isinstance(growth, HypothesisSet):
        if d is not None:
            raise InputError(_("Give either d or a hypothesis set, not both."))
        return (growth.formula or BinomialSum(growth.vc_dimension)).log
    if not isinstance(growth, str) or growth not in GROWTH_BOUNDS:
        message = _("The growth bound is “sauer”, “power” or a hypothesis set, not {name}.")
        raise InputError(message.format(name=quoted(growth)))
    if d is None:
        raise InputError(_("This bound needs d, or a hypothesis set as its growth."))
    dimension = whole(d, "d", 0, MAX_D)
    return lambda n: GROWTH_BOUNDS[growth](n, dimension)


def bound(name: str, /, **options: Any) -> Bound:
    """`bound("finite", m=100)`, `bound("vc", d=3, growth="power")` or `bound("devroye", growth=a_set)`."""
    if name not in BOUNDS:
        message = _("There is no bound {name}. The bounds are {known}.")
        raise InputError(message.format(name=quoted(name), known=listed(list(BOUNDS))))
    for option in options.keys() - ({"m"} if name == "finite" else {"d", "growth"}):
        raise InputError(_("{name} has no option {option}.").format(name=name, option=quoted(option)))
    if name == "finite":
        return Finite(constant(float(whole(options.get("m", 1), "M", 1, MAX_M))))
    return BOUNDS[name](_growth(**options))
