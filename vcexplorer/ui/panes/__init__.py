"""One package per pane. Panes share the scene, never each other."""

from dataclasses import dataclass
from importlib import import_module

from vcexplorer.model.scene import PaneId
from vcexplorer.text.i18n import N_
from vcexplorer.ui.pane_parts.pane import Pane
from vcexplorer.ui.state.store import Store


@dataclass(frozen=True)
class Entry:
    group: str
    name: str


PANES: dict[PaneId, Entry] = {
    "shatter": Entry(N_("Counting"), N_("Shatter")),
    "growth": Entry(N_("Counting"), N_("Growth")),
    "sauer": Entry(N_("Counting"), "B(N, k)"),
    "hoeffding": Entry(N_("Probability"), N_("Hoeffding")),
    "ghost": Entry(N_("Probability"), N_("Ghost sample")),
    "bounds": Entry(N_("Probability"), N_("Bounds")),
    "convergence": Entry(N_("Learning"), N_("Convergence")),
    "tradeoff": Entry(N_("Learning"), N_("Trade-off")),
}


def build_pane(name: PaneId, store: Store, *, figure: bool = False) -> Pane:
    """A pane is imported when it is first opened, to keep the start quick."""
    pane: Pane = import_module(f"{__name__}.{name}.pane").PANE(store, figure)
    return pane
