"""What the Learn pane remembers."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta

from vcexplorer.core.exact.decimals import LARGEST
from vcexplorer.core.hypotheses.specs import SetSpec
from vcexplorer.core.learning.plane.learners import MAX_DEGREE, MAX_UPDATES
from vcexplorer.core.learning.plane.population import PlanePopulation
from vcexplorer.core.learning.plane.targets import PLACES
from vcexplorer.core.learning.population import MAX_ROWS
from vcexplorer.model.settings.common import SAMPLE_SIZE_RANGE, PaneSettings, Seed, Settings, check_labels
from vcexplorer.model.settings.ranges import ParameterRange
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import N_, _

MOST_FLIPS = 500
MOST_COINS = 200
LINE = (-0.45, 0.5)
CURVE = (-0.45, 0.35, -0.3, 0.5)


class OwnTable(Settings, frozen=True):
    """Two columns of the user's table, as little-endian float64, and a bit for each row that is 1 for ○."""

    x: bytes
    y: bytes
    circles: bytes
    features: tuple[str, str]
    names: tuple[str, str]
    left_out: Annotated[int, Meta(ge=0)] = 0

    @staticmethod
    def of(table: PlanePopulation) -> "OwnTable":
        """From a population with one member in each row."""
        x, y = (values.astype("<f8").tobytes() for values in (table.x, table.y))
        return OwnTable(x, y, np.packbits(table.circles > 0).tobytes(), table.features, table.names, table.left_out)


@lru_cache(maxsize=4)
def table_of(own: OwnTable) -> PlanePopulation:
    """The inverse of `OwnTable.of`. Raises `InputError` if it is no table."""
    rows = len(own.x) // 8
    if 0 < rows <= MAX_ROWS and len(own.x) == len(own.y) == 8 * rows and len(own.circles) == -(-rows // 8):
        is_circle = np.unpackbits(np.frombuffer(own.circles, np.uint8), count=rows)
        table = PlanePopulation.of(np.frombuffer(own.x, "<f8"), np.frombuffer(own.y, "<f8"), is_circle)
        if (np.abs(table.ranges) <= float(LARGEST)).all():
            return replace(table, features=own.features, names=own.names, left_out=own.left_out)
    raise InputError(_("The saved table is not two columns of numbers with their labels."))


class LearnSettings(PaneSettings, frozen=True):
    title: ClassVar = N_("Learn")
    group: ClassVar = N_("Learning")
    population_features: ClassVar = 2
    ranges: ClassVar = {
        "n": SAMPLE_SIZE_RANGE,
        "noise": ParameterRange(N_("noise"), 0, 0.5, log=False),
        "degree": ParameterRange(N_("degree"), 1, MAX_DEGREE, whole=True, log=False),
        "validation": ParameterRange("V", 1, 10_000, dragged=(5, 2000), whole=True),
        "delta": ParameterRange("δ", 1e-9, 0.999, dragged=(0.001, 0.5)),
        "updates": ParameterRange(N_("updates"), 0, MAX_UPDATES, whole=True, log=False),
        "coins": ParameterRange("N", 1, MOST_COINS, whole=True),
        "flips": ParameterRange(N_("flips"), 1, MOST_FLIPS, whole=True),
    }
    view: Literal["fit", "gaps", "random", "degree"] = "fit"
    source: Literal["target", "painted", "penguins", "own"] = "target"
    # The target's boundary runs through these, from left to right.
    heights: Annotated[tuple[Annotated[float, Meta(ge=-1, le=1)], ...], Meta(min_length=2, max_length=6)] = CURVE
    painted: str = ""  # The label of each of the synthetic places.
    own: OwnTable | None = None
    test: OwnTable | None = None  # It stands in for the population of the user's own table.
    whole: bool = False  # Whether a table is itself the sample.
    learner: Literal["erm", "pla", "pocket", "squares"] = "erm"
    n: int = 60
    noise: float = 0.1
    degree: int = 3
    validation: int = 40
    delta: float = 0.1
    updates: int = 100
    coins: int = 10  # The number of points that get random labels.
    flips: int = 100
    rival: SetSpec | None = None
    seed: Seed = 1

    def check(self, points: int) -> None:
        if self.painted or self.source == "painted":
            check_labels([self.painted], PLACES)
        if self.source == "own" and self.own is None:
            raise InputError(_("There is no table of yours in this scene."))
        for table in filter(None, (self.own, self.test)):
            table_of(table)
