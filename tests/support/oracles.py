"""Slow, plain second implementations in fractions. They share nothing with the package."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from math import floor, lcm


def exact(rows, dimension=None):
    rows = [[Fraction(str(value)) for value in row] for row in rows]
    return [tuple((row + [Fraction(0)] * 5)[: dimension or len(row)]) for row in rows]


def feasible(vectors):
    """Whether some w has w·v > 0 for all v. By Gordan, unless the simplex method finds a mix that is 0."""
    if not vectors:
        return True
    rows = [[*column, 0] for column in zip(*vectors, strict=True)] + [[1] * (len(vectors) + 1)]
    rows = [[Fraction(value) for value in row] for row in rows]
    basis = [len(vectors) + i for i in range(len(rows))]
    while True:
        artificial = [row for row, variable in zip(rows, basis, strict=True) if variable >= len(vectors)]
        costs = [sum(row[j] for row in artificial) for j in range(len(vectors) + 1)]
        entering = next((j for j in range(len(vectors)) if costs[j] > 0), None)
        if entering is None:
            return costs[-1] > 0
        candidates = [i for i, row in enumerate(rows) if row[entering] > 0]
        leaving = min(candidates, key=lambda i: (rows[i][-1] / rows[i][entering], basis[i]))
        pivot = [value / rows[leaving][entering] for value in rows[leaving]]
        rows = [[a - row[entering] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[leaving], basis[leaving] = pivot, entering


def separable(features, labels):
    signs = [1 if label == "+" else -1 for label in labels]
    return feasible([[sign * value for value in row] for row, sign in zip(features, signs, strict=True)])


def split(points, labels):
    return ([p for p, label in zip(points, labels, strict=True) if label == wanted] for wanted in "+-")


def cuts(values):
    values = sorted(set(values)) or [0]
    return [values[0] - 1, *(value + Fraction(1, 10**70) for value in values)]


def ray(values, labels, signs=(1, -1)):
    return any(
        all((sign * (value - cut) > 0) == (label == "+") for value, label in zip(values, labels, strict=True))
        for cut in cuts(values)
        for sign in signs
    )


def intervals(values, labels, k):
    return any(
        all((sum(v > end for end in ends) % 2 == 1) == (label == "+") for v, label in zip(values, labels, strict=True))
        for used in range(k + 1)
        for ends in combinations(cuts(values), 2 * used)
    )


def convex(points, labels):
    circles, crosses = split(points, labels)
    return all(separable([(1, *p) for p in [*circles, cross]], "+" * len(circles) + "-") for cross in crosses)


def box(points, labels, square):
    """Try every way of putting each × beyond one side. The sides are the unknowns of a linear program."""
    circles, crosses = split(points, labels)

    def beyond(point):
        # The unknowns: 1, the left side, the bottom side, the width and the height.
        x, y = point
        height = (0, -1, -1, 0) if square else (0, -1, 0, -1)
        return [(-x, 1, 0, 0, 0), (x, -1, 0, -1, 0), (-y, 0, 1, 0, 0), (y, *height)]

    inside = [(1, 0, 0, 0, 0), *([-v for v in side] for point in circles for side in beyond(point))]

    def extend(chosen, rest):
        return feasible(chosen) and (not rest or any(extend([*chosen, side], rest[1:]) for side in beyond(rest[0])))

    return not circles or extend(inside, crosses)


def polygon(points, labels, k):
    circles, crosses = split(points, labels)

    @cache
    def one_side(group):
        return separable([(1, *p) for p in [*circles, *group]], "+" * len(circles) + "-" * len(group))

    return any(
        all(one_side(tuple(p for p, side in zip(crosses, sides, strict=True) if side == j)) for j in set(sides))
        for sides in product(range(k), repeat=len(crosses))
    )


@cache
def sine_labelings(values):
    if 0 in values:
        return set()
    period = 2 * lcm(*(value.denominator for value in values))
    zeros = sorted({Fraction(j) / abs(v) for v in values for j in range(int(period * abs(v)) + 1)})
    return {"".join("+-"[floor((a + b) / 2 * v) % 2] for v in values) for a, b in pairwise(zeros)} or {""}


def realizes(name, options, rows, labels):
    plane = exact(rows, 2)
    xs = [x for x, _y in plane]
    match name:
        case "positive-rays":
            return ray(xs, labels, [1])
        case "rays":
            return ray(xs, labels)
        case "intervals":
            return intervals(xs, labels, options.get("k", 1))
        case "perceptron":
            return separable([(1, *p) for p in exact(rows)], labels)
        case "convex":
            return convex(plane, labels)
        case "sine":
            return "".join(labels) in sine_labelings(tuple(xs))
        case "perceptron-origin":
            return separable(exact(rows), labels)
        case "polynomial":
            powers = [(i, j) for i in range(4) for j in range(4) if i + j <= options.get("degree", 2)]
            return separable([[x**i * y**j for i, j in powers] for x, y in plane], labels)
        case "features":
            return separable([(x * y, abs(x), 1 / (1 + y * y)) for x, y in plane], labels)
        case "stumps":
            return ray(xs, labels) or ray([y for _x, y in plane], labels)
        case "rings":
            return intervals([x * x + y * y for x, y in plane], labels, 1)
        case "discs":
            return separable([*((1, x, y, x * x + y * y) for x, y in plane), (0, 0, 0, 1)], [*labels, "-"])
        case "rectangles" | "squares":
            return box(plane, labels, name == "squares")
        case "polygons":
            return polygon(plane, labels, options.get("k", 3))
    raise KeyError(name)


def labelings(size):
    return ["".join(labels) for labels in product("+-", repeat=size)]
