"""The parts of a scene: what each pane remembers."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from vcexplorer.core.geometry.points import MAX_POINTS, labeling
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.registry import hypothesis_set
from vcexplorer.core.theory.bounds import MAX_D, MAX_M
from vcexplorer.core.theory.sauer import MAX_COLUMNS, legal_part
from vcexplorer.model.settings.ranges import ParameterRange
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import N_, _

Rows = Annotated[tuple[tuple[Decimal, ...], ...], Meta(max_length=MAX_POINTS)]
Unknown = Literal["epsilon", "delta", "n"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that this release does not know is an error, because saving would drop it."""


class SetChoice(Settings, frozen=True):
    id: str = "perceptron"
    options: dict[str, int | str] = {}

    def build(self) -> HypothesisSet:
        return hypothesis_set(self.id, **self.options)


class Game(Settings, frozen=True):
    level: Annotated[int, Meta(ge=1, le=MAX_POINTS + 1)]
    # The player is placing points, is answering, has drawn the labeling, or has called it impossible.
    phase: Literal["place", "answer", "drawn", "called"] = "place"
    labels: str = ""


class ShatterSettings(Settings, frozen=True):
    snap: bool = False
    tiles: Literal["all", "realized", "impossible"] = "all"
    table: bool = False  # The coordinates in place of the gallery.
    view: Literal["none", "why", "try", "space", "where", "game"] = "none"
    # The hypothesis that the user is moving by hand, and the dichotomies that it has given so far.
    knobs: tuple[Annotated[float, Meta(ge=-1e100, le=1e100)], ...] = ()
    collected: tuple[str, ...] = ()
    game: Game | None = None


GROWTH_SPAN = ParameterRange("N", 1, 100, dragged=(1, 100), whole=True)
MAX_COMPARED = 3


class Record(Settings, frozen=True):
    """The best placement that a search has found."""

    set: SetChoice
    points: Rows
    count: Annotated[int, Meta(ge=0)]


class GrowthSettings(Settings, frozen=True):
    n: int = 4
    log: bool = False
    compared: Annotated[tuple[SetChoice, ...], Meta(max_length=MAX_COMPARED)] = ()
    records: tuple[Record, ...] = ()
    checking: bool = False
    values: Annotated[str, Meta(max_length=2000)] = "2, 4, 7, 11, 17"

    def __post_init__(self) -> None:
        GROWTH_SPAN.check(self.n)


CELL_SPANS = ParameterRange("N", 1, 200, whole=True), ParameterRange("k", 1, 201, whole=True)


class SauerSettings(Settings, frozen=True):
    view: Literal["puzzle", "table", "proof"] = "puzzle"
    n: Annotated[int, Meta(ge=1, le=MAX_COLUMNS)] = 3
    k: Annotated[int, Meta(ge=1, le=MAX_COLUMNS + 1)] = 2
    rows: Annotated[tuple[str, ...], Meta(max_length=1 << MAX_COLUMNS)] = ()
    refused: str = ""  # The illegal row that was last tried.
    table_step: Annotated[int, Meta(ge=0)] = 0
    cell: tuple[int, int] | None = None
    proof_step: Annotated[int, Meta(ge=0)] = 0
    own_rows: bool = False

    def check(self) -> None:
        for span, value in zip(CELL_SPANS, self.cell or (), strict=False):
            span.check(value)
        check_labels(self.rows, self.n)
        if legal_part(self.rows, self.n, self.k) != self.rows:
            raise InputError(_("The rows of the puzzle repeat, or shatter k columns."))


def check_labels(labelings: Iterable[str], size: int) -> None:
    for labels in labelings:
        if labeling(labels, size) != labels:
            raise InputError(_("Labels are + (○) and - (×), not {text}.").format(text=quoted(labels)))


class RangedSettings(Settings, frozen=True):
    """Settings with numbers that sliders set."""

    spans: ClassVar[dict[str, ParameterRange]] = {}

    def __post_init__(self) -> None:
        for name, span in self.spans.items():
            span.check(getattr(self, name))


# Each pane with experiments has its own, so that starting one again leaves the others as they were prepared.
Seed = Annotated[int, Meta(ge=0)]
Trials = Annotated[int, Meta(ge=0, le=200_000)]
# How many samples a figure averages, if not the usual number. Unset, it is left out of the file.
Samples = Annotated[int, Meta(ge=1, le=200_000)] | UnsetType

BoundId = Literal[
    "finite", "vc", "vc-variant", "rademacher", "parrondo", "devroye", "vapnik-relative", "hypergeometric"
]
BOUND_SPANS = {
    "n": ParameterRange("N", 1, 10**12, whole=True),
    "d": ParameterRange("d_VC", 1, MAX_D, dragged=(1, 1000), whole=True),
    "m": ParameterRange("M", 1, MAX_M, dragged=(1, 10**12), whole=True),
    "epsilon": ParameterRange("ε", 1e-6, 1, dragged=(0.001, 1)),
    "delta": ParameterRange("δ", 1e-30, 0.999, dragged=(1e-9, 0.9)),
    "e_in": ParameterRange("E_in", 0, 1, log=False),
}
_EPSILON = ParameterRange("ε", 0.0001, 1, dragged=(0.01, 0.5), log=False)


class BoundSettings(RangedSettings, frozen=True):
    spans: ClassVar = BOUND_SPANS
    kind: BoundId = "vc"
    growth: Literal["sauer", "power", "set"] = "sauer"
    solve: Unknown = "epsilon"
    n: int = 10_000
    d: int = 3
    m: int = 100
    epsilon: float = 0.1
    delta: float = 0.1
    e_in: float = 0.1
    compared: tuple[BoundId, ...] = ()
    truth: bool = False
    error_bar: bool = False
    seed: Seed = 1


