import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vcexplorer as vc
from vcexplorer.core.theory.bounds import BOUNDS
from vcexplorer.core.theory.growth import log_sauer
from vcexplorer.core.theory.tails import student_95
from vcexplorer.text.quantities import PowerOfTen, at_most

POWER = vc.bound("vc", d=3, growth="power")


@pytest.mark.parametrize(
    ("bound", "epsilon", "delta", "n"),
    [
        (vc.bound("finite", m=1), 0.05, 0.03, 840),
        (vc.bound("finite", m=100), 0.05, 0.03, 1761),
        (vc.bound("finite", m=10_000), 0.1, 0.1, 611),
        (vc.bound("finite", m=100), 0.1, 0.05, 415),
        (vc.bound("finite", m=100), 0.05, 0.05, 1659),
        (POWER, 0.1, 0.1, 29_300),
        (vc.bound("vc", d=3), 0.1, 0.1, 27_735),
        (vc.bound("vc", growth=vc.hypothesis_set("perceptron")), 0.1, 0.1, 19_898),
    ],
)
def test_textbook_sample_sizes(bound, epsilon, delta, n):
    assert bound.samples(epsilon=epsilon, delta=delta) == n


@pytest.mark.parametrize(
    ("bound", "n", "delta"),
    [
        (vc.bound("finite", m=10_000), 100, 2706.7),
        (vc.bound("finite", m=10_000), 500, 0.9080),
        (vc.bound("finite", m=10_000), 1000, 4.122e-5),
        (vc.bound("vc", growth=vc.hypothesis_set("positive-rays")), 10_000, 0.29815),
        (POWER, 100, 2.824e7),
        (POWER, 1000, 9.168e9),
        (POWER, 10**4, 1.193e8),
        (POWER, 10**5, 1.653e-38),
    ],
)
def test_textbook_chances(bound, n, delta):
    assert bound.delta(n=n, epsilon=0.1) == pytest.approx(delta, rel=5e-4, abs=0)


def test_textbook_gaps():
    assert vc.bound("vc", d=50, growth="power").epsilon(n=10_000, delta=0.05) == pytest.approx(0.63217, abs=1e-5)
    assert vc.bound("vc", d=3).epsilon(n=1000, delta=0.05) == pytest.approx(0.45071, abs=1e-5)


def test_bounding_function():
    values = [vc.bounding_function(n, k) for n, k in [(3, 2), (4, 3), (4, 4), (5, 4), (9, 1), (3, 7)]]
    assert values == [4, 11, 15, 26, 1, 8]


@pytest.mark.parametrize("n", [1, 2, 3, 29, 30, 61, 2000, 4001, 2 * 10**12, 10**24])
@pytest.mark.parametrize("d", [0, 1, 2, 15, 30, 999, 1000, 2001])
def test_log_sauer_against_integers(n, d):
    total = term = 1
    for i in range(min(d, n)):
        term = term * (n - i) // (i + 1)
        total += term
    assert float(log_sauer(n, d)) == pytest.approx(float(mpmath.log(total)), rel=1e-13, abs=1e-13)


def test_log_sauer_at_the_middle_of_a_huge_row():
    assert float(log_sauer(200_001, 100_000)) == pytest.approx(200_000 * math.log(2), abs=1e-9)


@given(
    d=st.integers(0, 100_000),
    growth=st.sampled_from(["sauer", "power"]),
    epsilon=st.floats(0.01, 1),
    delta=st.floats(1e-20, 0.99),
)
def test_samples_is_the_least_that_suffices(d, growth, epsilon, delta):
    bound = vc.bound("vc", d=d, growth=growth)
    n = bound.samples(epsilon=epsilon, delta=delta)
    assert bound.epsilon(n=n, delta=delta) <= epsilon < bound.epsilon(n=n - 1, delta=delta)
    assert bound.samples_at(epsilon, math.log(delta)) == pytest.approx(n, rel=5e-3, abs=1)


