"""The sliders of one group of settings."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from vcexplorer.model.edits import adjust, setting
from vcexplorer.model.settings import Tuned
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.pane import Pane
from vcexplorer.ui.widgets.sliders import NumberSlider


class Dials(QWidget):
    """`group` is their place in the pane's part of the scene: "" for the part itself, or "/name" for another part."""

    def __init__(self, pane: Pane, group: str, meanings: Mapping[str, str]) -> None:
        super().__init__()
        self._pane = pane
        self._path = group[1:] if group.startswith("/") else f"{pane.part}.{group}".rstrip(".")
        spans = setting(pane.store.scene, self._path).spans
        self.sliders = {
            name: NumberSlider(spans[name], name, meaning, compact=True) for name, meaning in meanings.items()
        }
        self._grid, self._placed = QGridLayout(self), list[object]()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(24)
        for name, slider in self.sliders.items():
            slider.setParent(self)
            slider.changed.connect(partial(self._set, name))
            slider.refused.connect(pane.store.notice)

    def _set(self, name: str, value: float, gesture: object) -> None:
        self._pane.store.apply(lambda scene: adjust(scene, self._path, **{name: value}), gesture)

    def pull(self, name: str, value: float, gesture: object) -> None:
        """Set one from a drag on a picture."""
        self._set(name, self.sliders[name].span.nearby(value), gesture)

    def present(self, settings: Tuned, hide: Collection[str] = ()) -> None:
        shown = [slider for name, slider in self.sliders.items() if name not in hide]
        across = len(shown) if self._pane.figure else max(1, int(self._pane.width() / look.px(215)))
        if self._placed != (placed := [across, *shown]):
            self._placed = placed
            for slider in self.sliders.values():
                self._grid.removeWidget(slider)
                slider.setVisible(slider in shown)
            for place, slider in enumerate(shown):
                self._grid.addWidget(slider, *divmod(place, across))
        for name, slider in self.sliders.items():
            slider.present(getattr(settings, name))
            slider.as_text(self._pane.figure)