class BinSettings(RangedSettings, frozen=True):
    spans: ClassVar = {
        "mu": ParameterRange("μ", 0, 1, log=False),
        "n": ParameterRange("N", 1, 10**6, whole=True),
        "epsilon": _EPSILON,
    }
    mu: float = 0.4
    n: int = 10
    epsilon: float = 0.1
    hidden: bool = False
    plane: bool = False
    trials: Trials = 1000


class CoinSettings(RangedSettings, frozen=True):
    spans: ClassVar = {
        "m": ParameterRange("M", 1, 2000, whole=True),
        "n": ParameterRange("N", 1, 100, whole=True),
        "epsilon": _EPSILON,
    }
    m: int = 150
    n: int = 5
    epsilon: float = 0.45
    trials: Trials = 2000


class OverlapSettings(RangedSettings, frozen=True):
    spans: ClassVar = {
        "apart": ParameterRange(N_("apart"), 0, 1, log=False),
        "m": ParameterRange("M", 2, 16, whole=True, log=False),
        "n": ParameterRange("N", 5, 500, whole=True),
        "epsilon": _EPSILON,
    }
    apart: float = 0.2
    m: int = 8
    n: int = 30
    epsilon: float = 0.14
    trials: Trials = 2000


class HoeffdingSettings(Settings, frozen=True):
    view: Literal["bin", "coins", "overlap"] = "bin"
    bin: BinSettings = BinSettings()
    coins: CoinSettings = CoinSettings()
    overlap: OverlapSettings = OverlapSettings()
    seed: Seed = 1


class GhostSettings(RangedSettings, frozen=True):
    spans: ClassVar = {"n": ParameterRange("N", 2, 500, whole=True), "epsilon": _EPSILON}
    step: Annotated[int, Meta(ge=0, le=3)] = 0
    n: int = 50
    epsilon: float = 0.2
    trials: Trials = 5000
    deals: Trials = 2000
    shown: Trials | None = None  # The pair of samples on show, if one was picked.
    threshold: Annotated[float, Meta(ge=-1, le=1)] | None = None  # Otherwise the h that D misleads most.
    seed: Seed = 1


Source = Literal["creatures", "penguins", "bells", "stump", "bands", "own"]
CONTINUUM = 2**70  # A number of thresholds that stands for all of them.
_SAMPLE_SIZE = ParameterRange("N", 1, 10_000, dragged=(5, 5000), whole=True)


class OwnData(Settings, frozen=True):
    """The user's population: rising float64 values, and for each two uint32 counts, ○ and ×. Little-endian."""

    values: bytes
    counts: bytes
    feature: str
    names: tuple[str, str]
    left_out: Annotated[int, Meta(ge=0)] = 0


class DataSettings(RangedSettings, frozen=True):
    spans: ClassVar = {
        "overlap": ParameterRange(N_("overlap"), 0, 1, log=False),
        "noise": ParameterRange(N_("noise"), 0, 0.5, log=False),
    }
    overlap: float = 0.4
    noise: float = 0.15
    own: OwnData | None = None


class ConvergenceSettings(RangedSettings, frozen=True):
    spans: ClassVar = {
        "n": _SAMPLE_SIZE,
        "epsilon": _EPSILON,
        "delta": ParameterRange("δ", 1e-9, 0.999, dragged=(0.01, 0.5)),
        "h": ParameterRange("|H|", 2, CONTINUUM, dragged=(2, 2**64), whole=True, endless=True),
    }
    view: Literal["sample", "lemma", "wall", "size", "memorizer"] = "sample"
    source: Source = "creatures"
    n: int = 100
    epsilon: float = 0.1
    delta: float = 0.1
    h: int = 10_000
    trial: Annotated[int, Meta(ge=0, le=10**15)] = 0
    threshold: float | None = None  # Otherwise the best h.
    step: Annotated[int, Meta(ge=0, le=3)] = 0
    seed: Seed = 1
    samples: Samples = UNSET


class TradeoffSettings(RangedSettings, frozen=True):
    spans: ClassVar = {"n": _SAMPLE_SIZE, "level": ParameterRange(N_("complexity"), 1, 20, whole=True, log=False)}
    view: Literal["complexity", "curves"] = "complexity"
    source: Source = "bands"
    family: Literal["intervals", "grid"] = "intervals"
    level: int = 12
    n: int = 150
    seed: Seed = 1
    samples: Samples = UNSET


MAX_OPTIONS = 4
Sentence = Annotated[str, Meta(max_length=400)]


class Goal(Settings, frozen=True):
    """A challenge. `model.goals` says what each kind makes of the other fields."""

    kind: Literal[
        "shatter",
        "unshattered",
        "impossible",
        "count",
        "collect",
        "rows",
        "stuck",
        "guarantee",
        "deviation",
        "bad-sample",
        "good-sample",
        "best-level",
        "question",
    ]
    n: Annotated[int, Meta(ge=0, le=12)] = 0
    value: Annotated[float, Meta(ge=0, le=1e6)] = 0
    set: SetChoice = SetChoice()
    bounds: BoundSettings = BoundSettings()
    bin: BinSettings = BinSettings()
    options: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_OPTIONS)] = ()
    answer: int = 0  # The index of the right option.
    covered: bool | UnsetType = UNSET  # Whether the pane keeps its answers until this one is given.
    because: Sentence = ""  # Shown once it is met.
    solution: dict[str, Any] = {}  # Fields to lay over the scene.
