from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import value_of

from vcexplorer.core.learning.proportions import Proportion
from vcexplorer.text.quantities import Kind, PowerOfTen, about, at_least, at_most, count, probability

FRACTIONS = st.fractions(min_value=0, max_value=10**9, max_denominator=10**12)


def written(quantity):
    with mpmath.workdps(60):
        return Fraction(mpmath.nstr(value_of(str(quantity)), 40))


@settings(max_examples=300)
@given(FRACTIONS, st.integers(1, 6))
def test_a_bound_is_rounded_outward_and_no_further_than_it_must(value, digits):
    low, high = written(at_least(value, digits)), written(at_most(value, digits))
    assert low <= written(about(value, digits)) <= high
    assert low <= value <= high <= low + value / 10 ** (digits - 1)


@settings(max_examples=300)
@given(st.fractions(0, 1, max_denominator=10**7), st.sampled_from([about, at_most]))
def test_a_number_is_seen_on_its_true_side_of_a_limit(offset, rounding):
    limit = Fraction("0.10037")
    for value in (limit + offset / 10**4, limit - offset / 10**4):
        assert (written(rounding(value, 3).beside(limit)) > limit) == (value > limit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (at_most(0.065922, 3), "0.066"),
        (at_most(PowerOfTen(-1)), "0.1"),
        (at_most(0.1 + 0.2), "0.3"),
        (at_most(PowerOfTen(3e23)), "10" + "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(int(3e23)))),
        (about(Fraction(19999, 10000)).apart_from(2), "1.9999"),
        (probability(about(1 - 1e-9)), "≈1"),
        (probability(about(Fraction(1))), "1"),
        (count(12_345_678_901, Kind.UPPER_BOUND), "1.24×10¹⁰"),
        (count(12_399_678_901, Kind.LOWER_BOUND), "1.23×10¹⁰"),
        (count(12_399_678_901), "≈1.24×10¹⁰"),
    ],
    ids=str,
)
def test_how_numbers_read(text, expected):
    assert str(text) == expected


@given(st.integers(1, 5000), st.integers(0, 5000))
def test_the_interval_of_a_simulation_holds_wilsons(hits, misses):
    from scipy.stats import binomtest

    wilson = binomtest(hits, hits + misses).proportion_ci(method="wilson")
    low, high = (float(value_of(word)) for word in str(Proportion(hits, hits + misses).caption).split()[-3::2])
    assert low <= wilson.low and wilson.high <= high + 1e-15
