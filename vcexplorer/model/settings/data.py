"""The population that the learning panes share."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from vcexplorer.model.settings.common import RangedSettings, Settings
from vcexplorer.model.settings.ranges import ParameterRange
from vcexplorer.text.i18n import N_

Source = Literal["creatures", "penguins", "bells", "stump", "bands", "own"]


class OwnData(Settings, frozen=True):
    """The user's population: rising float64 values, and for each two uint32 counts, ○ and ×. Little-endian."""

    values: bytes
    counts: bytes
    feature: str
    names: tuple[str, str]
    left_out: Annotated[int, Meta(ge=0)] = 0


class DataSettings(RangedSettings, frozen=True):
    ranges: ClassVar = {
        "overlap": ParameterRange(N_("overlap"), 0, 1, log=False),
        "noise": ParameterRange(N_("noise"), 0, 0.5, log=False),
        "stump_noise": ParameterRange(N_("noise"), 0, 0.5, log=False),
    }
    overlap: float = 0.4
    noise: float = 0.15
    stump_noise: float = 0.2  # Lin's own.
    own: OwnData | None = None
