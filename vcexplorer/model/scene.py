"""The one immutable value that holds what the user is working on."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from vcexplorer.core.geometry.points import Points, Row
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.model.populations import restored
from vcexplorer.model.settings.panes import (
    BoundSettings,
    ConvergenceSettings,
    DataSettings,
    GhostSettings,
    Goal,
    GrowthSettings,
    HoeffdingSettings,
    Rows,
    SauerSettings,
    SetChoice,
    Settings,
    ShatterSettings,
    TradeoffSettings,
    check_labels,
)
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

FORMAT = 1
MAX_SCENES = 200
MAX_CAPTION = 600
AXES = "xyzuv"
PaneId = Literal["shatter", "growth", "sauer", "hoeffding", "ghost", "bounds", "convergence", "tradeoff"]

POPULATION_PANES = ("convergence", "tradeoff")


class Scene(Settings, frozen=True):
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
    hoeffding: HoeffdingSettings = HoeffdingSettings()
    ghost: GhostSettings = GhostSettings()
    bounds: BoundSettings = BoundSettings()
    data: DataSettings = DataSettings()
    convergence: ConvergenceSettings = ConvergenceSettings()
    tradeoff: TradeoffSettings = TradeoffSettings()
    caption: Annotated[str, Meta(max_length=MAX_CAPTION)] = ""
    goal: Goal | None = None
    reply: int | None = None  # The option that was chosen.

    def __post_init__(self) -> None:
        if self.points and not self.labels:
            force_setattr(self, "labels", "+" * len(self.points))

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
        check_labels([self.labels, *self.shatter.collected, *asked], len(self.points))
        self.sauer.check()
        if self.data.own:
            restored(self.data.own)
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


class Document(Settings, frozen=True):
    format: int
    scenes: Annotated[tuple[Scene, ...], Meta(min_length=1, max_length=MAX_SCENES)]
    at: Annotated[int, Meta(ge=0)] = 0  # The scene that is open.

    def __post_init__(self) -> None:
        if self.at >= len(self.scenes):
            raise InputError(_("The open scene is past the last one."))

    @property
    def scene(self) -> Scene:
        return self.scenes[self.at]

    @property
    def is_lesson(self) -> bool:
        return len(self.scenes) > 1 or bool(self.scene.caption)

    def with_scene(self, scene: Scene) -> "Document":
        return replace(self, scenes=(*self.scenes[: self.at], scene, *self.scenes[self.at + 1 :]))


def document_of(*scenes: Scene) -> Document:
    return Document(FORMAT, scenes)