def test_power_is_never_below_the_sum():
    sizes = np.arange(1.0, 9)
    for d in range(6):
        power, sauer = (vc.bound("vc", d=d, growth=growth).log_m(sizes) for growth in ("power", "sauer"))
        assert (power >= sauer).all()


def test_extremes_stay_bounds():
    assert vc.bound("vc", d=100_000).delta(n=10**6, epsilon=0.001) == math.inf
    assert POWER.delta(n=10**12, epsilon=1) > 0
    with pytest.raises(vc.NoGuaranteeError):
        vc.bound("vc", growth=vc.hypothesis_set("convex")).samples(epsilon=0.5, delta=0.5)


@pytest.mark.parametrize(
    ("value", "text"), [(0.1, "0.1"), (0.15902, "0.1591"), (0.99999, "1"), (1.653e-38, "1.653×10⁻³⁸")]
)
def test_upper_bounds_round_up(value, text):
    assert str(at_most(PowerOfTen(math.log10(value)))) == text


@pytest.mark.parametrize(
    ("name", "epsilon"),
    [("vc-variant", 0.86043), ("rademacher", 0.33131), ("parrondo", 0.22370), ("devroye", 0.21523)],
)
def test_the_homework_comparison(name, epsilon):
    assert vc.bound(name, d=50, growth="power").epsilon(n=10_000, delta=0.05) == pytest.approx(epsilon, abs=1e-5)


@pytest.mark.parametrize(("name", "epsilon"), [("vapnik-relative", 0.16364), ("hypergeometric", 0.09075)])
def test_one_sided_bounds(name, epsilon):
    assert vc.bound(name, d=3).epsilon(n=1000, delta=0.05, errors=100) == pytest.approx(epsilon, abs=1e-5)


@given(n=st.integers(1, 60), share=st.floats(0, 1), d=st.integers(0, 3))
def test_the_hypergeometric_bound_against_its_definition_in_integers(n, share, d):
    k, allowed = int(share * n), Fraction(1, 20) / (4 * sum(math.comb(5 * n, i) for i in range(d + 1)))

    def tail(bad):
        return Fraction(
            sum(math.comb(bad, i) * math.comb(5 * n - bad, n - i) for i in range(k + 1)), math.comb(5 * n, n)
        )

    expected = (
        0 if k == n else max(1, next(bad for bad in range(5 * n + 1) if tail(bad) <= allowed) - 1 - k) / (4 * n) - k / n
    )
    assert vc.bound("hypergeometric", d=d).epsilon(n=n, delta=0.05, errors=k) == pytest.approx(expected)


@pytest.mark.parametrize("name", [name for name in BOUNDS if not BOUNDS[name].counts_hypotheses])
@given(d=st.integers(1, 200), epsilon=st.sampled_from([0.01, 0.07, 0.3]), rate=st.sampled_from([0, 0.1, 0.35]))
def test_every_bound_inverts(name, d, epsilon, rate):
    rate = 0 if BOUNDS[name].realizable else rate
    bound = vc.bound(name, d=d)
    n = bound.samples(epsilon=epsilon, delta=0.05, error_rate=rate)
    at_n, below = ({"n": size, "errors": math.ceil(Fraction(str(rate)) * size)} for size in (n, n - 1))
    assert bound.epsilon(delta=0.05, **at_n) <= epsilon * (1 + 1e-12) and bound.epsilon(delta=0.05, **below) > epsilon
    assert bound.delta(epsilon=epsilon, **at_n) <= 0.05 < bound.delta(epsilon=epsilon, **below)


@pytest.mark.parametrize("name", ["rademacher", "parrondo", "devroye"])
def test_squaring_gives_no_false_guarantee(name):
    assert all(vc.bound(name, d=50).delta(n=n, epsilon=0.001) >= 1 for n in (3, 10, 100, 10_000))


def test_students_t_is_rounded_up_a_little():
    from scipy.stats import t

    for count in (*range(2, 40), 300, 10_000):
        assert 0 <= student_95(count) - t.ppf(0.975, count - 1) < 0.01, count
