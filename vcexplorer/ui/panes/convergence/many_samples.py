"""Many samples: how often one is bad, against what the bounds allow."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from vcexplorer.core.exact.predicates import Floats
from vcexplorer.core.hypotheses.registry import hypothesis_set
from vcexplorer.core.learning.proportions import Proportion
from vcexplorer.core.learning.resampling import GapsBySize, WorstGap
from vcexplorer.core.tasks import Task
from vcexplorer.core.theory.bound_contract import Bound
from vcexplorer.core.theory.bounds import bound
from vcexplorer.core.theory.tails import ratio
from vcexplorer.model.populations import worst_gap
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings.convergence import CONTINUUM, ConvergenceSettings
from vcexplorer.text.i18n import _
from vcexplorer.text.quantities import LN10, Kind, count
from vcexplorer.ui.drawing import text_layout
from vcexplorer.ui.drawing.region_paths import polygon
from vcexplorer.ui.drawing.theme import GAP, style
from vcexplorer.ui.keys import arrow, confirms
from vcexplorer.ui.pane_parts.population_pane import PopulationPane, PopulationSliders
from vcexplorer.ui.pane_parts.trial_runner import MoreSamples, Stream
from vcexplorer.ui.pane_parts.views import View
from vcexplorer.ui.panes.convergence.sample_errors import TRIALS, SampleErrors, drawn_cuts
from vcexplorer.ui.plotting import probabilities
from vcexplorer.ui.plotting.axes import log_axis
from vcexplorer.ui.plotting.chart import Ceiling, Chart, Curve, Dot, Ribbon
from vcexplorer.ui.plotting.plot import Plot
from vcexplorer.ui.state.jobs import Job
from vcexplorer.ui.widgets.controls import card, column, holder, row
from vcexplorer.ui.widgets.live_text import Figure, Figures
from vcexplorer.ui.widgets.picture_card import PictureCard, pill
from vcexplorer.ui.widgets.sliders import usual

_ACROSS, _DOWN = 6, 6
_SIZES = (5, 10, 20, 35, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 2000, 4000)
RAYS = bound("vc", growth=hypothesis_set("positive-rays"))


def finite_bound(settings: ConvergenceSettings) -> Bound | None:
    return None if settings.h >= CONTINUUM else bound("finite", m=settings.h)


@lru_cache(maxsize=8)
def _asked(h: int | None, epsilon: float, delta: float) -> str:
    """The N for uniform convergence, and for agnostic PAC learning."""
    chosen = RAYS if h is None else bound("finite", m=h)
    return " / ".join(count(chosen.samples(each, delta), Kind.UPPER_BOUND) for each in (epsilon, epsilon / 2))


class Wall(PictureCard):
    """Each tile is one sample's E_in − E_out over all h, between the lines at ±ε."""

    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(_("Click a sample to open it"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.tiles: list[tuple[Floats, Fraction]] = []
        self.epsilon, self._keyed = 0.1, 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._asked: object = None
        self._job = Job(self)
        self._job.advanced.connect(self.update)

    def present(self, experiment: WorstGap, seed: int, epsilon: float) -> None:
        def work() -> Task[None]:
            population, cuts = experiment.population, drawn_cuts(experiment.population, 48)[1]
            for trial in range(_ACROSS * _DOWN):
                study = SampleErrors(experiment, seed, trial)
                shown = np.sort(np.append(cuts, study.worst))
                self.tiles.append(
                    (study.mistakes[shown] / experiment.n - population.mistakes[shown] / population.size, study.gap)
                )
                yield 0.0

        self.epsilon = epsilon
        if self._asked != (experiment, seed):
            self._asked, self.tiles = (experiment, seed), []
            self._job.start(work(), at_once=0.001)
        self.update()

    def box_of(self, trial: int) -> QRectF:
        wide, high = self.inner.width() / _ACROSS, self.inner.height() / _DOWN
        return QRectF(
            self.inner.left() + trial % _ACROSS * wide, self.inner.top() + trial // _ACROSS * high, wide - 4, high - 4
        )

    def draw(self, painter: QPainter) -> None:
        limit = ratio(self.epsilon)
        for trial, (gaps, worst) in enumerate(self.tiles):
            box, bad = self.box_of(trial), worst > limit
            pill(painter, box, "proof_tint" if bad else "page")
            painter.fillRect(box.adjusted(3, box.height() / 4, -3, -box.height() / 4), style.color("baseline", 0.14))
            y = box.center().y() - np.clip(gaps / self.epsilon, -1.95, 1.95) * box.height() / 4
            painter.setPen(style.pen("proof" if bad else "ink", 1 / style.scale))
            painter.drawPolyline(polygon(np.column_stack([np.linspace(box.left() + 3, box.right() - 3, len(y)), y])))
            if bad:
                y_bad = box.top() + text_layout.leading(11.5) / 2
                text_layout.write(painter, box.left() + 4, y_bad, _("BAD"), 11.5, "proof", bold=True)
            if trial == self._keyed and self.hasFocus():
                pill(painter, box, "accent", 0, "accent")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := arrow(event):
            self._keyed = (self._keyed + way[0] + _ACROSS * way[1]) % (_ACROSS * _DOWN)
            self.update()
        elif confirms(event):
            self.clicked.emit(self._keyed)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for trial in range(len(self.tiles)):
            if self.box_of(trial).contains(event.position()):
                self.clicked.emit(trial)
                return


class ManySamples(View):
    pane: PopulationPane

    def __init__(self, pane: PopulationPane) -> None:
        super().__init__(pane)
        self.wall, self.plot, self.figures = Wall(), Plot(), Figures()
        self.sliders = PopulationSliders(pane, usual("n", "epsilon", "delta", "h"))
        self._here, self._by_size = Stream(pane), Stream(pane)
        self.more = MoreSamples(pane, TRIALS, 128_000)
        self.bar = holder(row(None, self.more, pane.reseeder(_("Other samples"))))
        self.setLayout(
            column((row((self.wall, 1), (self.plot, 1), spacing=GAP), 1), card(column(self.figures, self.sliders)))
        )
        self.wall.clicked.connect(lambda trial: pane.adjust(trial=trial, view="sample"))
        self.plot.dragged_to.connect(lambda pull: self.sliders.pull("n", 10**pull.x, pull.gesture))

    def present(self, scene: Scene) -> None:
        settings = scene.convergence
        experiment, epsilon, floor = worst_gap(self.pane.population, settings), ratio(settings.epsilon), -4
        here = Proportion.of(self._here.outcomes(experiment, self.more.trials) > experiment.limit(epsilon))
        by_size = GapsBySize(experiment.population, _SIZES)
        shares = by_size.bad(self._by_size.outcomes(by_size, TRIALS), epsilon)
        self.wall.present(experiment, scene.convergence.seed, settings.epsilon)
        self.wall.setVisible(not self.pane.narrow)
        self.sliders.present(scene)
        self.more.present()

        x, sizes = np.linspace(0.5, 5, 70), np.log10(_SIZES)
        curves = [
            Curve(x, RAYS.log_delta_at(np.rint(10**x), settings.epsilon) / LN10, "accent", _("VC bound"), label_at=0.7)
        ]
        if finite := finite_bound(settings):
            curves.append(
                Curve(
                    x,
                    finite.log_delta_at(np.rint(10**x), settings.epsilon) / LN10,
                    "baseline",
                    _("union bound"),
                    label_at=0.6,
                )
            )
        seen = [index for index, share in enumerate(shares) if share.hits]
        low, measured, high = map(np.log10, probabilities.with_intervals([shares[index] for index in seen]))
        curves += [
            Curve(sizes[seen], measured, "third", _("simulated"), label_at=0.6, marked=True),
            Curve(x[::69], np.full(2, math.log10(settings.delta)), "muted", "δ", True, 0.02),
        ]
        dots: list[Dot] = [probabilities.measured_dot(math.log10(settings.n), here, floor)]
        up = probabilities.of_bad_samples(log_axis("", floor, 2, 4))
        self.plot.present(
            Chart(
                _("Against N"),
                log_axis(_("sample size N"), 1, 5),
                up,
                curves,
                dots,
                Ceiling(0),
                ribbons=[Ribbon(sizes[seen], low, high, "third")],
            )
        )

        enough = next(
            (
                n
                for index, n in enumerate(_SIZES)
                if all(share.interval[1] <= settings.delta for share in shares[index:])
            ),
            None,
        )
        pair = "\n" + _("uniform convergence / agnostic PAC")
        self.figures.present(
            [
                Figure(
                    "—" if enough is None else count(enough),
                    _("N that was enough here")
                    + "\n"
                    + (_("simulated, at 95%, of the N tried") if enough else _("none tried is shown to be")),
                    role="third",
                ),
                Figure(
                    _asked(settings.h, settings.epsilon, settings.delta) if finite else "∞",
                    _("N that the finite bound asks for") + pair,
                    role="baseline",
                ),
                Figure(
                    _asked(None, settings.epsilon, settings.delta),
                    _("N that the VC bound asks for") + pair,
                    role="accent",
                ),
            ]
        )
        headline = _("{hits:,} of {trials:,} samples of {n:,} are bad").format(
            hits=here.hits, trials=here.trials, n=settings.n
        )
        sentence = _(
            "The bounds must hold for every population, so they may ask for far more than this one needs. Uniform "
            "convergence at ε/2 makes the learner ε-good, which takes about four times the data."
        )
        self.pane.say(
            headline,
            _("The share of bad samples: {share} ({caption})").format(share=here.text, caption=here.caption),
            sentence,
        )
