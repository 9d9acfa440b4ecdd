"""Figures of points that several sets and menus use."""

import math
from itertools import product

from vcexplorer.core.points import Points


def circle(size: int) -> Points:
    """In convex position: there are enough decimals that rounding cannot flatten a corner."""
    angles = [math.pi / 2 - 2 * math.pi * i / size for i in range(size)]
    places = 2 if size <= 32 else 4
    return Points([(round(3 * math.cos(a), places), round(3 * math.sin(a), places)) for a in angles])


def grid(size: int) -> Points:
    side = math.isqrt(size)
    steps = range(1 - side, side, 2)
    return Points([(x, -y) for y in steps for x in steps])


def units(dimension: int) -> list[list[int]]:
    return [[int(i == j) for j in range(dimension)] for i in range(dimension)]


def cube(dimension: int) -> Points:
    return Points(product([-1, 1], repeat=dimension))
