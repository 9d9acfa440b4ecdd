"""Many coins: choosing after looking."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.learning.experiments.hoeffding import Coins, deviates
from vcexplorer.core.learning.proportions import Proportion
from vcexplorer.core.learning.trials import Outcomes
from vcexplorer.core.theory.tails import BestCoin, always_deviates, log_binomial_mass, ratio
from vcexplorer.model.scene import Scene
from vcexplorer.text.i18n import _
from vcexplorer.text.quantities import about, plain, probability
from vcexplorer.ui.drawing import marbles, text_layout
from vcexplorer.ui.drawing.theme import GAP, style
from vcexplorer.ui.pane_parts.setting_sliders import SettingSliders
from vcexplorer.ui.pane_parts.trial_runner import Runner
from vcexplorer.ui.pane_parts.views import View, ViewPane
from vcexplorer.ui.plotting import probabilities
from vcexplorer.ui.plotting.plot import Margins, Plot
from vcexplorer.ui.widgets.controls import MenuButton, card, column, entry, holder, row
from vcexplorer.ui.widgets.live_text import Figures
from vcexplorer.ui.widgets.picture_card import PictureCard
from vcexplorer.ui.widgets.sliders import usual

_HALF = Fraction(1, 2)
_PRESETS = [(150, 5, 0.45), (1000, 10, 0.35), (1000, 100, 0.24)]
_crowd = lru_cache(maxsize=1)(Coins.crowd)


def _looked_up(table: Floats, heads: Floats) -> Floats:
    return table[heads.astype(np.intp)]


def _verdict_on_one_coin_bound(best: BestCoin, epsilon: float) -> tuple[str, str]:
    """The headline, and the heading of the reason."""
    is_certain = always_deviates(best.flips, _HALF, ratio(epsilon))
    truth = about(Fraction(1) if is_certain else best.deviation(ratio(epsilon)), 4)
    bound = probabilities.hoeffding(best.flips, epsilon)
    if truth.exceeds(bound.value):
        bound = bound.beside(truth.value).apart_from(truth.value)
        headline = _("The best coin breaks the one-coin bound: {truth} against {bound}")
        shown = probability(replace(truth, digits=bound.digits))
        return headline.format(truth=shown, bound=bound), _("It was chosen after looking")
    headline = _("The best coin is off by over {epsilon} with probability {truth}")
    return headline.format(epsilon=plain(epsilon), truth=probability(truth)), _("Here the one-coin bound still holds")


def _exact_figures(best: BestCoin) -> str:
    sentence = _(
        "Every coin is fair. Someone gets all heads with probability {all}; the best ν averages {mean}, and the "
        "least {least} (all exact). Multiplying the bound by M covers whichever coin is picked."
    )
    return sentence.format(
        all=probability(about(best.at_least(best.flips), 5)),
        mean=probability(about(best.mean_best, 5)),
        least=about(best.mean_least, 5) if best.mean_least else "≈0",
    )


class Crowd(PictureCard):
    """Each person is a marble, and the luckiest are lit."""

    heads: Outcomes = np.zeros(0, np.int64)
    flips = 1

    def draw(self, painter: QPainter) -> None:
        if len(self.heads):
            lucky = self.heads == self.heads.max()
            room = self.inner
            text = _("{lucky} of {people:,} got {heads} heads of {flips}")
            text = text.format(lucky=int(lucky.sum()), people=len(lucky), heads=self.heads.max(), flips=self.flips)
            foot = text_layout.write_at_foot(painter, room, text, 14)
            pixels, radius = marbles.in_rows(room.adjusted(0, 0, 0, -foot - style.px(6)), len(lucky), style.px(16))
            painter.setOpacity(0.4)
            marbles.paint(painter, pixels[~lucky], radius, lucky[~lucky])
            painter.setOpacity(1)
            marbles.paint(painter, pixels[lucky], max(1.2 * radius, style.px(5)), lucky[lucky])


class ManyCoins(View):
    def __init__(self, pane: ViewPane) -> None:
        super().__init__(pane)
        self.crowd = Crowd(_("The last round"))
        self.plots = [Plot(margins=Margins(left=44, top=44, right=12, bottom=48)) for _coin in range(3)]
        self.figures = Figures()
        self.runner = Runner(pane, "coins.trials", _("Flip once"), 100_000, 200_000)
        names = {"m": _("M, the number of people"), "n": _("N, the flips that each makes"), **usual("epsilon")}
        self.sliders, self.presets = SettingSliders(pane, "coins", names), MenuButton(_("Presets"), self._fill_presets)
        self.bar = holder(row(self.presets, None, self.runner))
        for plot in self.plots:
            plot.dragged_to.connect(lambda pull: self.sliders.pull("epsilon", abs(pull.x - 0.5), pull.gesture))
        self.setLayout(
            column((row(self.crowd, *self.plots, spacing=GAP - 4), 1), card(column(self.figures, self.sliders)))
        )

    def _fill_presets(self, menu: QMenu) -> None:
        for m, n, epsilon in _PRESETS:
            changes = {"coins.m": m, "coins.n": n, "coins.epsilon": epsilon}
            entry(menu, _("{m:,} people × {n} flips").format(m=m, n=n), partial(self.pane.adjust, **changes))

    def present(self, scene: Scene) -> None:
        settings = scene.hoeffding.coins
        m = settings.m
        n = settings.n
        epsilon = ratio(settings.epsilon)
        coins = Coins(settings.m, settings.n)
        outcomes = self.runner.outcomes(coins, settings.trials)
        self.sliders.present(scene)
        self.crowd.heads = (
            _crowd(coins, scene.hoeffding.seed, len(outcomes) - 1) if len(outcomes) else np.zeros(0, np.int64)
        )
        self.crowd.flips = n
        self.crowd.setVisible(not self.pane.size_class.narrow)
        self.crowd.update()

        masses = np.exp(log_binomial_mass(n, np.arange(n + 1), 0.5))
        best = BestCoin(m, n)
        exact = [masses, masses, best.masses]
        shares = [Proportion.of(deviates(counts, n, _HALF, epsilon)) for counts in outcomes.T]
        titles = _("The first coin"), _("A random coin"), _("The best coin")
        for plot, title, counts, mass in zip(self.plots, titles, outcomes.T, exact, strict=True):
            logs = np.log(np.maximum(mass, 1e-300))
            chart = probabilities.histogram(
                title,
                _("ν, its share of heads"),
                counts,
                n,
                partial(_looked_up, logs),
                (_HALF, epsilon, "ε" * (plot is self.plots[2])),
            )
            plot.present(replace(chart, y=replace(chart.y, title="")))
        single = probabilities.bounded(probabilities.hoeffding(n, settings.epsilon), _("one fixed coin"))
        union = probabilities.bounded(probabilities.hoeffding(n, settings.epsilon, m), _("union of M coins"))
        measured = [
            replace(probabilities.simulated(share), caption=f"{title}\n{share.caption}")
            for share, title in zip(shares, titles, strict=True)
        ]
        self.figures.present([*measured[:2], single, measured[2], union])

        self.pane.say(*_verdict_on_one_coin_bound(best, settings.epsilon), _exact_figures(best))
