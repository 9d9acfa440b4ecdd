"""These points ≤ m_H(N) ≤ B(N, k) ≤ N^(k−1), at one N."""

import math
from dataclasses import dataclass

from vcexplorer.core.growth import sauer
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.core.text import count
from vcexplorer.i18n import _


def break_point(hypotheses: HypothesisSet) -> int | None:
    return None if math.isinf(hypotheses.vc_dimension) else int(hypotheses.vc_dimension) + 1


def power(n: int, k: int | None) -> int | None:
    """N^(k−1), where it bounds B(N, k)."""
    return n ** (k - 1) if k and k >= 3 and n >= 2 else None


@dataclass(frozen=True)
class Ladder:
    hypotheses: HypothesisSet
    n: int
    here: int | None  # The count of the points in Shatter, if there are N of them.
    best_found: int | None

    @property
    def k(self) -> int | None:
        return break_point(self.hypotheses)

    @property
    def ceiling(self) -> int:
        return sauer(self.n, self.hypotheses.vc_dimension)

    @property
    def proved(self) -> int | None:
        """By a formula, or by a placement that was found to reach a proved ceiling."""
        return self.hypotheses.growth(self.n) or (self.best_found if self.best_found == self._most else None)

    @property
    def _most(self) -> int:
        return self.hypotheses.most(self.n)

    @property
    def headline(self) -> str:
        n, total = self.n, 1 << self.n
        if self.proved == total:
            sentence = _("m_H({n}) = {total}: the best placement gets every labeling")
        elif self.proved is not None:
            sentence = _("m_H({n}) = {value}: no placement gets all {total} labelings")
        elif self.best_found is not None:
            sentence = _("Best found for N = {n}: {value}, under a ceiling of {ceiling}")
        else:
            sentence = _("No formula is known for m_H({n}), but it is at most {ceiling}")
        value = count(self.proved or self.best_found or 0)
        return sentence.format(n=n, value=value, total=count(total), ceiling=count(self._most))

    @property
    def remark(self) -> str:
        """Which rungs are tight, and which do not apply."""
        n, k = self.n, self.k
        if k is None:
            return _("With no break point there is no ceiling and no polynomial: m_H(N) = 2ᴺ for every N.")
        if self.proved is None:
            first = _("What a search finds is only a lower bound on m_H({n}).")
        elif self.hypotheses.growth(n) is None:
            first = _("Proved: a search found {value}, and no placement can have more.")
        elif self.proved == self.ceiling:
            first = _("Tight: this set reaches the ceiling.")
        else:
            first = _("Not tight: {value} against a ceiling of {ceiling}.")
        if power(n, k) is None:
            first += " " + _("N to the power k − 1, here {power}, is a ceiling only for N ≥ 2 and k ≥ 3.")
        if formula := self.hypotheses.formula:
            first = f"m_H(N) = {formula.text}.  {first}"
        return first.format(n=n, value=count(self.proved or 0), ceiling=count(self.ceiling), power=count(n ** (k - 1)))
