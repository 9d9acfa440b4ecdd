"""The bound's formula, in symbols and with the numbers put in."""

import math

import numpy as np

from vcexplorer.core.text import TeX, count, from_log10
from vcexplorer.model.guarantee import LN10, Guarantee, plain
from vcexplorer.ui.widgets.formulas import Over, Root, Term, Value

FORMULAS = {
    ("vc", "epsilon"): TeX(r"\varepsilon = \sqrt{\frac{8}{N} \ln \frac{4\,m_H(2N)}{\delta}}"),
    ("vc", "delta"): TeX(r"\delta = 4\,m_H(2N) \exp\left(-\frac{\varepsilon^2 N}{8}\right)"),
    ("vc", "n"): TeX(r"N \geq \frac{8}{\varepsilon^2} \ln \frac{4\,m_H(2N)}{\delta}"),
    ("finite", "epsilon"): TeX(r"\varepsilon = \sqrt{\frac{1}{2N} \ln \frac{2M}{\delta}}"),
    ("finite", "delta"): TeX(r"\delta = 2M \exp\left(-2 \varepsilon^2 N\right)"),
    ("finite", "n"): TeX(r"N \geq \frac{1}{2\varepsilon^2} \ln \frac{2M}{\delta}"),
}
_SAUER = TeX(r"m_H(2N) \leq \sum_{i=0}^{d_\mathrm{VC}} \binom{2N}{i}")
_POWER = TeX(r"m_H(2N) \leq (2N)^{d_\mathrm{VC}}")


def growth_formula(guarantee: Guarantee) -> TeX | None:
    """The ceiling that stands in for m_H, unless the set's own is known."""
    settings = guarantee.settings
    if settings.kind == "finite" or (guarantee.from_set and guarantee.hypotheses.formula):
        return None
    return _POWER if settings.growth == "power" and settings.d > 1 else _SAUER


def with_numbers(guarantee: Guarantee) -> Term:
    settings = guarantee.settings
    n = guarantee.samples if settings.solve == "n" else settings.n
    size, epsilon, delta = Value(count(n or 1)), Value(plain(settings.epsilon)), Value(plain(settings.delta))
    if n is None:
        return ["m_H(2N) = 2²ᴺ"]
    vc = settings.kind == "vc"
    log10_growth = (float(guarantee.bound.log_cases(np.array(float(n)))) - math.log(4)) / LN10
    cases: Term = ["4 · ", Value(from_log10(log10_growth, 4 if log10_growth < 1e7 else 1))]
    cases = cases if vc else ["2 · ", Value(count(settings.m))]
    logarithm: Term = [" ln ", Over(cases, delta)]
    if settings.solve == "n":
        factor = Over("8", [epsilon, "²"]) if vc else Over("1", ["2 · ", epsilon, "²"])
        return [guarantee.answer, " ≥ ", factor, logarithm]
    result = " ≈ " + (from_log10(guarantee.log10_answer, 5) if abs(guarantee.log10_answer) < 1e7 else guarantee.answer)
    if settings.solve == "epsilon":
        return ["ε = ", Root([Over("8", size) if vc else Over("1", ["2 · ", size]), logarithm]), result]
    exponent: Term = Over([epsilon, "² · ", size], "8") if vc else ["2 · ", epsilon, "² · ", size]
    return ["δ = ", cases, " · exp(−", exponent, ")", result]
