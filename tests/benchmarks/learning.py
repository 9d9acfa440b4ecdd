"""Exact fits, largest gaps and Rademacher complexities, through the API and in the window."""

import random
import statistics
from functools import partial
from time import perf_counter

import numpy as np
from frames import HEADINGS, circling, opened, paint, timed, window
from inputs import placed
from PySide6.QtWidgets import QApplication

import vcexplorer as vc
from vcexplorer.core.exact.bit_masks import unpack
from vcexplorer.core.learning.plane.learners import ExactERM, LeastSquares
from vcexplorer.core.learning.plane.population import PlanePopulation
from vcexplorer.core.tasks import finish
from vcexplorer.model import edits
from vcexplorer.model.scene import Scene, document_of
from vcexplorer.ui.state.jobs import Job

LINES = vc.hypothesis_set("perceptron")
LAYOUTS = ("scattered", "grid")
NOISE = 0.1


def milliseconds(act):
    """Once only: a second run would find much of its work kept."""
    start = perf_counter()
    act()
    return 1e3 * (perf_counter() - start)


def noisy(layout, size):
    """Labelled by a random line through the middle, with a tenth of the labels flipped."""
    points = placed(layout, size)
    heights = (points.xy - points.xy.mean(axis=0)) @ np.random.randn(2)
    labels = "".join("+-"[int(height > 0) ^ (random.random() < NOISE)] for height in heights)
    return vc.Points(points.rows, labels)


def by_milp(points):
    """The usual big-M program, in which a binary for each point excuses it from its margin."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    size, largest_weight = len(points), 1000
    centred = (points.xy - points.xy.mean(axis=0)) / np.ptp(points.xy)
    signs = np.array([1 if label == "+" else -1 for label in points.labels])
    rows = np.column_stack([np.ones(size), centred]) * signs[:, None]
    excuses = np.diag(1 + largest_weight * np.abs(rows).sum(axis=1))
    is_excuse = np.arange(3 + size) >= 3
    bounds = Bounds(np.where(is_excuse, 0, -largest_weight), np.where(is_excuse, 1, largest_weight))
    margins = LinearConstraint(np.hstack([rows, excuses]), 1)
    return milp(is_excuse, constraints=margins, integrality=is_excuse, bounds=bounds, options={"time_limit": 10})


def against_milp():
    by_milp(noisy("grid", 9))  # SciPy is imported off the clock.
    yield "Best line, N = 200", "ours, ms", "`milp`, stopped at 10 s, ms", "ratio"
    for layout in LAYOUTS:
        inputs = [noisy(layout, 200) for _ in range(3)]
        ours, theirs = (
            statistics.median(milliseconds(lambda points=points, fit=fit: fit(points)) for points in inputs)
            for fit in (LINES.fit, by_milp)
        )
        yield layout, ours, theirs, f"{theirs / ours:,.0f}×"


def best_fit_scene(name, points):
    return edits.with_table(edits.choose_set(Scene(), name), points)


def until(is_ready):
    """The milliseconds until then, and the longest turn of the event loop."""
    start = last = perf_counter()
    longest = 0
    while not is_ready():
        QApplication.processEvents()
        longest, last = max(longest, perf_counter() - last), perf_counter()
    return 1e3 * (perf_counter() - start), 1e3 * longest


def fits():
    yield "Best fit", "points", "API, ms", "window, ms", "longest stall, ms"
    large = [(name, 2000) for name in ("perceptron", "stumps", "rays", "intervals", "rings")]
    for name, size in [*large, ("rectangles", 500), ("discs", 100), ("convex", 20)]:
        for layout in (*LAYOUTS, "17 digits") if name == "perceptron" else LAYOUTS:
            api = milliseconds(partial(vc.hypothesis_set(name).fit, noisy(layout, size)))
            pane = opened(Scene())
            document = document_of(best_fit_scene(name, noisy(layout, size)))
            opening = milliseconds(lambda document=document: window().store.start(document))
            waited, stall = until(lambda pane=pane: pane.best.result or pane.answers.verdict.realized)
            yield f"`{name}`", f"{size:,} {layout}", api, opening + waited, max(opening, stall)


def dragging():
    yield "Drag", "of", *HEADINGS[:2]
    for size in (200, 2000):
        for layout in LAYOUTS:
            pane = opened(best_fit_scene("perceptron", noisy(layout, size)))
            mouse, step = circling(pane.canvas)

            def is_fitted(pane=pane, size=size):
                return size > 200 or not pane.best.job.running

            frames = timed(step, pane.canvas.viewport(), is_fitted, catch_up=False)
            mouse.release()
            yield "a point, with the best line" if size == 200 else "a point", f"{size:,} {layout}", *frames[:2]


def population_of(layout, size):
    points = noisy(layout, size)
    return PlanePopulation.of(*points.xy.T, [label == "+" for label in points.labels])


def by_product(population, trials):
    """Every dichotomy times every sample's weights, in float32. Listing the dichotomies is not timed."""
    masks = LINES.dichotomies(population.points).masks
    table = unpack(masks[: len(masks) // 2], population.size).astype(np.float32)
    weights = np.random.randn(population.size, 100).astype(np.float32)
    return trials / 100 * milliseconds(lambda: np.abs(table @ weights).max(axis=0))


def averages():
    yield "Question", "points", "ms", "float32 product, ms", "ratio"
    for layout in LAYOUTS:
        population = population_of(layout, 500)
        ours = milliseconds(lambda each=population: vc.resample(each, 100, 0.1, 1000, random.getrandbits(32), LINES))
        baseline = by_product(population, 1000)
        yield "largest gap of lines, 1,000 samples", f"500 {layout}", ours, baseline, f"{baseline / ours:.1f}×"
    for layout in LAYOUTS:
        points = placed(layout, 20)
        yield (
            "exact Rademacher of lines",
            f"20 {layout}",
            milliseconds(lambda each=points: LINES.rademacher(each)),
            "",
            "",
        )
    x, y = np.random.uniform(-4, 4, (2, 10**6)).round(3)
    million = PlanePopulation.of(x, y, x * y > np.random.randn(10**6))
    learners = {
        f"`{name}`": ExactERM(vc.hypothesis_set(name)) for name in ("perceptron", "rectangles", "discs", "convex")
    }
    for name, learner in (learners | {"degree 3": LeastSquares(3), "degree 10": LeastSquares(10)}).items():
        g = finish(learner.learning(million.sample(100 if "degree" in name else 20, 1, 0), 1))
        yield f"E_out, {name}", "1,000,000", milliseconds(lambda g=g: finish(million.error(g))), "", ""


def views():
    yield "Learn", "first results, ms", "all done, ms", "longest stall, ms"
    for view in ("fit", "gaps", "random", "degree"):
        opened(edits.adjust(Scene(pane="learn"), "learn", view=view))
        document = document_of(edits.adjust(Scene(pane="learn"), "learn", view=view, seed=random.getrandbits(32)))
        opening = milliseconds(lambda document=document: (window().store.start(document), paint()))
        picture = window().pane.views[view].picture
        first, early_stall = until(lambda picture=picture: picture.scenery.learned)
        rest, stall = until(lambda: not any(job.running for job in window().findChildren(Job)))
        yield view, opening + first, opening + first + rest, max(opening, early_stall, stall)


SECTIONS = {"milp": against_milp, "fits": fits, "fit-drags": dragging, "averages": averages, "learn": views}
