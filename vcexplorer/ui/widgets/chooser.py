"""The menu of hypothesis sets."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vcexplorer.core.sets import GROUPS
from vcexplorer.i18n import _
from vcexplorer.model.edits import choose_set
from vcexplorer.model.scene import Scene
from vcexplorer.ui.store import Store
from vcexplorer.ui.widgets.controls import MenuButton, entry


class SetChooser(MenuButton):
    def __init__(self, store: Store, figure: bool) -> None:
        super().__init__("", self._fill, figure)
        self.setAccessibleName(_("Hypothesis set"))
        self.store = store

    def present(self, scene: Scene) -> None:
        self.setText(scene.hypotheses.about.name)

    def _fill(self, menu: QMenu) -> None:
        for group, kinds in GROUPS.items():
            menu.addAction(_(group)).setEnabled(False)
            for kind in kinds:
                choose = partial(self.store.apply, partial(choose_set, name=kind.id))
                entry(menu, kind().about.name, choose, kind.id == self.store.scene.set.id)
