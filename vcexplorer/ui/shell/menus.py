"""The menus, declared as data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from vcexplorer.io.examples import EXAMPLES
from vcexplorer.model.lessons import add_scene
from vcexplorer.model.scene import Scene
from vcexplorer.model.scene_state import PANES
from vcexplorer.text.i18n import LANGUAGES, _, chosen
from vcexplorer.ui.drawing.theme import THEMES, style
from vcexplorer.ui.shell import help
from vcexplorer.ui.shell.sidebar import fill_beside
from vcexplorer.ui.state.preferences import preferences, recent_files
from vcexplorer.ui.widgets.controls import entry, live_menu

if TYPE_CHECKING:
    from vcexplorer.ui.shell.window import Window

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
        for name, text in {"light": _("Light"), "dark": _("Dark"), "projector": _("Projector")}.items():
            entry(menu, text, partial(window.choose_theme, name), style.theme == THEMES[name])

    def languages(menu: QMenu) -> None:
        kept = preferences().value("language")
        entry(menu, _("As the system"), partial(window.choose_language, "system"), kept not in LANGUAGES)
        for code, name in LANGUAGES.items():
            entry(menu, name, partial(window.choose_language, code), kept == code)

    def notations(menu: QMenu) -> None:
        for other, text in ((False, "Eᵢₙ, Eₒᵤₜ, &N (Lin)"), (True, "L_S, L_D, &m (Shalev-Shwartz, Ben-David)")):
            entry(menu, text, partial(window.choose_notation, other), chosen.other_notation == other)

    def screens(menu: QMenu) -> None:
        for screen in QApplication.screens():
            text = f"{screen.name()} {screen.size().width()}×{screen.size().height()}"
            entry(menu, text, partial(window.presenter.enter, screen), screen is window.presenter.chosen_screen())

    return {
        _("&File"): [
            Command("new", _("&New"), lambda: files.new(Scene()), (Key.New,)),
            Command("open", _("&Open…"), files.choose_and_open, (Key.Open,)),
            Submenu(_("Open &Recent"), recent),
            Submenu(_("Open E&xample"), examples),
            Submenu(_("Recover Unsaved &Work"), window.recovery.fill),
            None,
            Command("save", _("&Save"), files.save, (Key.Save,)),
            Command("save_as", _("Save &As…"), files.save_as, ("Ctrl+Shift+S",)),
            Command("export", _("&Export or Copy…"), window.export, ("Ctrl+E",)),
            None,
            Command("quit", _("&Quit"), window.close, ("Ctrl+Q",)),
        ],
        _("&Edit"): [
            Command("undo", _("&Undo"), partial(store.step, -1), (Key.Undo,)),
            Command("redo", _("&Redo"), partial(store.step, 1), ("Ctrl+Shift+Z", "Ctrl+Y")),
            None,
            Command("copy", _("&Copy Points"), window.copy_points, (Key.Copy,)),
            Command("paste", _("&Paste Table"), window.paste, (Key.Paste,)),
        ],
        _("&View"): [
            *(
                Command(name, _(pane.title), partial(window.open_pane, name), (f"Ctrl+{index + 1}",))
                for index, (name, pane) in enumerate(PANES.items())
            ),
            Submenu(_("&Side by Side"), partial(fill_beside, store)),
            None,
            Command("zoom_in", _("Zoom &In"), lambda: window.zoom(1.4), ("Ctrl++", "Ctrl+=")),
            Command("zoom_out", _("Zoom &Out"), lambda: window.zoom(1 / 1.4), ("Ctrl+-",)),
            Command("fit", _("&Fit"), lambda: window.zoom(None), ("Ctrl+0",)),
            None,
            Submenu(_("&Theme"), themes),
            Submenu(_("&Language"), languages),
            Submenu(_("&Notation"), notations),
        ],
        _("&Teach"): [
            Submenu(_("&Lessons and Scenes"), window.fill_lessons),
            Command(
                "add_scene", _("Keep this scene and go on in a copy"), partial(store.rearrange, add_scene), ("Ctrl+D",)
            ),
            Command("caption", _("Caption…"), window.strip.edit_caption, ("Ctrl+T",)),
            Command("next_scene", _("Next scene"), lambda: store.go_to(store.document.at + 1), ("Alt+Right",)),
            Command("last_scene", _("Previous scene"), lambda: store.go_to(store.document.at - 1), ("Alt+Left",)),
            None,
            Command("present", _("Present"), window.presenter.toggle, ("F5",)),
            Submenu(_("Present on"), screens),
            Command("answers", _("Hide or Reveal Answers"), window.presenter.toggle_answers, ("Ctrl+Shift+H",)),
            Command("spotlight", _("Spotlight"), window.presenter.toggle_spotlight, ("Ctrl+L",)),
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
