"""Generalization bounds, worked in logarithms so that no size overflows."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from vcexplorer.core.decimals import number, quoted, whole
from vcexplorer.core.errors import InputError, NoGuaranteeError
from vcexplorer.core.growth import MAX_N, Formula, log_sauer
from vcexplorer.core.points import Floats
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.core.text import listed
from vcexplorer.i18n import _

MAX_D = 100_000
MAX_M = 10**30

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


def _size(n: object) -> Floats:
    return np.array(float(whole(n, "N", 1, MAX_N)))


class Bound(ABC):
    """δ = (a count of cases) · exp(−rate · ε² · N), solved for any of ε, δ and N.

    The methods that end in `_at` take arrays and check nothing; they draw the curves.
    """

    rate: ClassVar[float]

    @abstractmethod
    def log_cases(self, n: Floats) -> Floats:
        """The logarithm of the factor in front."""

    def epsilon_at(self, n: Floats, log_delta: float) -> Floats:
        return np.sqrt((self.log_cases(n) - log_delta) / (self.rate * n))

    def log_delta_at(self, n: Floats, epsilon: float) -> Floats:
        return self.log_cases(n) - self.rate * epsilon**2 * n

    def samples_at(self, epsilon: float, log_delta: float) -> Floats:
        """The N needed, to the accuracy of a plot."""
        n = np.array(1e40)
        for _step in range(6):
            n = np.ceil((self.log_cases(n) - log_delta) / (self.rate * epsilon**2))
        return n

    def epsilon(self, n: int, delta: float) -> float:
        """With probability at least 1 − δ, no hypothesis has a gap larger than this."""
        return float(self.epsilon_at(_size(n), _log_probability(delta)))

    def log10_delta(self, n: int, epsilon: float) -> float:
        """log₁₀ of `delta`, which stays finite where δ is out of a float's range."""
        return float(self.log_delta_at(_size(n), _tolerance(epsilon))) / math.log(10)

    def delta(self, n: int, epsilon: float) -> float:
        """At most this chance that some gap exceeds ε. It may exceed 1, and is never rounded to 0."""
        log = self.log10_delta(n, epsilon)
        return math.inf if log >= math.log10(sys.float_info.max) else max(10**log, sys.float_info.min)

    def samples(self, epsilon: float, delta: float) -> int:
        """The least N for which this bound promises ε with probability 1 − δ."""
        tolerance, log_delta = _tolerance(epsilon), _log_probability(delta)
        # ε falls as N grows, so narrow a bracket, trying many N in each step.
        low, high = 0, 0
        tries = [4**power for power in range(51)]
        while tries:
            enough = self.log_delta_at(np.array(tries, np.float64), tolerance) <= log_delta
            if not (high or enough.any()):
                raise NoGuaranteeError(_("No N up to 10³⁰ gives this guarantee."))
            first = int(enough.argmax()) if enough.any() else len(tries)
            low, high = [low, *tries][first], [*tries, high][first]
            tries = list(range(low + 1, high, (high - low) // 64 + 1))
        return high


@dataclass(frozen=True)
class FiniteBound(Bound):
    """Hoeffding's inequality and the union bound: δ = 2M·exp(−2ε²N)."""

    m: ArrayLike
    rate = 2

    def log_cases(self, n: Floats) -> Floats:
        return np.log(2 * np.asarray(self.m, np.float64)) + np.zeros_like(n)


@dataclass(frozen=True)
class VCBound(Bound):
    """Vapnik and Chervonenkis: δ = 4·m(2N)·exp(−ε²N/8)."""

    log_growth: LogGrowth
    rate = 1 / 8

    def log_cases(self, n: Floats) -> Floats:
        return math.log(4) + self.log_growth(2 * n)


def _finite(m: int = 1) -> Bound:
    return FiniteBound(float(whole(m, "M", 1, MAX_M)))


def _vc(d: int | None = None, growth: str | HypothesisSet = "sauer") -> Bound:
    if isinstance(growth, HypothesisSet):
        if d is not None:
            raise InputError(_("Give either d or a hypothesis set, not both."))
        return VCBound((growth.formula or Formula(growth.vc_dimension)).log)
    if not isinstance(growth, str) or growth not in GROWTH_BOUNDS:
        message = _("The growth bound is “sauer”, “power” or a hypothesis set, not {name}.")
        raise InputError(message.format(name=quoted(growth)))
    if d is None:
        raise InputError(_("The VC bound needs d, or a hypothesis set as its growth."))
    dimension = whole(d, "d", 0, MAX_D)
    return VCBound(lambda n: GROWTH_BOUNDS[growth](n, dimension))


_BOUNDS: dict[str, tuple[Callable[..., Bound], list[str]]] = {
    "finite": (_finite, ["m"]),
    "vc": (_vc, ["d", "growth"]),
}


def bound(name: str, **options: Any) -> Bound:
    """`bound("finite", m=100)`, `bound("vc", d=3, growth="power")` or `bound("vc", growth=a_set)`."""
    if name not in _BOUNDS:
        message = _("There is no bound {name}. The bounds are {known}.")
        raise InputError(message.format(name=quoted(name), known=listed(list(_BOUNDS))))
    build, known = _BOUNDS[name]
    for option in options.keys() - known:
        raise InputError(_("{name} has no option {option}.").format(name=name, option=quoted(option)))
    return build(**options)
