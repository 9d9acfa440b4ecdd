"""Experiments and populations, through the API and through the window."""

import random
import resource
import statistics
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
from driving import Mouse
from frames import FRAMES, HEADINGS, circling, longest_stall, opened, paint, sweeping, timed, window
from inputs import placed
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

import vcexplorer as vc
from vcexplorer.core.learning.experiments.hoeffding import Coins
from vcexplorer.core.learning.population import Population
from vcexplorer.core.learning.trials import Run
from vcexplorer.core.tasks import finish
from vcexplorer.core.theory.bounds import BOUNDS
from vcexplorer.model.edits import adjust, choose_set, with_points
from vcexplorer.model.populations import stored
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings.data import DataSettings
from vcexplorer.ui.dialogs.population_import import TableDialog


def milliseconds(act, repeats=3):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        act()
        times.append(1e3 * (perf_counter() - start))
    return statistics.median(times)


def experiments():
    yield "Experiment", "ours, ms", "plain numpy, ms", "ratio"
    chance = np.random.default_rng()
    ours = milliseconds(lambda: finish(Run(Coins(1000, 10), random.getrandbits(32)).until(100_000)))

    def flip():
        for _ in range(2000):
            heads = chance.integers(2, size=(1000, 10), dtype=np.int8).sum(axis=1)
            _ = heads[0], heads[chance.integers(1000)], heads.max()

    baseline = 50 * milliseconds(flip)
    yield "100,000 runs of 1,000 coins × 10 flips", ours, baseline, f"{baseline / ours:,.0f}×"
    for size in (10_000, 100_000):
        x, y = np.arange(size), chance.random(size) < np.linspace(0.2, 0.8, size)
        population = Population.of(x, y)

        def matrix(x=x, y=y, population=population, size=size):
            for _ in range(20):
                drawn = chance.integers(size, size=100)
                inside = ((x[drawn] > x[:, None]) != y[drawn]).mean(axis=1)
                _ = np.abs(inside - population.mistakes[1:] / size).max() > 0.1

        ours = milliseconds(
            lambda population=population: vc.resample(population, 100, 0.1, 10_000, random.getrandbits(32))
        )
        baseline = 500 * milliseconds(matrix)
        yield f"10,000 samples of 100, {size:,} thresholds", ours, baseline, f"{baseline / ours:,.0f}×"
    yield "an exact tail at N = 10⁶", milliseconds(lambda: vc.deviation_probability(10**6, 0.37, 0.0004)), "", ""


def scene_of(pane, **settings):
    return adjust(Scene(pane=pane, seed=random.getrandbits(32)), pane, **settings)


SLIDERS = [
    ("hoeffding", {}, "n"),
    ("hoeffding", {"bin.n": 10**6}, "mu"),
    ("hoeffding", {"view": "coins"}, "m"),
    ("hoeffding", {"view": "overlap"}, "apart"),
    *(("ghost", {"step": step}, "n") for step in range(4)),
    ("bounds", {"compared": tuple(BOUNDS)}, "n"),
    ("bounds", {"kind": "hypergeometric", "solve": "n"}, "d"),
    *(("convergence", {"view": view}, "n") for view in ("sample", "wall")),
    ("convergence", {"view": "size"}, "h"),
    ("tradeoff", {}, "level"),
    ("tradeoff", {}, "n"),
    ("tradeoff", {"view": "curves"}, "level"),
    *(("learn", {"view": view}, "n") for view in ("fit", "gaps")),
    ("learn", {"view": "random"}, "coins"),
    ("learn", {"view": "degree"}, "n"),
]


def sliders():
    yield "Pane", "slider", *HEADINGS[:2]
    for name, settings, slider in SLIDERS:
        pane = opened(scene_of(name, **settings))
        view = pane.views[getattr(pane.store.scene, name).view] if hasattr(pane, "views") else pane
        widget = (view if isinstance(view.sliders, dict) else view.sliders).sliders[slider].slider
        mouse, step = sweeping(widget)
        title = " ".join(
            [f"`{name}`", *("every bound" if key == "compared" else str(value) for key, value in settings.items())]
        )
        yield title, slider, *timed(step, widget, catch_up=False)[:2]
        mouse.release()
    plot = opened(scene_of("convergence")).views["sample"].classes
    mouse = Mouse(plot).press((200, 100))
    yield (
        "`convergence`",
        "the threshold",
        *timed(lambda frame: mouse.move((200 + 800 * frame / FRAMES, 100)), plot.viewport())[:2],
    )
    mouse.release()


def streaming():
    yield "Action", "ms", "longest stall, ms"
    view = opened(scene_of("hoeffding", view="coins", **{"coins.m": 1000, "coins.n": 10, "coins.trials": 0})).views[
        "coins"
    ]
    yield "first results of 100,000 coin runs", milliseconds(lambda: (view.runner.play.click(), paint()), 1), ""
    start, longest = perf_counter(), 0.0
    while view.runner.shown < 100_000:
        longest = max(longest, milliseconds(QApplication.processEvents, 1))
    yield "all of them, paced for the eye", 1e3 * (perf_counter() - start), longest
    with tempfile.TemporaryDirectory() as folder:
        for rows in (100_000, 1_000_000):
            path = Path(folder) / "table.csv"
            with path.open("w") as file:
                file.write("size,kind\n")
                file.writelines(f"{random.gauss(i % 2, 1):.6f},{'ab'[i % 2]}\n" for i in range(rows))
            dialogs = []
            stall, total = longest_stall(
                lambda path=path, dialogs=dialogs: dialogs.append(TableDialog(window(), path.read_bytes(), path.name))
            )
            assert len(dialogs[0].population) == rows
            yield f"load a table of {rows:,} rows", total, stall
            pane, own = opened(scene_of("convergence")), stored(dialogs[0].population)
            scene = replace(scene_of("convergence", source="own"), data=DataSettings(own=own))
            stall, total = longest_stall(lambda scene=scene, pane=pane: pane.store.apply(lambda _scene: scene) and None)
            yield "and show it in Convergence", total, stall
    yield "peak memory of this whole run, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, ""


def tenfold():
    """A count that takes longer than a frame is not waited for here: it follows with progress."""
    yield "Far past the usual size", "what moves", *HEADINGS[:2]
    for name, size in (
        ("perceptron", 500),
        ("intervals", 500),
        ("rectangles", 200),
        ("polygons", 120),
        ("polynomial", 120),
    ):
        pane = opened(with_points(choose_set(Scene(), name), placed("scattered", size)))
        mouse, step = circling(pane.canvas)
        yield f"`{name}`, {size} points", "a point", *timed(step, pane.canvas.viewport(), catch_up=False)[:2]
        mouse.release()
    chance = np.random.default_rng()
    kinds = chance.random(10**6) < 0.5
    data = DataSettings(own=stored(Population.of(chance.normal(kinds), kinds)))
    for name, slider in (("convergence", "n"), ("convergence", "epsilon"), ("tradeoff", "level")):
        pane = opened(replace(scene_of(name, source="own", n=1500), data=data))
        widget = next(view for view in pane.views.values() if view.isVisible()).sliders.sliders[slider].slider
        mouse, step = sweeping(widget)
        yield f"`{name}`, a million rows", slider, *timed(step, widget, catch_up=False)[:2]
        mouse.release()


SECTIONS = {"experiments": experiments, "settings": sliders, "streaming": streaming, "tenfold": tenfold}
