"""Polynomial boundaries of high degree, in a basis that floats can handle."""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vcexplorer.core.exact.predicates import Floats, reach_of, sure
from vcexplorer.core.geometry.points import Points
from vcexplorer.core.geometry.regions import Level, Region
from vcexplorer.core.hypotheses.verdicts import Hypothesis, by_sign
from vcexplorer.core.learning.plane.population import PlanePopulation
from vcexplorer.text.messages import Message, Phrase


@dataclass(frozen=True)
class Scale:
    """It takes one coordinate of a sample to [−1, 1]."""

    middle: float
    reach: float

    @staticmethod
    def of(sample: PlanePopulation) -> list["Scale"]:
        """That of x, and that of y."""
        return [Scale((low + high) / 2, (high - low) / 2 or 1.0) for low, high in sample.ranges]

    def __call__(self, values: Floats) -> Floats:
        return (values - self.middle) / self.reach


def _chebyshev(values: NDArray[Any], degree: int) -> NDArray[Any]:
    """T₀ to T_degree of each value, along a new first axis. Fractions stay exact."""
    terms = np.empty((degree + 1, *values.shape), values.dtype)
    terms[0] = 1
    terms[1] = values
    doubled = 2 * values
    for order in range(2, degree + 1):
        terms[order] = doubled * terms[order - 1] - terms[order - 2]
    return terms


@dataclass(frozen=True, eq=False)
class FittedPolynomial(Hypothesis):
    """○ where Σ cᵢⱼ·Tᵢ(u)·Tⱼ(v) > 0, for the scaled coordinates u and v. Each float in it stands for itself."""

    coefficients: Floats
    scales: list[Scale]

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    def _value(self, u: NDArray[Any], v: NDArray[Any], coefficients: NDArray[Any]) -> NDArray[Any]:
        by_order_in_v = np.tensordot(coefficients.T, _chebyshev(u, self.degree), axes=1)
        return np.asarray(sum(map(mul, by_order_in_v, _chebyshev(v, self.degree))))

    def labels(self, points: Points) -> str:
        rows = points.within(2).rows
        u, v = (
            np.array([(Fraction(row[axis]) - Fraction(scale.middle)) / Fraction(scale.reach) for row in rows], object)
            for axis, scale in enumerate(self.scales)
        )
        coefficients = np.array([list(map(Fraction, row)) for row in self.coefficients.tolist()], object)
        return by_sign(self._value(u, v, coefficients))

    def estimate(self, x: Floats, y: Floats) -> Floats:
        """|Tᵢ| is at most its value at the greater of 1 and the largest |u|, and its slope at most i² times that."""
        u, v = (scale(values) for scale, values in zip(self.scales, (x, y), strict=True))
        size = self._value(np.array(max(1.0, reach_of(u))), np.array(max(1.0, reach_of(v))), np.abs(self.coefficients))
        cancellation = max(1 + abs(scale.middle) / scale.reach for scale in self.scales)
        return sure(self._value(u, v, self.coefficients), float(size) * cancellation * self.degree**2)

    def regions(self, points: Points) -> tuple[Region, ...]:
        left, bottom = map(float, points.origin)
        across, up = self.scales
        return (Level(lambda x, y: self._value(across(x + left), up(y + bottom), self.coefficients)),)

    def parameters(self) -> Phrase:
        return Message("A polynomial of degree {degree}").format(degree=self.degree)


def least_squares(sample: PlanePopulation, degree: int) -> FittedPolynomial:
    """The polynomial nearest to the labels as ±1. Of equally near ones, that with the smallest coefficients."""
    across, up = scales = Scale.of(sample)
    i, j = np.nonzero(np.add.outer(np.arange(degree + 1), np.arange(degree + 1)) <= degree)
    features = (_chebyshev(across(sample.x), degree)[i] * _chebyshev(up(sample.y), degree)[j]).T
    roots = np.sqrt(sample.circles + sample.crosses)  # A row stands for so many examples.
    coefficients = np.zeros((degree + 1, degree + 1))
    coefficients[i, j] = np.linalg.lstsq(features * roots[:, None], sample.weights / roots)[0]
    return FittedPolynomial(coefficients, scales)
