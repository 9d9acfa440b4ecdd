"""What the Bounds pane remembers."""

from typing import ClassVar, Literal

from vcexplorer.core.theory.bounds import MAX_D, MAX_M, bound_kind
from vcexplorer.model.settings.common import PaneSettings, Seed
from vcexplorer.model.settings.ranges import ParameterRange
from vcexplorer.text.i18n import N_

Unknown = Literal["epsilon", "delta", "n"]
BOUND_RANGES = {
    "n": ParameterRange("N", 1, 10**12, whole=True),
    "d": ParameterRange("d_VC", 1, MAX_D, dragged=(1, 1000), whole=True),
    "m": ParameterRange("M", 1, MAX_M, dragged=(1, 10**12), whole=True),
    "epsilon": ParameterRange("ε", 1e-6, 1, dragged=(0.001, 1)),
    "delta": ParameterRange("δ", 1e-30, 0.999, dragged=(1e-9, 0.9)),
    "e_in": ParameterRange("E_in", 0, 1, log=False),
}


class BoundSettings(PaneSettings, frozen=True):
    title: ClassVar = N_("Bounds")
    group: ClassVar = N_("Probability")
    ranges: ClassVar = BOUND_RANGES
    kind: str = "vc"
    growth: Literal["sauer", "power", "power-plus-one", "set"] = "sauer"
    solve: Unknown = "epsilon"
    n: int = 10_000
    d: int = 3
    m: int = 100
    epsilon: float = 0.1
    delta: float = 0.1
    e_in: float = 0.1
    compared: tuple[str, ...] = ()
    truth: bool = False
    error_bar: bool = False
    seed: Seed = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        for kind in (self.kind, *self.compared):
            bound_kind(kind)
