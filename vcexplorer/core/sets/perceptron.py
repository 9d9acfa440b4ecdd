"""Perceptrons: half-spaces."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul
from typing import ClassVar

from vcexplorer.core.growth import Formula
from vcexplorer.core.points import MAX_COORDINATES, MAX_POINTS, Points
from vcexplorer.core.proofs import hulls_meet
from vcexplorer.core.separation import Balance
from vcexplorer.core.sets.base import About
from vcexplorer.core.sets.linear import Features, LinearSet
from vcexplorer.core.shapes import Cuts, Plane, Region
from vcexplorer.core.text import TeX, parameters, subscript
from vcexplorer.core.verdicts import Hypothesis, Proof
from vcexplorer.i18n import _


@dataclass(frozen=True)
class HalfSpace(Hypothesis):
    """○ where w₀ + w·x > 0."""

    weights: tuple[Fraction, ...]

    def labels(self, points: Points) -> str:
        return Perceptron().features(points.read_as(len(self.weights) - 1)).signs(self.weights)

    def plane(self, points: Points) -> Plane:
        bias, *slopes = self.weights
        bias += sum(map(mul, slopes, points.origin))
        a, b = map(float, [*slopes, 0][:2])
        length = math.hypot(a, b)
        if not length:
            return 0.0, 0.0, math.copysign(float(points.size), bias)
        return a / length, b / length, float(bias) / length

    def regions(self, points: Points) -> tuple[Region, ...]:
        return (Cuts((self.plane(points),)),)

    def __str__(self) -> str:
        return parameters(("w" + subscript(j) for j in range(len(self.weights))), self.weights)


@dataclass(frozen=True)
class Perceptron(LinearSet):
    """○ where w₀ + w·x > 0, on every coordinate of the points. `d` governs only the growth function."""

    d: int = 2
    id = "perceptron"
    coordinates = None
    choices: ClassVar = {"d": (1, 100_000)}

    @property
    def about(self) -> About:
        name = _("{d}D perceptron").format(d=self.d)
        if self.d == 2:
            definition = TeX(r"h(x, y) = \mathrm{sign}(w_0 + w_1 x + w_2 y)")
            return About(name, definition, _("This line does it"), _("No line can do this"))
        definition = TeX(r"h(\mathbf{x}) = \mathrm{sign}(w_0 + \mathbf{w} \cdot \mathbf{x})")
        return About(name, definition, _("This hyperplane does it"), _("No hyperplane can do this"))

    @property
    def vc_dimension(self) -> int:
        return self.d + 1

    @property
    def formula(self) -> Formula:
        return Formula(self.d, doubled=True)

    def suited_to(self, points: Points) -> "Perceptron":
        return replace(self, d=points.dimension)

    def limit(self, points: Points) -> int:
        return (MAX_POINTS, MAX_POINTS, 100, 50, 36)[min(points.dimension, MAX_COORDINATES) - 1]

    def _features(self, points: Points) -> Features:
        units = [1] + [points.scale] * points.dimension
        return Features([(1, *row) for row in points.integers], units, [Fraction(1), *points.extents])

    def _witness(self, points: Points, weights: tuple[Fraction, ...]) -> Hypothesis:
        return HalfSpace(weights)

    def _proof(self, points: Points, labels: str, balance: Balance) -> Proof:
        return hulls_meet(points, labels, balance)
