"""Listing dichotomies through the API."""

import random
import statistics
from fractions import Fraction
from itertools import product
from time import perf_counter

import numpy as np
from inputs import placed, titled

import vcexplorer as vc
from vcexplorer.core.geometry.configurations import cube
from vcexplorer.core.hypotheses.search import Search
from vcexplorer.core.tasks import finish
from vcexplorer.core.theory.sauer import best_completion, every_row, legal_part
from vcexplorer.io.examples import penguins


def listing_time(hypotheses, points):
    """The count, the milliseconds in all, and the longest slice."""
    start = last = perf_counter()
    work, longest = hypotheses.listing(points), 0.0
    try:
        while True:
            next(work)
            longest, last = max(longest, perf_counter() - last), perf_counter()
    except StopIteration as stop:
        return len(stop.value), 1e3 * (perf_counter() - start), 1e3 * max(longest, perf_counter() - last)


def median_time(hypotheses, layout, size):
    return statistics.median(listing_time(hypotheses, placed(layout, size))[1] for _ in range(31))


def against_lp():
    from scipy.optimize import linprog

    yield "Perceptron, N = 10", "ours, µs", "one LP per labeling, ms", "ratio"
    lines = vc.hypothesis_set("perceptron")
    for layout in ("scattered", "grid"):
        points = placed(layout, 10)
        rows = np.array([[1, *map(float, row)] for row in points])
        start = perf_counter()
        count = sum(
            linprog(np.zeros(3), -rows * np.array(signs)[:, None], -np.ones(10), bounds=(None, None)).success
            for signs in product([1, -1], repeat=10)
        )
        baseline, ours = 1e3 * (perf_counter() - start), median_time(lines, layout, 10)
        assert count == len(lines.dichotomies(points))
        yield layout, round(1e3 * ours), baseline, f"{baseline / ours:,.0f}×"


def against_sage():
    yield "Set", "points", "ours, µs", "SageMath's regions, ms", "ratio"
    try:
        from passagemath_polyhedra import QQ, HyperplaneArrangements
    except ImportError:
        yield "skipped: `pip install -e .[peer]`", "", "", "", ""
        return
    for name, size, degree in (("perceptron", 20, 1), ("polynomial", 12, 2)):
        hypotheses, powers = vc.hypothesis_set(name), [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
        for layout in ("scattered", "grid"):
            points = placed(layout, size)
            planes = [[0, *(QQ(Fraction(x) ** i * Fraction(y) ** j) for i, j in powers)] for x, y in points]
            space = HyperplaneArrangements(QQ, tuple(f"w{index}" for index in range(len(powers))))
            space(*planes[:3]).regions()  # Its lazy imports are not its work.
            start = perf_counter()
            count = len(space(*planes).regions())
            baseline, ours = 1e3 * (perf_counter() - start), median_time(hypotheses, layout, size)
            assert count == len(hypotheses.dichotomies(points))
            yield f"`{name}`", f"{size} {layout}", round(1e3 * ours), baseline, f"{baseline / ours:,.0f}×"


LARGE = [
    ("perceptron", {}, 500, ["scattered", "grid", "17 digits"]),
    ("intervals", {}, 500, ["17 digits"]),
    ("convex", {}, 20, ["circle", "grid"]),
    *((name, {}, 500, ["scattered", "grid"]) for name in ("stumps", "rings", "perceptron-origin")),
    *((name, {}, 64, ["scattered", "grid"]) for name in ("discs", "squares", "rectangles")),
    ("intervals", {"k": 4}, 24, ["scattered"]),
    ("polynomial", {"degree": 2}, 24, ["scattered", "grid"]),
    ("polygons", {"k": 5}, 20, ["circle", "grid"]),
    ("polynomial", {"degree": 3}, 14, ["scattered", "grid"]),
    ("sine", {}, 14, ["3 decimals", "grid"]),
]


def large():
    yield "Set", "points", "dichotomies", "ms", "longest slice, ms"
    yield "`perceptron`", "342 penguins", *listing_time(vc.hypothesis_set("perceptron"), penguins().placement)
    yield "`perceptron`", "the 5-cube", *listing_time(vc.hypothesis_set("perceptron"), cube(5))
    for name, options, size, layouts in LARGE:
        for layout in layouts:
            timed = listing_time(vc.hypothesis_set(name, **options), placed(layout, size))
            yield titled(name, options), f"{size} {layout}", *timed


def searches():
    yield "Search, 20 seeds", "reached", "slowest, ms"
    for size, best in ((5, 28), (6, 49)):
        times = []
        for _ in range(20):
            search, start = Search(vc.hypothesis_set("rectangles"), size, random.random()), perf_counter()
            if any(search.count >= best for _progress in search.run()):
                times.append(1e3 * (perf_counter() - start))
        yield f"{best} for rectangles at N = {size}", len(times), max(times)
    times = []
    for k in [2, 3, 4, 5] * 5:
        rows, start = legal_part(random.sample(every_row(6), 64), 6, k), perf_counter()
        finish(best_completion(rows, 6, k))
        times.append(1e3 * (perf_counter() - start))
    yield "Solve the puzzle from stuck rows, N = 6", len(times), max(times)


SECTIONS = {"search": searches, "lp": against_lp, "sage": against_sage, "listing": large}
