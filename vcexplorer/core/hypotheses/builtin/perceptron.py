"""Perceptrons: half-spaces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from operator import mul
from typing import ClassVar

import numpy as np

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.exact.separation import Balance
from vcexplorer.core.geometry.configurations import circle, units
from vcexplorer.core.geometry.points import Points, slant
from vcexplorer.core.geometry.regions import Area, HalfPlanes, Link, Plane, Region, Spot
from vcexplorer.core.hypotheses.builtin.linear import Features, LinearSet
from vcexplorer.core.hypotheses.contract import About
from vcexplorer.core.hypotheses.manipulators import (
    Manipulator,
    ParameterSpace,
    decimal,
    frame,
    grips,
    swap_switch,
    tidy,
)
from vcexplorer.core.hypotheses.proofs import forced, hulls_meet, places, sides
from vcexplorer.core.hypotheses.verdicts import Hypothesis, Proof
from vcexplorer.core.theory.growth import BinomialSum
from vcexplorer.text.i18n import _
from vcexplorer.text.symbols import MARKS, TeX, parameters, point_name, point_names, subscript, weighted_sum


@dataclass(frozen=True)
class HalfSpace(Hypothesis):
    """○ where w₀ + w·x > 0."""

    weights: tuple[Fraction, ...]
    through_origin: bool = False

    def labels(self, points: Points) -> str:
        return Perceptron().features(points.within(len(self.weights) - 1)).signs(self.weights)

    def _normal(self) -> tuple[Floats, Floats, float]:
        """The unit normal, its direction in the picture, and the length that it had."""
        slopes = np.array([*self.weights[1:], 0][: max(2, len(self.weights) - 1)], np.float64)
        length = math.hypot(*slopes)
        normal = slopes / (length or 1)
        seen = normal @ slant(len(normal)) if len(normal) > 2 else normal
        return normal, seen / np.hypot(*seen) if np.hypot(*seen) > 1e-9 else np.array([1.0, 0.0]), length

    def plane(self, points: Points) -> Plane:
        start, unit = points.ball[:2] if points.dimension > 2 else (points.origin, 1.0)
        bias = self.weights[0] + sum(map(mul, self.weights[1:], start))
        _normal, (a, b), length = self._normal()
        if not length:
            return 0.0, 0.0, math.copysign(float(points.size) / unit, bias) if bias else 0.0
        return float(a), float(b), float(bias) / length / unit

    def regions(self, points: Points) -> tuple[Region, ...]:
        return (HalfPlanes((self.plane(points),)),)

    def layout(self, points: Points) -> Floats:
        """Above two coordinates, turn the view just enough to see the hyperplane edge-on."""
        normal, seen, length = self._normal()
        if points.dimension <= 2 or not length:
            return points.xy
        edge = np.array([-seen[1], seen[0]])
        turned: Floats = np.outer(points.ball[2] @ normal, seen) + np.outer(points.xy @ edge, edge)
        return turned

    @property
    def inequality(self) -> str:
        return weighted_sum(self.weights, "1xyzuv"[: len(self.weights)]) + " > 0"

    def __str__(self) -> str:
        names = ["w" + subscript(j) for j in range(len(self.weights))]
        return parameters(names[self.through_origin :], self.weights[self.through_origin :])


def _left_of(x: Fraction, y: Fraction, across: Fraction, up: Fraction, swapped: Fraction) -> tuple[Fraction, ...]:
    """The weights of the line through (x, y) in a direction."""
    return tuple(-weight if swapped else weight for weight in (up * x - across * y, -up, across))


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
        radon = _(
            "Any {n} points can be split into two groups whose hulls meet (Radon's theorem). Make one group ○ and "
            "the other ×: the place where the hulls meet would have to be on both sides."
        ).format(n=self.d + 2)
        if self.d == 2:
            definition = TeX(r"h(x, y) = \mathrm{sign}(w_0 + w_1 x + w_2 y)")
            return About(name, definition, _("This line does it"), _("No line can do this"), radon)
        definition = TeX(r"h(\mathbf{x}) = \mathrm{sign}(w_0 + \mathbf{w} \cdot \mathbf{x})")
        return About(name, definition, _("This hyperplane does it"), _("No hyperplane can do this"), radon)

    @property
    def vc_dimension(self) -> int:
        return self.d + 1

    @property
    def formula(self) -> BinomialSum:
        return BinomialSum(self.d, doubled=True)

    def suited_to(self, points: Points) -> "Perceptron":
        return replace(self, d=points.dimension)

    def example(self) -> Points:
        return Points(circle(3) if self.d == 2 else [[0] * self.d, *units(self.d)], "++" + "-" * (self.d - 1))

    def pitfalls(self, points: Points, index: int) -> list[tuple[int, int]]:
        return list(combinations([other for other in range(len(points)) if other != index], 2))

    def _knob_names(self, points: Points) -> list[str]:
        return ["w" + subscript(j) for j in range(points.dimension + 1)]

    def manipulator(self, points: Points) -> Manipulator:
        if points.dimension != 2:
            return super().manipulator(points)
        x, y, size = frame(points)
        across, up = tidy(size / 3, size), tidy(size / 9, size)

        def build(v: Sequence[Fraction]) -> HalfSpace:
            return HalfSpace(_left_of(points.origin[0] + v[0], points.origin[1] + v[1], v[2] - v[0], v[3] - v[1], v[4]))

        return Manipulator([x - across, y - up, x + across, y + up, 0], build, grips, {4: swap_switch()})

    def space(self, points: Points) -> ParameterSpace | None:
        """A line is the direction of its ○ side and its distance along it. Each point then traces a sine curve."""
        if points.dimension != 2:
            return None
        x, y, size = frame(points)
        degrees = np.linspace(-4, 364, 737)
        heights = (points.xy - (x, y)) @ np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        reach = 1.3 * float(heights.max(initial=0)) or size

        def band(where: slice, low: Floats, high: Floats) -> Area:
            rim = np.column_stack([degrees, high])[where], np.column_stack([degrees, low])[where][::-1]
            return Area(np.concatenate(rim))

        def cell(labels: str) -> list[Region]:
            circles = np.array([label == "+" for label in labels], np.bool_)
            low, high = (
                heights[~circles].max(axis=0, initial=-2 * reach),
                heights[circles].min(axis=0, initial=2 * reach),
            )
            edges = np.flatnonzero(np.diff(low < high, prepend=False, append=False)).reshape(-1, 2)
            return [band(slice(start, end), low, high) for start, end in edges]

        def build(angle: float, offset: float) -> HalfSpace:
            a, b = (decimal(round(part(math.radians(angle)), 3)) for part in (math.cos, math.sin))
            middle = a * (points.origin[0] + decimal(x)) + b * (points.origin[1] + decimal(y))
            return HalfSpace((-middle - decimal(tidy(offset, size / 10)), a, b))

        floor = np.array([(degrees[-1], -2 * reach), (degrees[0], -2 * reach)])
        curves = [Area(np.concatenate([np.column_stack([degrees, row])[::8], floor])) for row in heights]
        titles = _("direction of the ○ side, in degrees"), _("offset of the line")
        return ParameterSpace(
            titles, ((0, 360), (-reach, reach)), curves, cell, build, _("The left and right edges join.")
        )

    def _features(self, points: Points) -> Features:
        units = [1] + [points.scale] * points.dimension
        return Features([(1, *row) for row in points.integers], units, [Fraction(1), *points.extents])

    def _witness(self, points: Points, weights: tuple[Fraction, ...]) -> Hypothesis:
        return HalfSpace(weights)

    def _proof(self, points: Points, labels: str, balance: Balance) -> Proof:
        return hulls_meet(points, labels, balance)


@dataclass(frozen=True)
class PerceptronAtOrigin(LinearSet):
    """○ where w·x > 0, on every coordinate of the points. `d` governs only the growth function."""

    d: int = 2
    id = "perceptron-origin"
    coordinates = None
    anchored = True
    choices: ClassVar = Perceptron.choices

    @property
    def about(self) -> About:
        return About(
            _("{d}D perceptron, no bias").format(d=self.d),
            TeX(r"h(\mathbf{x}) = \mathrm{sign}(\mathbf{w} \cdot \mathbf{x})"),
            _("This line does it") if self.d == 2 else _("This hyperplane does it"),
            _("Nothing through the origin can do this"),
            self._dependence(),
        )

    @property
    def vc_dimension(self) -> int:
        return self.d

    @property
    def formula(self) -> BinomialSum:
        return BinomialSum(self.d - 1, doubled=True)

    def suited_to(self, points: Points) -> "PerceptronAtOrigin":
        return replace(self, d=points.dimension)

    def example(self) -> Points:
        return Points([(2, 1), (-1, 2)] if self.d == 2 else units(self.d), "+" + "-" * (self.d - 1))

    def _knob_names(self, points: Points) -> list[str]:
        return ["w" + subscript(j + 1) for j in range(points.dimension)]

    def manipulator(self, points: Points) -> Manipulator:
        """A handle on the line, which turns about the origin."""
        if points.dimension != 2:
            return super().manipulator(points)
        (x, y, size), (left, bottom), zero = frame(points), points.origin, Fraction(0)

        def build(v: Sequence[Fraction]) -> HalfSpace:
            return HalfSpace(_left_of(zero, zero, left + v[0], bottom + v[1], v[2]), through_origin=True)

        return Manipulator([x + tidy(size / 3, size), y + tidy(size / 9, size), 0], build, grips, {2: swap_switch()})

    def space(self, points: Points) -> ParameterSpace | None:
        if points.dimension != 2:
            return None
        rows = [(float(x), float(y)) for x, y in points]

        def cell(labels: str) -> list[Region]:
            return [
                HalfPlanes(
                    tuple(
                        (x, y, 0) if label == "+" else (-x, -y, 0) for (x, y), label in zip(rows, labels, strict=True)
                    )
                )
            ]

        def build(a: float, b: float) -> HalfSpace:
            return HalfSpace((Fraction(0), decimal(round(a, 3)), decimal(round(b, 3))), through_origin=True)

        halves = [HalfPlanes(((x, y, 0),)) for x, y in rows]
        return ParameterSpace(
            ("w₁", "w₂"), ((-1, 1), (-1, 1)), halves, cell, build, _("Only the direction of w matters.")
        )

    def _features(self, points: Points) -> Features:
        return Features(points.integers, [points.scale] * points.dimension, points.extents)

    def _witness(self, points: Points, weights: tuple[Fraction, ...]) -> Hypothesis:
        return HalfSpace((Fraction(0), *weights), through_origin=True)

    def _proof(self, points: Points, labels: str, balance: Balance) -> Proof:
        few, many = sides(balance, labels)
        mark = labels[many[0]]
        rays = [Link((points.zero, *places(points, [index])), labels[index]) for index in balance]
        shapes: tuple[Link | Spot, ...] = tuple(rays)
        if not few:
            sentence = _(
                "The origin lies between {many}: if they are {mark}, so is the origin, but it is on the boundary."
            )
            shapes = Link(places(points, many), mark), Spot(points.zero, _("on every boundary"))
        elif len(few) == 1:
            sentence = _("Seen from the origin, {point} lies between {many}: if they are {mark}, so is {point}.")
            if len(many) == 1:
                sentence = _("Seen from the origin, {point} and {many} lie in one direction, so they share a label.")
            shapes = (*rays, forced(points, few[0], mark))
        else:
            sentence = _("Seen from the origin, some direction lies both between {few} and between {many}.")
        words = {"point": point_name(few[0]) if few else "", "few": point_names(few), "many": point_names(many)}
        return Proof(tuple(balance), sentence.format(mark=MARKS[mark], **words), shapes)
