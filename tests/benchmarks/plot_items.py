"""What each of pyqtgraph's items adds to a frame in which its data and the plot's range both change.

Regions and lines cost an item each, and so a plot draws them as bars and as one curve instead.
"""

from statistics import median
from time import perf_counter

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QApplication

from vcexplorer.ui.drawing import theme

X = np.linspace(0, 1, 110)


def heights(frame, x=X):
    return 0.5 + 0.3 * np.sin(6 * x + frame / 9)


def nothing(_view, _box):
    return lambda _frame: None


def axes(view, box):
    left, bottom = pg.AxisItem("left", linkView=box), pg.AxisItem("bottom", linkView=box)
    view.centralLayout.addItem(left, 0, 0)
    view.centralLayout.addItem(bottom, 1, 1)
    left.setGrid(20)

    def update(frame):
        for axis in (left, bottom):
            axis.setTicks([[(value, f"{value + frame:g}") for value in (0, 0.2, 0.4, 0.6, 0.8, 1)]])

    return update


def bars(_view, box):
    box.addItem(item := pg.BarGraphItem(x=X, height=X, width=0.008, pen=pg.mkPen(None)))
    return lambda frame: item.setOpts(x=X, height=heights(frame))


def fills(_view, box):
    low, high = pg.PlotCurveItem(X, X), pg.PlotCurveItem(X, X)
    box.addItem(pg.FillBetweenItem(low, high, brush=(0, 0, 255, 40)))
    return lambda frame: (low.setData(X, heights(frame) - 0.1), high.setData(X, heights(frame) + 0.1))


def scatter(_view, box):
    box.addItem(item := pg.ScatterPlotItem(size=8))
    x = np.linspace(0, 1, 400)
    return lambda frame: item.setData(x, heights(frame, x), symbol=["o", "x"] * 200)


def dots(_view, box):
    box.addItem(item := pg.ScatterPlotItem(size=16))
    return lambda frame: item.setData(X[::30], heights(frame)[::30])


def regions_and_lines(_view, box):
    """The fitted union of 12 intervals in Trade-off."""
    regions = [pg.LinearRegionItem(movable=False, pen=pg.mkPen(None)) for _ in range(25)]
    lines = [pg.InfiniteLine() for _ in range(24)]
    for item in regions + lines:
        box.addItem(item)

    def update(frame):
        edges = np.linspace(0, 1, 26) + frame / 1e4
        for index, region in enumerate(regions):
            region.setRegion(edges[index : index + 2])
        for line, edge in zip(lines, edges[1:], strict=False):
            line.setValue(edge)

    return update


def legend(_view, box):
    """Eight bounds, each with its value."""
    key = pg.LegendItem()
    key.setParentItem(box)
    for index in range(8):
        key.addItem(pg.PlotDataItem(pen="r"), str(index))
    return lambda frame: [label.setText(f"A bound  {frame / 7:.4f}") for _sample, label in key.items]


def frame_time(build):
    theme.application()
    view = pg.GraphicsView()
    view.centralLayout.addItem(box := pg.ViewBox(enableMenu=False), 0, 1)
    box.disableAutoRange()
    update, times = build(view, box), []
    view.resize(900, 600)
    view.show()
    for frame in range(120):
        start = perf_counter()
        box.setRange(xRange=(0, 1 + frame / 1e3), yRange=(0, 1 + frame / 1e3), padding=0)
        update(frame)
        QApplication.processEvents()
        times.append(1e3 * (perf_counter() - start))
    view.close()
    return median(times[20:])


def costs():
    yield "pyqtgraph's item", "ms added to a frame"
    empty = frame_time(nothing)
    for build in (axes, bars, fills, dots, scatter, legend, regions_and_lines):
        yield build.__name__.replace("_", " "), frame_time(build) - empty


SECTIONS = {"items": costs}
