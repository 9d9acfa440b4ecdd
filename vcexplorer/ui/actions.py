"""The menus, declared as data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from vcexplorer.i18n import _
from vcexplorer.model.arrangements import EXAMPLES
from vcexplorer.model.scene import Scene
from vcexplorer.ui import help
from vcexplorer.ui.files import recent_files
from vcexplorer.ui.panes import PANES
from vcexplorer.ui.theme import THEMES, look
from vcexplorer.ui.widgets.controls import entry, live_menu

if TYPE_CHECKING:
    from vcexplorer.ui.window import Window

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[Key | str, ...] = ()


@dataclass(frozen=True)
class Submenu:
    text: str
    fill: Callable[[QMenu], None]


def _menus(window: "Window") -> dict[str, list[Command | Submenu | None]]:
    files, store = window.files, window.store

    def recent(menu: QMenu) -> None:
        for path in recent_files():
            entry(menu, path.name.replace("&", "&&"), partial(files.open, path)).setStatusTip(str(path))
        if menu.isEmpty():
            menu.addAction(_("No recent files")).setEnabled(False)

    def examples(menu: QMenu) -> None:
        def open_example(name: str) -> None:
            files.new(EXAMPLES[name](), _(name).partition(":")[0])

        for name in EXAMPLES:
            entry(menu, _(name), partial(open_example, name))

    def themes(menu: QMenu) -> None:
        for name, text in {"light": _("Light"), "dark": _("Dark")}.items():
            entry(menu, text, partial(window.choose_theme, name), look.theme == THEMES[name])

    return {
        _("&File"): [
            Command("new", _("&New"), lambda: files.new(Scene()), (Key.New,)),
            Command("open", _("&Open…"), files.choose_and_open, (Key.Open,)),
            Submenu(_("Open &Recent"), recent),
            Submenu(_("Open E&xample"), examples),
            None,
            Command("save", _("&Save"), files.save, (Key.Save,)),
            Command("save_as", _("Save &As…"), files.save_as, ("Ctrl+Shift+S",)),
            Command("export", _("&Export Picture…"), window.export, ("Ctrl+E",)),
            None,
            Command("quit", _("&Quit"), window.close, ("Ctrl+Q",)),
        ],
        _("&Edit"): [
            Command("undo", _("&Undo"), partial(store.step, -1), (Key.Undo,)),
            Command("redo", _("&Redo"), partial(store.step, 1), ("Ctrl+Shift+Z", "Ctrl+Y")),
            None,
            Command("copy", _("&Copy Points"), window.copy_points, (Key.Copy,)),
            Command("paste", _("&Paste Points"), window.paste_points, (Key.Paste,)),
        ],
        _("&View"): [
            *(
                Command(name, _(pane.name), partial(window.open_pane, name), (f"Ctrl+{index + 1}",))
                for index, (name, pane) in enumerate(PANES.items())
            ),
            Submenu(_("&Side by Side"), window.fill_beside),
            None,
            Command("zoom_in", _("Zoom &In"), lambda: window.pane.zoom(1.4), ("Ctrl++", "Ctrl+=")),
            Command("zoom_out", _("Zoom &Out"), lambda: window.pane.zoom(1 / 1.4), ("Ctrl+-",)),
            Command("fit", _("&Fit"), lambda: window.pane.zoom(None), ("Ctrl+0",)),
            None,
            Submenu(_("&Theme"), themes),
        ],
        _("&Help"): [
            Command("keys", _("&Mouse and Keys"), partial(help.show_keys, window), ("F1",)),
            Command("about", _("&About"), partial(help.show_about, window)),
        ],
    }


def build_menus(window: "Window") -> dict[str, QAction]:
    actions = {}
    for title, items in _menus(window).items():
        menu = window.menuBar().addMenu(title)
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Submenu):
                live_menu(menu.addMenu(item.text), item.fill)
            else:
                actions[item.name] = action = entry(menu, item.text, item.run)
                action.setObjectName(item.name + "_action")
                action.setShortcuts([QKeySequence(key) for key in item.keys])
    return actions
