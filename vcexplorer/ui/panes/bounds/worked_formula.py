"""The bound's formula, in symbols and with the numbers put in."""

import math

import numpy as np

from vcexplorer.core.theory.bound_contract import Substitution
from vcexplorer.model.summaries.guarantee import Guarantee, Promise
from vcexplorer.text.quantities import LN10, PowerOfTen, about, count, plain
from vcexplorer.text.symbols import TeX
from vcexplorer.text.terms import Term, Value

_SAUER = TeX(r"m_H(n) \leq \sum_{i=0}^{d_\mathrm{VC}} \binom{n}{i}")
_POWER = TeX(r"m_H(n) \leq n^{d_\mathrm{VC}}")
_POWER_PLUS_ONE = TeX(r"m_H(n) \leq n^{d_\mathrm{VC}} + 1")


def _unknown_shown(guarantee: Guarantee) -> str:
    """What the formula on screen is solved for: ε, unless the bound has one for the unknown itself."""
    return guarantee.settings.solve if guarantee.settings.solve in guarantee.bound.formulas else "epsilon"


def formula(guarantee: Guarantee) -> TeX:
    return guarantee.bound.formulas[_unknown_shown(guarantee)]


def growth_formula(guarantee: Guarantee) -> TeX | None:
    """The ceiling that stands in for m_H, unless the set's own is known. A long formula leaves it no room."""
    settings = guarantee.settings
    if not guarantee.bound.leaves_room_for_growth or (guarantee.from_set and guarantee.hypotheses.formula):
        return None
    if settings.growth == "power-plus-one":
        return _POWER_PLUS_ONE
    return _POWER if settings.growth == "power" and settings.d > 1 else _SAUER


def _growth(log10: float) -> str:
    """In full below a million, where it would not look rounded."""
    return str(about(PowerOfTen(log10), 6 if log10 < 6 else 4))


def _substitution(guarantee: Guarantee) -> Substitution:
    settings = guarantee.settings
    n = np.array(float(guarantee.n))
    log_m = float(guarantee.bound.log_m(n))
    solves_delta = settings.solve == "delta"
    log_delta = guarantee.log10_answer * LN10 if solves_delta else math.log(settings.delta)
    return Substitution(
        n=guarantee.n,
        errors=guarantee.errors,
        log_m=log_m,
        log_delta=log_delta,
        epsilon=float(guarantee.bound.epsilon_at(n, log_delta)) if settings.solve == "n" else guarantee.epsilon,
        m_text=Value(count(settings.m) if guarantee.counts_hypotheses else _growth(log_m / LN10)),
        delta_text=Value(guarantee.answer if solves_delta else plain(settings.delta)),
        epsilon_text=Value(plain(settings.epsilon)),
        n_text=Value(count(guarantee.n)),
    )


def with_numbers(guarantee: Guarantee) -> Term:
    if guarantee.promise is Promise.NONE:
        return ""
    unknown = _unknown_shown(guarantee)
    numbers = _substitution(guarantee)
    right_side = guarantee.bound.worked(unknown, numbers)
    if unknown == "n":
        return [guarantee.answer, " ≥ ", right_side]
    if unknown == "delta":
        return ["δ = ", right_side, f" ≈ {about(PowerOfTen(guarantee.log10_answer), 5)}"]
    return ["ε = ", right_side, f" ≈ {about(numbers.epsilon, 5)}"]
