"""Remake the pictures in docs/images from the real window."""

import os
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtTest import QTest

from vcexplorer.model.presets import opening_example
from vcexplorer.model.scene_state import PANES
from vcexplorer.ui.drawing import theme
from vcexplorer.ui.shell.window import Window
from vcexplorer.ui.state.jobs import settle

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"

os.environ["QT_QPA_PLATFORM"] = "offscreen"
application = theme.application()
IMAGES.mkdir(exist_ok=True)
for pane in PANES:
    window = Window(replace(opening_example(), pane=pane), "light", (1440, 880), "en")
    window.show()
    application.processEvents()
    settle(window)
    QTest.qWait(200)  # The results change the layout.
    window.grab().save(str(IMAGES / f"{pane}.png"))
    window.close()
