"""The one immutable value that holds what the user is working on."""

from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from vcexplorer.core.bounds import MAX_D, MAX_M
from vcexplorer.core.decimals import quoted
from vcexplorer.core.errors import InputError
from vcexplorer.core.points import MAX_POINTS, Points, Row, labeling
from vcexplorer.core.sets import hypothesis_set
from vcexplorer.core.sets.base import HypothesisSet
from vcexplorer.i18n import _
from vcexplorer.model.limits import Span

FORMAT = 1
AXES = "xyzuv"
PaneId = Literal["shatter", "bounds"]
Unknown = Literal["epsilon", "delta", "n"]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that this release does not know is an error, because saving would drop it."""


class SetChoice(Part, frozen=True):
    id: str = "perceptron"
    options: dict[str, int | str] = {}


class ShatterSettings(Part, frozen=True):
    snap: bool = False
    tiles: Literal["all", "realized", "impossible"] = "all"
    table: bool = False  # The coordinates in place of the gallery.
    view: Literal["none", "why", "try", "space", "where"] = "none"
    # The hypothesis that the user is moving by hand, and the dichotomies that it has given so far.
    knobs: tuple[Annotated[float, Meta(ge=-1e100, le=1e100)], ...] = ()
    collected: tuple[str, ...] = ()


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
    points: Annotated[tuple[tuple[Decimal, ...], ...], Meta(max_length=MAX_POINTS)] = ()
    labels: str = ""
    axes: tuple[str, ...] = ()
    set: SetChoice = SetChoice()
    other_sets: tuple[SetChoice, ...] = ()  # The options last used with each, typed features and tables included.
    seed: Annotated[int, Meta(ge=0)] = 1
    shatter: ShatterSettings = ShatterSettings()
    bounds: BoundSettings = BoundSettings()
    caption: str = ""

    @property
    def placement(self) -> Points:
        """The points, with at least two coordinates, as the window keeps them."""
        return _placement(self.points)

    @property
    def hypotheses(self) -> HypothesisSet:
        return hypothesis_set(self.set.id, **self.set.options).suited_to(self.placement)

    @property
    def axis_names(self) -> list[str]:
        return [*self.axes, *AXES[len(self.axes) :]][: self.placement.dimension]

    def check(self) -> None:
        """Raise `InputError` unless the parts fit together."""
        Points(self.points)
        self.hypotheses.check(self.placement)
        for labels in (self.labels, *self.shatter.collected):
            if labeling(labels, len(self.points)) != labels:
                raise InputError(_("Labels are + (○) and - (×), not {text}.").format(text=quoted(labels)))


@lru_cache(maxsize=4)
def _placement(rows: tuple[Row, ...]) -> Points:
    points = Points(rows)
    return points.read_as(max(2, points.dimension))


class Document(Part, frozen=True):
    format: int
    scenes: Annotated[tuple[Scene, ...], Meta(min_length=1, max_length=200)]


def document_of(*scenes: Scene) -> Document:
    return Document(FORMAT, scenes)
