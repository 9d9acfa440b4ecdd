"""What one sample shows about a family of nested sets, and what may be said of it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.theory.bounds import VC, Finite, constant
from vcexplorer.core.theory.growth import log_sauer
from vcexplorer.model.settings.tradeoff import TradeoffSettings
from vcexplorer.text.i18n import _

DELTA = 0.1


def level_name(settings: TradeoffSettings, level: int) -> str:
    """A level of complexity as the chosen family counts it: by k, or by the size of H."""
    return f"k = {level}" if settings.family == "intervals" else f"|H| = {2**level + 1:,}"


def penalties(settings: TradeoffSettings, levels: int) -> Floats:
    """Ω at each level: the VC bound with d_VC = 2k, or the finite bound for a grid.

    Choosing by the bound needs it to hold at every level at once, so each gets an equal part of δ.
    """
    each = np.arange(1.0, levels + 1)
    bound = VC(lambda n: log_sauer(n, 2 * each)) if settings.family == "intervals" else Finite(constant(2**each + 1))
    return bound.epsilon_at(np.array(float(settings.n)), math.log(DELTA / levels))


@dataclass(frozen=True)
class ComplexitySummary:
    """Each array has a value per level. Indexes count from 0, and levels from 1."""

    settings: TradeoffSettings
    e_in: Floats
    e_out: Floats
    approximation: Floats  # The least E_out in the set.

    @cached_property
    def bounded(self) -> Floats:
        return self.e_in + penalties(self.settings, len(self.e_in))

    @property
    def picked(self) -> int | None:
        """The index that structural risk minimization picks, unless the bound is vacuous at all of them."""
        return int(self.bounded.argmin()) if self.bounded.min() < 1 else None

    @property
    def lowest(self) -> int:
        return int(self.e_out.argmin())

    def headline(self, index: int) -> str:
        lowest = self.lowest
        if self.e_out[index] == self.e_out[lowest]:
            sentence = _("{name} has the lowest E_out on this sample")
        elif self.approximation[index] > self.approximation[lowest]:
            sentence = _("{name} is too simple: {best} does better")
        elif self.e_in[index] < self.e_in[lowest]:
            sentence = _("{name} overfits: {best} does better")
        else:
            sentence = _("{name} is rich enough, but on this sample {best} does better")
        return sentence.format(name=level_name(self.settings, index + 1), best=level_name(self.settings, lowest + 1))

    @property
    def choices(self) -> str:
        best = level_name(self.settings, self.lowest + 1)
        if self.picked is None:
            return _("The bound is vacuous for every one of these sets; {best} has the lowest E_out").format(best=best)
        sentence = _("Structural risk minimization picks {picked}; {best} has the lowest E_out")
        return sentence.format(picked=level_name(self.settings, self.picked + 1), best=best)

    @property
    def explanation(self) -> str:
        sentence = _(
            "A richer set holds a hypothesis that is at least as good, and its E_in is never higher, but its E_out "
            "may be. Ω bounds that risk for all {sets} sets at once, with δ = {delta}/{sets} for each."
        )
        return sentence.format(sets=len(self.e_in), delta=DELTA)
