import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import vcexplorer as vc

LINES = vc.hypothesis_set("perceptron")


def test_importing_loads_no_qt():
    code = "import sys, vcexplorer; sys.exit(any(name.startswith(('PySide', 'pyqtgraph')) for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_number_is_the_decimal_that_it_shows():
    points = vc.Points([(0.3, "0.30"), (Fraction(3, 10), np.float32(0.3)), (Decimal("3e-1"), np.float64(0.3))])
    assert {value for row in points for value in row} == {Decimal("0.3")}


def test_labels_in_any_spelling():
    points = vc.Points([(0, 0), (1, 0), (0, 1)])
    assert {LINES.decide(points, labels).labels for labels in ("+-+", "○×○", "oxo", np.array([1, -1, 1]))} == {"+-+"}


def test_growth_and_dimension():
    assert (LINES.vc_dimension, [LINES.growth(n) for n in range(6)]) == (3, [1, 2, 4, 8, 14, 22])
    assert vc.hypothesis_set("perceptron", d=3).growth(5) == 30
    assert vc.hypothesis_set("convex").vc_dimension == float("inf")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: vc.Points([("a", 1)]), "x₁: “a” is not a number"),
        (lambda: vc.Points([(float("nan"), 1)]), "not a number"),
        (lambda: vc.Points([(1, 2), (1,)]), "x₂"),
        (lambda: vc.Points([("1e31", 0)]), "out of range"),
        (lambda: vc.Points([("1e-31", 0)]), "out of range"),
        (lambda: vc.Points(["1e999999999999999999999"]), "out of range"),
        (lambda: vc.Points(["1." + "1" * 30]), "30 significant"),
        (lambda: vc.Points([Fraction(1, 3)]), "no exact decimal"),
        (lambda: vc.Points(range(10**12)), "at most 2,000"),
        (lambda: vc.Points([range(6)]), "1 to 5"),
        (lambda: vc.hypothesis_set("lines"), "perceptron"),
        (lambda: vc.hypothesis_set("rays", k=2), "no option"),
        (lambda: vc.hypothesis_set("intervals", k=0), "k must be"),
        (lambda: LINES.decide(vc.Points([1, 2]), "+"), "number of labels"),
        (lambda: LINES.decide(vc.Points([1, 2]), "+?"), "Labels are"),
        (lambda: LINES.growth(-1), "N must be"),
        (lambda: vc.hypothesis_set("convex").growth(10**12), "too many digits"),
        (lambda: vc.bound("vc"), "needs d"),
        (lambda: vc.bound("vc", d=3).epsilon(n=0, delta=0.1), "N must be"),
        (lambda: vc.bound("vc", d=3).epsilon(n=10, delta=1), "δ must be"),
        (lambda: vc.bound("finite", m=3).samples(epsilon=0, delta=0.1), "ε must be"),
        (lambda: vc.read_points("no such file.csv"), "Cannot read"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(vc.InputError, match=words):
        call()
