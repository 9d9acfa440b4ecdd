"""What the Bounds pane says and plots for a scene."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from vcexplorer.core.bounds import GROWTH_BOUNDS, Bound, FiniteBound, VCBound, bound
from vcexplorer.core.errors import NoGuaranteeError
from vcexplorer.core.points import Floats
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.core.text import count, from_log10
from vcexplorer.i18n import _
from vcexplorer.model.scene import BoundSettings

LN10 = math.log(10)
_DIGITS = 4


def plain(value: float) -> str:
    """A number that the user set, with all its digits."""
    return from_log10(math.log10(value), len(Decimal(repr(value)).normalize().as_tuple().digits))


def at_most(log10: float) -> str:
    """An upper bound, rounded up. A float of a huge exponent has no digits left for the mantissa."""
    return from_log10(log10, _DIGITS if abs(log10) < 1e7 else 1, up=True)


@dataclass(frozen=True)
class Guarantee:
    settings: BoundSettings
    hypotheses: HypothesisSet

    @property
    def from_set(self) -> bool:
        return self.settings.kind == "vc" and self.settings.growth == "set"

    @property
    def complexity(self) -> str:
        """The setting that says how rich the hypothesis set is."""
        return "m" if self.settings.kind == "finite" else "d"

    @property
    def richness(self) -> float:
        value: float = getattr(self.settings, self.complexity)
        return self.hypotheses.vc_dimension if self.from_set else value

    @cached_property
    def bound(self) -> Bound:
        if self.settings.kind == "finite":
            return bound("finite", m=self.settings.m)
        if self.from_set:
            return bound("vc", growth=self.hypotheses)
        return bound("vc", d=self.settings.d, growth=self.settings.growth)

    def across(self, richness: Floats) -> Bound:
        """The bound for an array of M or d_VC. Of other sets, only Sauer's sum is known."""
        if self.settings.kind == "finite":
            return FiniteBound(richness)
        growth = GROWTH_BOUNDS["sauer" if self.from_set else self.settings.growth]
        return VCBound(lambda n: growth(n, richness))

    @cached_property
    def samples(self) -> int | None:
        try:
            return self.bound.samples(self.settings.epsilon, self.settings.delta)
        except NoGuaranteeError:
            return None

    def log10_of(self, unknown: str, chosen: Bound, n: Floats) -> Floats:
        """log₁₀ of ε, δ or N under a bound, with the other settings as they are."""
        log_delta = math.log(self.settings.delta)
        if unknown == "epsilon":
            return np.log10(chosen.epsilon_at(n, log_delta))
        if unknown == "delta":
            return chosen.log_delta_at(n, self.settings.epsilon) / LN10
        return np.log10(chosen.samples_at(self.settings.epsilon, log_delta))

    @cached_property
    def log10_answer(self) -> float:
        if self.settings.solve == "n":
            return math.log10(self.samples or math.inf)
        return float(self.log10_of(self.settings.solve, self.bound, np.array(float(self.settings.n))))

    @property
    def answer(self) -> str:
        if self.settings.solve != "n":
            return at_most(self.log10_answer)
        if self.samples is None:
            return "∞"
        # Floats settle N to the unit up to about here.
        return f"{self.samples:,}" if self.samples < 10**13 else at_most(self.log10_answer)

    @property
    def empty(self) -> bool:
        return self.samples is None if self.settings.solve == "n" else self.log10_answer >= 0

    @property
    def headline(self) -> str:
        settings = self.settings
        if settings.solve == "delta":
            sentence = _("The chance of a gap above {epsilon} is at most {answer}")
            if self.empty:
                sentence = _("No guarantee: the chance of a gap above {epsilon} is at most {answer}")
        elif settings.solve == "n":
            sentence = _("{answer} examples suffice for a gap of at most {epsilon}, with {confidence} confidence")
            if self.empty:
                sentence = _("No guarantee: no N is enough when d_VC is infinite")
        elif self.empty:
            sentence = _("No guarantee: the gap is at most {answer}, but no gap exceeds 1")
        else:
            sentence = _("With {confidence} confidence the gap is at most {answer}")
        confidence = f"{(100 - 100 * Decimal(repr(settings.delta))).normalize():f}%"
        if settings.delta < 1e-6:
            confidence = f"1 − {plain(settings.delta)}"
        return sentence.format(answer=self.answer, epsilon=plain(settings.epsilon), confidence=confidence)

    @property
    def remark(self) -> str:
        """What kind of number the headline is."""
        if self.settings.solve != "n":
            if self.empty:
                return _("The bound is true but empty here. The real gap may well be small.")
            if self.settings.solve == "delta":
                return _("An upper bound, rounded up, on the chance that i.i.d. examples are bad for any h in H.")
            return _("An upper bound, rounded up, on |E_in − E_out| for every h in H at once, if examples are i.i.d.")
        if self.samples is None:
            return _("With no break point m_H(2N) = 2²ᴺ, which outgrows the exponential that should beat it.")
        if self.settings.kind == "finite" or not self.richness:
            return _("Sufficient, not necessary: the least N for which this bound gives the guarantee.")
        thumb = 10 * int(self.richness)
        times = from_log10(self.log10_answer - math.log10(thumb), 3)
        sentence = _(
            "Sufficient, not necessary. The rule of thumb, 10·d_VC, says {thumb}; the bound asks {times} times that."
        )
        return sentence.format(thumb=count(thumb), times=times)
