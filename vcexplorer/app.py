"""The command line, and start-up."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn, get_args

from vcexplorer.core.errors import AmbiguousError, InputError
from vcexplorer.core.sets import SETS
from vcexplorer.i18n import LANGUAGES, _
from vcexplorer.model import storage
from vcexplorer.model.arrangements import opening_example
from vcexplorer.model.edits import choose_set, show_panes
from vcexplorer.model.point_tables import read_points
from vcexplorer.model.scene import PaneId, Scene, document_of


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"vcexplorer: {message}\n")


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{3,4})[xX×](\d{3,4})", text)
    if not match or not (640 <= int(match[1]) <= 7680 and 480 <= int(match[2]) <= 4320):
        raise argparse.ArgumentTypeError(_("a size is from 640x480 to 7680x4320"))
    return int(match[1]), int(match[2])


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="vcexplorer", description=_("See why learning from data can work."))
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=_("a document (.vcexp) or a table of points"))
    add(
        "--set",
        choices=list(SETS),
        metavar="ID",
        help=_("hypothesis set: {known}").format(known=", ".join(SETS)),
    )
    add("--pane", choices=get_args(PaneId), help=_("the pane to open"))
    add("--theme", choices=["light", "dark", "projector"], help=_("the colours"))
    add("--language", choices=list(LANGUAGES), help=_("the language; otherwise the last one chosen, or the system's"))
    add("--present", action="store_true", help=_("start in full screen"))
    add(
        "--export",
        type=Path,
        metavar="OUT.png",
        help=_("write the pane as .png, .svg or .pdf, or its numbers as .csv, and exit; needs no screen"),
    )
    add("--figure", type=int, metavar="N", help=_("export only the pane's Nth picture, counting from the left"))
    add("--scale", type=int, choices=[1, 2, 3, 4], default=1, help=_("enlarge a PNG"))
    add("--handout", action="store_true", help=_("export every scene, a page each"))
    add("--size", type=_size, metavar="WxH", help=_("size of the window, or of the picture (1920x1080)"))
    return parser.parse_args(arguments)


def _as_asked(scene: Scene, options: argparse.Namespace) -> Scene:
    if options.set and options.set != scene.set.id:
        scene = choose_set(scene, options.set)
    return show_panes(scene, options.pane or scene.pane, scene.beside)


def _export(options: argparse.Namespace) -> None:
    document = document_of(opening_example())
    if options.file and storage.is_document(options.file):
        document = storage.load(options.file)
    elif options.file:
        try:
            document = document_of(storage.scene_for(read_points(options.file), document.scene))
        except AmbiguousError as error:
            advice = _("{cause} Open the table in the window, which asks, and export the saved document.")
            raise InputError(advice.format(cause=error.question)) from None
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from vcexplorer.ui import export, language, stage, theme

    application = theme.application()
    language.use_language(options.language or "en")
    width, height = options.size or (1920, 1080)
    document = document.with_scene(_as_asked(document.scene, options))
    theme.look.change(theme.THEMES[options.theme or "light"], stage.scale_of(document.scene, width, height))
    picture = None if options.figure is None else options.figure - 1
    export.export(document, options.export, export.Request(width, height, picture, options.scale, options.handout))
    application.processEvents()


def _run(options: argparse.Namespace) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise InputError(_("There is no screen to open a window on. To write a picture, use --export OUT.png."))
    from vcexplorer.ui import safety, theme
    from vcexplorer.ui.window import Window

    application = theme.application()
    window = Window(_as_asked(opening_example(), options), options.theme, options.size, options.language)
    safety.report_errors_in(window)
    window.show()
    if options.file:
        window.files.open(options.file, lambda scene: _as_asked(scene, options))
    elif not options.present:
        window.recovery.offer()
    if options.present:
        window.presenter.enter()
    gc.freeze()  # A full collection would otherwise walk all of Qt and numpy in the middle of a drag.
    return application.exec()


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    try:
        if options.export:
            _export(options)
            return 0
        return _run(options)
    except InputError as error:
        print("vcexplorer:", " ".join(str(error).split()), file=sys.stderr)
        return 1
