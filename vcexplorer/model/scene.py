"""The one immutable value that holds what the user is working on."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from vcexplorer.core.bounds import MAX_D, MAX_M
from vcexplorer.core.decimals import quoted
from vcexplorer.core.errors import InputError
from vcexplorer.core.families import MAX_COLUMNS, legal_part
from vcexplorer.core.points import MAX_POINTS, Points, Row, labeling
from vcexplorer.core.sets import hypothesis_set
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.i18n import _
from vcexplorer.model.limits import Span

FORMAT = 1
AXES = "xyzuv"
PaneId = Literal["shatter", "growth", "sauer", "bounds"]
Rows = Annotated[tuple[tuple[Decimal, ...], ...], Meta(max_length=MAX_POINTS)]
Unknown = Literal["epsilon", "delta", "n"]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that this release does not know is an error, because saving would drop it."""


class SetChoice(Part, frozen=True):
    id: str = "perceptron"
    options: dict[str, int | str] = {}

    def build(self) -> HypothesisSet:
        return hypothesis_set(self.id, **self.options)


class Game(Part, frozen=True):
    level: Annotated[int, Meta(ge=1, le=MAX_POINTS + 1)]
    # The player is placing points, is answering, has drawn the labeling, or has called it impossible.
    phase: Literal["place", "answer", "drawn", "called"] = "place"
    labels: str = ""


class ShatterSettings(Part, frozen=True):
    snap: bool = False
    tiles: Literal["all", "realized", "impossible"] = "all"
    table: bool = False  # The coordinates in place of the gallery.
    view: Literal["none", "why", "try", "space", "where", "game"] = "none"
    # The hypothesis that the user is moving by hand, and the dichotomies that it has given so far.
    knobs: tuple[Annotated[float, Meta(ge=-1e100, le=1e100)], ...] = ()
    collected: tuple[str, ...] = ()
    game: Game | None = None


GROWTH_SPAN = Span("N", 1, 100, dragged=(1, 100), whole=True)
MAX_COMPARED = 3


class Record(Part, frozen=True):
    """The best placement that a search has found."""

    set: SetChoice
    points: Rows
    count: Annotated[int, Meta(ge=0)]


class GrowthSettings(Part, frozen=True):
    n: int = 4
    log: bool = False
    compared: Annotated[tuple[SetChoice, ...], Meta(max_length=MAX_COMPARED)] = ()
    records: tuple[Record, ...] = ()
    checking: bool = False
    values: Annotated[str, Meta(max_length=2000)] = "2, 4, 7, 11, 17"

    def __post_init__(self) -> None:
        GROWTH_SPAN.check(self.n)


CELL_SPANS = Span("N", 1, 200, whole=True), Span("k", 1, 201, whole=True)


class SauerSettings(Part, frozen=True):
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
        _check_labels(self.rows, self.n)
        if legal_part(self.rows, self.n, self.k) != self.rows:
            raise InputError(_("The rows of the puzzle repeat, or shatter k columns."))


def _check_labels(labelings: Iterable[str], size: int) -> None:
    for labels in labelings:
        if labeling(labels, size) != labels:
            raise InputError(_("Labels are + (○) and - (×), not {text}.").format(text=quoted(labels)))


BOUND_SPANS = {
    "n": Span("N", 1, 10**12, whole=True),
    "d": Span("d_VC", 1, MAX_D, dragged=(1, 1000), whole=True),
    "m": Span("M", 1, MAX_M, dragged=(1, 10**12), whole=True),
    "epsilon": Span("ε", 1e-6, 1, dragged=(0.001, 1)),
    "delta": Span("δ", 1e-30, 0.999, dragged=(1e-9, 0.9)),
}


class BoundSettings(Part, frozen=True):
    kind: Literal["finite", "vc"] = "vc"
    growth: Literal["sauer", "power", "set"] = "sauer"
    solve: Unknown = "epsilon"
    n: int = 10_000
    d: int = 3
    m: int = 100
    epsilon: float = 0.1
    delta: float = 0.1

    def __post_init__(self) -> None:
        for name, span in BOUND_SPANS.items():
            span.check(getattr(self, name))


class Scene(Part, frozen=True):
    pane: PaneId = "shatter"
    beside: PaneId | None = None
    points: Rows = ()
    labels: str = ""
    axes: tuple[str, ...] = ()
    set: SetChoice = SetChoice()
    other_sets: tuple[SetChoice, ...] = ()  # The options last used with each, typed features and tables included.
    seed: Annotated[int, Meta(ge=0)] = 1
    shatter: ShatterSettings = ShatterSettings()
    growth: GrowthSettings = GrowthSettings()
    sauer: SauerSettings = SauerSettings()
    bounds: BoundSettings = BoundSettings()
    caption: str = ""

    @property
    def placement(self) -> Points:
        """The points, with at least two coordinates, as the window keeps them."""
        return _placement(self.points)

    @property
    def hypotheses(self) -> HypothesisSet:
        return self.set.build().suited_to(self.placement)

    @property
    def axis_names(self) -> list[str]:
        return [*self.axes, *AXES[len(self.axes) :]][: self.placement.dimension]

    def check(self) -> None:
        """Raise `InputError` unless the parts fit together."""
        Points(self.points)
        self.hypotheses.check(self.placement)
        game = self.shatter.game
        asked = [game.labels] if game and game.phase != "place" else []
        _check_labels([self.labels, *self.shatter.collected, *asked], len(self.points))
        self.sauer.check()
        for choice in (*self.other_sets, *self.growth.compared):
            choice.build()
        for record in self.growth.records:
            record.set.build().check(Points(record.points))
        if self.beside == self.pane:
            raise InputError(_("A pane cannot be beside itself."))


@lru_cache(maxsize=4)
def _placement(rows: tuple[Row, ...]) -> Points:
    points = Points(rows)
    return points.read_as(max(2, points.dimension))


class Document(Part, frozen=True):
    format: int
    scenes: Annotated[tuple[Scene, ...], Meta(min_length=1, max_length=200)]


def document_of(*scenes: Scene) -> Document:
    return Document(FORMAT, scenes)
