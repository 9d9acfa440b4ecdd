"""Slow, plain second implementations in fractions. They share nothing with the package."""

from fractions import Fraction
from itertools import combinations, product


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
    raise KeyError(name)


def labelings(size):
    return ["".join(labels) for labels in product("+-", repeat=size)]
