"""What a plot writes, as it is painted."""

import numpy as np
import pytest
from legibility import faults, read

from vcexplorer.ui.plotting.axes import linear_axis
from vcexplorer.ui.plotting.chart import Chart, Curve
from vcexplorer.ui.plotting.plot import Plot
from vcexplorer.ui.widgets.controls import holder, row


@pytest.fixture
def plot(qtbot):
    made = Plot()
    window = holder(row(made))
    qtbot.addWidget(window)
    window.resize(800, 500)
    window.show()
    yield made


def test_the_ticks_at_both_ends_of_each_axis_are_labelled(plot):
    chart = Chart("", linear_axis("x", 10, 50, 4), linear_axis("y", 0, 0.6, 3), curves=[])
    plot.present(chart)
    assert {text for axis in (chart.x, chart.y) for _value, text in axis.ticks} <= {each.text for each in read(plot)}


def test_the_key_has_a_row_for_each_curve_with_the_highest_first(plot):
    names = ["<b>a</b>", *"bcdefg"]
    curves = [
        Curve(np.array([0.0, 1.0]), np.full(2, index / 10), "ink", name, value=f"{index}%")
        for index, name in enumerate(names)
    ]
    plot.present(Chart("", linear_axis("x", 0, 1, 4), linear_axis("y", 0, 1, 4), curves))
    plot.grab()
    heights = {each.text: each.baseline for each in read(plot)}
    assert sorted(names, key=heights.get) == names[::-1]
    assert [heights[name] for name in names] == pytest.approx([heights[curve.value] for curve in curves], abs=1)
    assert faults(plot) == []
