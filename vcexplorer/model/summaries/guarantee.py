"""What a bound promises under the settings of a scene."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.theory.bound_contract import FLOAT_NOISE, Bound
from vcexplorer.core.theory.bounds import BOUNDS, GROWTH_BOUNDS, bound, constant
from vcexplorer.model.settings.bounds import BoundSettings
from vcexplorer.text.errors import NoGuaranteeError
from vcexplorer.text.i18n import _
from vcexplorer.text.quantities import LN10, PowerOfTen, at_most


def name_of(kind: str) -> str:
    """A bound's name in the language in force, marked if it is one-sided."""
    name = str(BOUNDS[kind].name)
    return _("{name} (one-sided)").format(name=name) if BOUNDS[kind].one_sided and not BOUNDS[kind].realizable else name


_PRECISE_SIZES = 10**13  # Floats settle N to the unit up to about here.


class Promise(Enum):
    HOLDS = auto()
    VACUOUS = auto()  # It is true, but of any hypothesis set and any sample.
    NONE = auto()  # The bound has no solution here.


@dataclass(frozen=True)
class Compared:
    log10: float
    promise: Promise

    @property
    def text(self) -> str:
        return "—" if self.promise is Promise.NONE else str(at_most(PowerOfTen(self.log10)))


@dataclass(frozen=True)
class Guarantee:
    settings: BoundSettings
    hypotheses: HypothesisSet

    @property
    def counts_hypotheses(self) -> bool:
        """Whether the chosen bound takes M rather than a growth function."""
        return BOUNDS[self.settings.kind].counts_hypotheses

    @property
    def uses_m(self) -> bool:
        """Whether some bound on show takes M."""
        return any(BOUNDS[kind].counts_hypotheses for kind in self.kinds)

    @property
    def uses_growth(self) -> bool:
        """Whether some bound on show takes a growth function."""
        return not all(BOUNDS[kind].counts_hypotheses for kind in self.kinds)

    @property
    def from_set(self) -> bool:
        return not self.counts_hypotheses and self.settings.growth == "set"

    @property
    def complexity(self) -> str:
        """The setting that says how rich the hypothesis set is."""
        return "m" if self.counts_hypotheses else "d"

    @property
    def richness(self) -> float:
        value: float = getattr(self.settings, self.complexity)
        return self.hypotheses.vc_dimension if self.from_set else value

    @property
    def richness_is_exact(self) -> bool:
        """Otherwise the set's d_VC is only known to be at most `richness`."""
        return not self.from_set or self.hypotheses.dimension.is_exact

    @property
    def kinds(self) -> list[str]:
        """The chosen bound, and those that it is compared with."""
        return list(dict.fromkeys([self.settings.kind, *self.settings.compared]))

    def of_kind(self, kind: str) -> Bound:
        settings = self.settings
        if BOUNDS[kind].counts_hypotheses:
            return bound(kind, m=settings.m)
        made = (
            bound(kind, growth=self.hypotheses)
            if settings.growth == "set"
            else bound(kind, d=settings.d, growth=settings.growth)
        )
        return made if made.realizable else replace(made, error_rate=settings.e_in)

    @cached_property
    def bound(self) -> Bound:
        return self.of_kind(self.settings.kind)

    def across(self, richness: Floats) -> Bound:
        """The bound for an array of M or d_VC. Of other sets, only Sauer's sum is known."""
        if self.counts_hypotheses:
            return replace(self.bound, log_growth=constant(richness))
        growth = GROWTH_BOUNDS["sauer" if self.from_set else self.settings.growth]
        return replace(self.bound, log_growth=lambda n: growth(n, richness), dimension=richness)

    @cached_property
    def samples(self) -> int | None:
        try:
            return int(self.bound.samples(self.settings.epsilon, self.settings.delta))
        except NoGuaranteeError:
            return None

    def suffices(self, n: int) -> bool:
        """Whether so many examples give the ε and δ that are set."""
        log_delta = self.bound.log_delta_at(np.array(float(n)), self.settings.epsilon)
        return bool(log_delta <= math.log(self.settings.delta))

    @property
    def n(self) -> int:
        """The N that was set, or solved for. Where none is enough, the least that the bound takes."""
        return (self.samples or self.bound.sizes[0]) if self.settings.solve == "n" else self.settings.n

    def log10_of(self, unknown: str, chosen: Bound, n: Floats) -> Floats:
        """log₁₀ of ε, δ or N under a bound, with the other settings as they are. It is infinite with no guarantee."""
        log_delta = math.log(self.settings.delta)
        if unknown == "delta":
            return chosen.log_delta_at(n, self.settings.epsilon) / LN10
        with np.errstate(divide="ignore"):
            return np.log10(
                chosen.epsilon_at(n, log_delta)
                if unknown == "epsilon"
                else chosen.samples_at(self.settings.epsilon, log_delta)
            )

    @cached_property
    def log10_answer(self) -> float:
        if self.settings.solve == "n":
            return math.log10(self.samples or math.inf)
        return float(self.log10_of(self.settings.solve, self.bound, np.array(float(self.settings.n))))

    @property
    def epsilon(self) -> float:
        """The ε that was set, or solved for."""
        return float(10**self.log10_answer) if self.settings.solve == "epsilon" else self.settings.epsilon

    @property
    def n_is_precise(self) -> bool:
        return self.n < _PRECISE_SIZES

    @property
    def answer(self) -> str:
        if self.settings.solve == "n" and self.samples and self.n_is_precise:
            return f"{self.samples:,}"
        return str(at_most(PowerOfTen(self.log10_answer)))

    @property
    def errors(self) -> int:
        """k for a one-sided bound: E_in·N, rounded up."""
        return self._errors_under(self.bound)

    def _errors_under(self, chosen: Bound) -> int:
        return 0 if chosen.realizable else min(math.ceil(Fraction(repr(self.settings.e_in)) * self.n), self.n)

    @property
    def e_in(self) -> Fraction:
        """What ε is measured from. For a one-sided bound that is k/N, which may be above the E_in that was set."""
        return Fraction(self.errors, self.n) if self.bound.one_sided else Fraction(repr(self.settings.e_in))

    def _promise_of(self, chosen: Bound, unknown: str, log10: float) -> Promise:
        if log10 == math.inf:
            return Promise.NONE
        if unknown == "delta" and log10 >= 0:
            return Promise.VACUOUS
        epsilon = 10**log10 if unknown == "epsilon" else self.settings.epsilon
        start = self._errors_under(chosen) / self.n if chosen.one_sided else 0
        return Promise.VACUOUS if start + epsilon >= 1 - FLOAT_NOISE else Promise.HOLDS

    @property
    def promise(self) -> Promise:
        return self._promise_of(self.bound, self.settings.solve, self.log10_answer)

    @cached_property
    def compared(self) -> dict[str, Compared]:
        """By kind, ε at this N, or δ if that is what is solved for."""
        unknown = "delta" if self.settings.solve == "delta" else "epsilon"
        found = {}
        for kind in self.kinds:
            chosen = self.of_kind(kind)
            least, most = chosen.sizes
            log10 = math.inf
            if least <= self.n <= most and not (self.settings.solve == "n" and self.samples is None):
                log10 = float(self.log10_of(unknown, chosen, np.array(float(self.n))))
            found[kind] = Compared(log10, self._promise_of(chosen, unknown, log10))
        return found
