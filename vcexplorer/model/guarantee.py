"""What the Bounds pane says and plots for a scene."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from vcexplorer.core.bounds import BOUNDS, GROWTH_BOUNDS, Bound, bound, constant
from vcexplorer.core.errors import NoGuaranteeError
from vcexplorer.core.points import Floats
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.core.text import count, from_log10
from vcexplorer.i18n import N_, _
from vcexplorer.model.settings import BoundSettings

LN10 = math.log(10)
_DIGITS = 4

# Each bound's name, and its conditions and source.
ABOUT = {
    "finite": (
        N_("Finite set"),
        N_("Hoeffding's inequality and the union bound. Two-sided; M hypotheses fixed in advance."),
    ),
    "vc": (
        N_("VC bound"),
        N_("Vapnik and Chervonenkis. Two-sided; its proof needs Nε² ≥ 2, and below that it is empty."),
    ),
    "vc-variant": (N_("VC variant"), N_("A variant of Vapnik and Chervonenkis's bound, with m_H(N). Two-sided.")),
    "rademacher": (N_("Rademacher"), N_("The Rademacher penalty bound. Two-sided; it has a floor that no δ lowers.")),
    "parrondo": (N_("Parrondo"), N_("Parrondo and Van den Broek. Two-sided.")),
    "devroye": (N_("Devroye"), N_("Devroye. Two-sided; needs N > 2.")),
    "vapnik-relative": (
        N_("Vapnik, relative"),
        N_("Vapnik's relative deviation. One-sided: only E_out − E_in, with k = E_in·N errors."),
    ),
    "hypergeometric": (
        N_("Hypergeometric"),
        N_("Leboeuf, LeBlanc and Marchand. One-sided: only E_out − E_in, with k = E_in·N errors; N ≤ 10¹²."),
    ),
}


def name_of(kind: str) -> str:
    name = _(ABOUT[kind][0])
    return _("{name} (one-sided)").format(name=name) if BOUNDS[kind].one_sided else name


def plain(value: float) -> str:
    """A number that the user set, with all its digits."""
    return from_log10(math.log10(value), len(Decimal(repr(value)).normalize().as_tuple().digits)) if value else "0"


def at_most(log10: float) -> str:
    """An upper bound, rounded up. A float of a huge exponent has no digits left for the mantissa."""
    if math.isinf(log10):
        return "∞" if log10 > 0 else "0"
    return from_log10(log10, _DIGITS if abs(log10) < 1e7 else 1, up=True)


@dataclass(frozen=True)
class Guarantee:
    settings: BoundSettings
    hypotheses: HypothesisSet

    @property
    def from_set(self) -> bool:
        return self.settings.kind != "finite" and self.settings.growth == "set"

    @property
    def complexity(self) -> str:
        """The setting that says how rich the hypothesis set is."""
        return "m" if self.settings.kind == "finite" else "d"

    @property
    def richness(self) -> float:
        value: float = getattr(self.settings, self.complexity)
        return self.hypotheses.vc_dimension if self.from_set else value

    @property
    def kinds(self) -> list[str]:
        """The chosen bound, and those that it is compared with."""
        return list(dict.fromkeys([self.settings.kind, *self.settings.compared]))

    def of_kind(self, kind: str) -> Bound:
        settings = self.settings
        if kind == "finite":
            return bound(kind, m=settings.m)
        made = (
            bound(kind, growth=self.hypotheses)
            if settings.growth == "set"
            else bound(kind, d=settings.d, growth=settings.growth)
        )
        return replace(made, error_rate=settings.e_in)

    @cached_property
    def bound(self) -> Bound:
        return self.of_kind(self.settings.kind)

    def across(self, richness: Floats) -> Bound:
        """The bound for an array of M or d_VC. Of other sets, only Sauer's sum is known."""
        if self.settings.kind == "finite":
            return replace(self.bound, log_growth=constant(richness))
        growth = GROWTH_BOUNDS["sauer" if self.from_set else self.settings.growth]
        return replace(self.bound, log_growth=lambda n: growth(n, richness))

    @cached_property
    def samples(self) -> int | None:
        try:
            return self.bound.samples(self.settings.epsilon, self.settings.delta)
        except NoGuaranteeError:
            return None

    @property
    def n(self) -> int:
        """The N that was set, or solved for."""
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
    def answer(self) -> str:
        # Floats settle N to the unit up to about here.
        exact = self.settings.solve == "n" and self.samples and self.samples < 10**13
        return f"{self.samples:,}" if exact else at_most(self.log10_answer)

    @property
    def empty(self) -> bool:
        return self.samples is None if self.settings.solve == "n" else self.log10_answer >= 0

    @property
    def headline(self) -> str:
        settings = self.settings
        if self.log10_answer == math.inf:
            sentence = _("No guarantee: no δ gives a gap of {epsilon} at this N")
            if settings.n < self.bound.sizes[0] and settings.solve != "n":
                sentence = _("No guarantee: this bound needs N > 2")
            elif settings.solve == "n":
                sentence = _("No guarantee: no N up to {limit} is enough")
        elif settings.solve == "delta":
            sentence = _("The chance of a gap above {epsilon} is at most {answer}")
            if self.empty:
                sentence = _("No guarantee: the chance of a gap above {epsilon} is at most {answer}")
        elif settings.solve == "n":
            sentence = _("{answer} examples suffice for a gap of at most {epsilon}, with {confidence} confidence")
        elif self.empty:
            sentence = _("No guarantee: the gap is at most {answer}, but no gap exceeds 1")
        elif self.bound.one_sided:
            sentence = _("With {confidence} confidence E_out exceeds E_in by at most {answer}")
        else:
            sentence = _("With {confidence} confidence the gap is at most {answer}")
        confidence = f"{(100 - 100 * Decimal(repr(settings.delta))).normalize():f}%"
        if settings.delta < 1e-6:
            confidence = f"1 − {plain(settings.delta)}"
        limit = count(self.bound.sizes[1])
        return sentence.format(answer=self.answer, epsilon=plain(settings.epsilon), confidence=confidence, limit=limit)

    @cached_property
    def compared(self) -> dict[str, float]:
        """By kind, log₁₀ of ε at this N, or of δ if that is what is solved for."""
        unknown, n = "delta" if self.settings.solve == "delta" else "epsilon", np.array(float(min(self.n, 10**12)))
        return {kind: float(self.log10_of(unknown, self.of_kind(kind), n)) for kind in self.kinds}

    def _tightest(self) -> str:
        """One-sided bounds claim less, so they are ranked apart. The finite bound is about another H."""
        symbol, sentences = "δ" if self.settings.solve == "delta" else "ε", []
        for one_sided, sentence in (
            (False, _("Tightest two-sided at this N: {name}, {value}.")),
            (True, _("Tightest one-sided: {name}, {value}.")),
        ):
            kinds = [kind for kind in self.kinds if BOUNDS[kind].one_sided == one_sided and kind != "finite"]
            if kinds:
                log10, kind = min((self.compared[kind], kind) for kind in kinds)
                sentences.append(sentence.format(name=_(ABOUT[kind][0]), value=f"{symbol} ≤ {at_most(log10)}"))
        if "finite" in self.kinds:
            sentences.append(_("The finite bound is about another H, and is not ranked."))
        return " ".join(sentences)

    @property
    def remark(self) -> str:
        """What kind of number the headline is."""
        if len(self.kinds) > 1:
            return self._tightest()
        if self.empty:
            if math.isinf(self.richness):
                return _("With no break point m_H(N) = 2ᴺ, which outgrows the exponential that should beat it.")
            return _("The bound is true but empty here. The real gap may well be small.")
        if self.settings.solve == "delta":
            return _("An upper bound, rounded up, on the chance that i.i.d. examples are bad for any h in H.")
        if self.settings.solve == "epsilon":
            return _("An upper bound, rounded up, for every h in H at once, if the examples are i.i.d.")
        if self.settings.kind == "finite" or not 0 < self.richness < math.inf:
            return _("Sufficient, not necessary: the least N for which this bound gives the guarantee.")
        thumb = 10 * int(self.richness)
        times = from_log10(self.log10_answer - math.log10(thumb), 3)
        sentence = _(
            "Sufficient, not necessary. The rule of thumb, 10·d_VC, says {thumb}; the bound asks {times} times that."
        )
        return sentence.format(thumb=count(thumb), times=times)
