"""The bound's formula, in symbols and with the numbers put in."""

import math

import numpy as np

from vcexplorer.core.theory.bounds import Hypergeometric
from vcexplorer.model.summaries.guarantee import Guarantee
from vcexplorer.text.quantities import LN10, PowerOfTen, about, count, plain
from vcexplorer.text.symbols import TeX
from vcexplorer.ui.widgets.formulas import Over, Root, Term, Value

_SOLVED = {
    ("vc", "delta"): TeX(r"\delta = 4\,m_H(2N) \exp\left(-\frac{\varepsilon^2 N}{8}\right)"),
    ("vc", "n"): TeX(r"N \geq \frac{8}{\varepsilon^2} \ln \frac{4\,m_H(2N)}{\delta}"),
    ("finite", "delta"): TeX(r"\delta = 2M \exp\left(-2 \varepsilon^2 N\right)"),
    ("finite", "n"): TeX(r"N \geq \frac{1}{2\varepsilon^2} \ln \frac{2M}{\delta}"),
}
_FOR_EPSILON = {
    "finite": TeX(r"\varepsilon = \sqrt{\frac{1}{2N} \ln \frac{2M}{\delta}}"),
    "vc": TeX(r"\varepsilon = \sqrt{\frac{8}{N} \ln \frac{4\,m_H(2N)}{\delta}}"),
    "vc-variant": TeX(r"\varepsilon = \sqrt{\frac{16}{N} \ln \frac{2\,m_H(N)}{\sqrt{\delta}}}"),
    "rademacher": TeX(
        r"\varepsilon = \sqrt{\frac{2 \ln (2N m_H(N))}{N}} + \sqrt{\frac{2}{N} \ln \frac{1}{\delta}} + \frac{1}{N}"
    ),
    "parrondo": TeX(r"\varepsilon = \frac{1}{N}\left(1 + \sqrt{1 + N \ln \frac{6\,m_H(2N)}{\delta}}\right)"),
    "devroye": TeX(
        r"\varepsilon = \frac{1}{N - 2}\left(1 + \sqrt{1 + \frac{N - 2}{2} \ln \frac{4\,m_H(N^2)}{\delta}}\right)"
    ),
    "vapnik-relative": TeX(
        r"\varepsilon = 2E\left(1 + \sqrt{1 + \frac{k}{NE}}\right),\; E = \frac{1}{N} \ln \frac{4\,m_H(2N)}{\delta}"
    ),
    "hypergeometric": TeX(
        r"\varepsilon = \frac{K - 1 - k}{4N} - \frac{k}{N},\; "
        r"\mathrm{Hyp}(k; N, K, 5N) \leq \frac{\delta}{4\,m_H(5N)}"
    ),
}
_SAUER = TeX(r"m_H(n) \leq \sum_{i=0}^{d_\mathrm{VC}} \binom{n}{i}")
_POWER = TeX(r"m_H(n) \leq n^{d_\mathrm{VC}}")


def formula(guarantee: Guarantee) -> TeX:
    settings = guarantee.settings
    return _SOLVED.get((settings.kind, settings.solve), _FOR_EPSILON[settings.kind])


def growth_formula(guarantee: Guarantee) -> TeX | None:
    """The ceiling that stands in for m_H, unless the set's own is known. A long formula leaves it no room."""
    settings = guarantee.settings
    if settings.kind not in ("vc", "vc-variant") or (guarantee.from_set and guarantee.hypotheses.formula):
        return None
    return _POWER if settings.growth == "power" and settings.d > 1 else _SAUER


def _growth(log10: float) -> str:
    """In full below a million, where it would not look rounded."""
    return str(about(PowerOfTen(log10), 6 if log10 < 6 else 4))


def with_numbers(guarantee: Guarantee) -> Term:
    settings, bound, kind = guarantee.settings, guarantee.bound, guarantee.settings.kind
    if guarantee.log10_answer == math.inf:
        return ""
    at = np.array(float(guarantee.n))
    log_delta = guarantee.log10_answer * LN10 if settings.solve == "delta" else math.log(settings.delta)
    log_m = float(bound.log_m(at))
    n, epsilon = Value(count(guarantee.n)), Value(plain(settings.epsilon))
    m = Value(count(settings.m) if kind == "finite" else _growth(log_m / LN10))
    delta = Value(guarantee.answer if settings.solve == "delta" else plain(settings.delta))

    def logarithm(factor: int, below: Term = delta) -> Term:
        return [" ln ", Over([f"{factor} · ", m], below)]

    if (kind, settings.solve) in _SOLVED:
        vc = kind == "vc"
        if settings.solve == "n":
            return [
                guarantee.answer,
                " ≥ ",
                Over("8", [epsilon, "²"]) if vc else Over("1", ["2 · ", epsilon, "²"]),
                logarithm(4 if vc else 2),
            ]
        exponent: Term = Over([epsilon, "² · ", n], "8") if vc else ["2 · ", epsilon, "² · ", n]
        return [
            "δ = ",
            "4 · " if vc else "2 · ",
            m,
            " · exp(−",
            exponent,
            f") ≈ {about(PowerOfTen(guarantee.log10_answer), 5)}",
        ]

    k, rest = guarantee.errors, Value(count(max(guarantee.n - 2, 0)))
    result = guarantee.epsilon if settings.solve != "n" else float(bound.epsilon_at(at, log_delta))
    e = Value(str(about((math.log(4) + log_m - log_delta) / guarantee.n, 4)))
    bad = round(4 * guarantee.n * result) + 1 + 5 * k if isinstance(bound, Hypergeometric) else 0
    terms: dict[str, Term] = {
        "finite": Root([Over("1", ["2 · ", n]), logarithm(2)]),
        "vc": Root([Over("8", n), logarithm(4)]),
        "vc-variant": Root([Over("16", n), logarithm(2, ["√", delta])]),
        "rademacher": [
            Root(Over(["2 ln(2 · ", n, " · ", m, ")"], n)),
            " + ",
            Root([Over("2", n), " ln ", Over("1", delta)]),
            " + ",
            Over("1", n),
        ],
        "parrondo": [Over("1", n), "(1 + ", Root(["1 + ", n, logarithm(6)]), ")"],
        "devroye": [Over("1", rest), "(1 + ", Root(["1 + ", Over(rest, "2"), logarithm(4)]), ")"],
        "vapnik-relative": ["2 · ", e, " (1 + ", Root(["1 + ", Over(Value(count(k)), [n, " · ", e])]), ")"],
        "hypergeometric": [
            Over([Value(count(bad)), " − 1 − ", Value(count(k))], ["4 · ", n]),
            " − ",
            Over(Value(count(k)), n),
        ],
    }
    return ["ε = ", terms[kind], f" ≈ {about(result, 5)}"]
