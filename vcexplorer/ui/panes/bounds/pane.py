"""The Bounds pane."""

import math
from functools import partial

import numpy as np
from PySide6.QtWidgets import QBoxLayout

from vcexplorer.i18n import _
from vcexplorer.model.guarantee import LN10, Guarantee
from vcexplorer.model.scene import BOUND_SPANS, Scene
from vcexplorer.ui.panes.bounds import charts, working
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import GAP
from vcexplorer.ui.widgets.controls import Choice, card, column, row
from vcexplorer.ui.widgets.formulas import Formula, Working
from vcexplorer.ui.widgets.painted import Line, headline
from vcexplorer.ui.widgets.pane import Pane
from vcexplorer.ui.widgets.plot import Plot, Pull
from vcexplorer.ui.widgets.sliders import NumberSlider


class BoundsPane(Pane):
    part = "bounds"

    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__(store, figure)
        self.choices = {
            "kind": Choice({"vc": _("VC bound"), "finite": _("Finite set: Hoeffding and union")}, figure),
            "growth": Choice({"sauer": _("Growth: Sauer's sum"), "power": _("Growth: power of N"), "set": ""}, figure),
            "solve": Choice({"epsilon": _("Solve for ε"), "delta": _("Solve for δ"), "n": _("Solve for N")}),
        }
        for name, choice in self.choices.items():
            choice.chosen.connect(partial(self._set, name))
        self.sliders = {
            "n": NumberSlider(BOUND_SPANS["n"], "n", _("N, the number of examples")),
            "d": NumberSlider(BOUND_SPANS["d"], "d_vc", _("The VC dimension")),
            "m": NumberSlider(BOUND_SPANS["m"], "m", _("M, the number of hypotheses")),
            "epsilon": NumberSlider(BOUND_SPANS["epsilon"], "epsilon", _("ε, the gap that is tolerated")),
            "delta": NumberSlider(BOUND_SPANS["delta"], "delta", _("δ, the chance of a bad sample")),
        }
        for name, slider in self.sliders.items():
            slider.changed.connect(partial(self._set, name))
            slider.refused.connect(store.notice)
        self.headline, self.remark = headline("bound"), Line()
        self.formula, self.growth, self.working = Formula(58, 0.5), Formula(58, 0.5), Working()
        self.by_n, self.by_richness = Plot(), Plot()
        self.by_n.pulled.connect(self._pull_n)
        self.by_richness.pulled.connect(self._pull_richness)
        for plot in (self.by_n, self.by_richness):
            plot.let_go.connect(self.refresh)
        self._grip_start: tuple[object, float] = (None, 0.0)

        sliders = card(column(*self.sliders.values(), spacing=6))
        self.body.addLayout(row(*self.choices.values(), None))
        self.body.addLayout(column(self.headline, self.remark, spacing=0))
        self._plots = row(self.by_n, self.by_richness, spacing=GAP)
        self.body.addLayout(self._plots, 1)
        self.body.addWidget(card(row((self.formula, 3), (self.growth, 3), (self.working, 5), spacing=24)))
        self.body.addWidget(sliders)
        self.controls(sliders, self.choices["solve"])

    def _set(self, name: str, value: object, gesture: object = None) -> None:
        changes = {name: value}
        if name == "d" and self.store.scene.bounds.growth == "set":
            changes["growth"] = "sauer"  # Another d_VC is no longer that set's.
        self.adjust(gesture, **changes)

    def _pull_n(self, pull: Pull) -> None:
        settings = self.store.scene.bounds
        if pull.grip == "delta":
            # δ hardly moves the curve, so its grip works like a slider rather than follow the pointer.
            span = BOUND_SPANS["delta"]
            if self._grip_start[0] is not pull.gesture:
                self._grip_start = (pull.gesture, span.share(settings.delta))
            self._set("delta", span.at(self._grip_start[1] - 2 * pull.travel), pull.gesture)
        elif pull.grip == "epsilon" and self.by_n.chart:
            log_delta = charts.log10_at("delta", self.by_n.chart.dots[-1].y) * LN10
            bound = Guarantee(settings, self.store.scene.hypotheses).bound
            epsilon = float(bound.epsilon_at(np.array(float(round(10**pull.x))), min(log_delta, 0)))
            self._set("epsilon", BOUND_SPANS["epsilon"].nearby(epsilon), pull.gesture)
        elif settings.solve == "n":
            self._set("epsilon", BOUND_SPANS["epsilon"].nearby(pull.y), pull.gesture)
        else:
            self._set("n", BOUND_SPANS["n"].nearby(10**pull.x), pull.gesture)

    def _pull_richness(self, pull: Pull) -> None:
        guarantee = Guarantee(self.store.scene.bounds, self.store.scene.hypotheses)
        value = min(charts.Richness(guarantee).value(pull.x), BOUND_SPANS[guarantee.complexity].high)
        self._set(guarantee.complexity, value, pull.gesture)

    def present(self, scene: Scene) -> None:
        settings, guarantee = scene.bounds, Guarantee(scene.bounds, scene.hypotheses)
        self.choices["growth"].names["set"] = _("Growth: {name}, from Shatter").format(name=scene.hypotheses.about.name)
        self.choices["growth"].setVisible(settings.kind == "vc")
        for name, choice in self.choices.items():
            choice.present(getattr(settings, name))
        for name, slider in self.sliders.items():
            slider.setVisible(name != settings.solve and (name not in "dm" or name == guarantee.complexity))
            value = guarantee.richness if name == guarantee.complexity else getattr(settings, name)
            slider.present(value, "∞" if math.isinf(value) else None)
        self.headline.setText(guarantee.headline)
        self.remark.setText(guarantee.remark)
        self.formula.present(working.FORMULAS[settings.kind, settings.solve])
        growth = working.growth_formula(guarantee)
        self.growth.setVisible(growth is not None and not self.narrow)
        stacked = self.narrow and self.height() > 1.2 * self.width()
        self._plots.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)
        if growth:
            self.growth.present(growth)
        self.working.present(working.with_numbers(guarantee))
        for plot, chart in ((self.by_n, charts.against_n), (self.by_richness, charts.against_richness)):
            plot.present(chart(guarantee, plot.chart if plot.gesture else None))


PANE = BoundsPane
