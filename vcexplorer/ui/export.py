"""A pane as a picture: its results, without its controls."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from vcexplorer.core.errors import InputError
from vcexplorer.i18n import _
from vcexplorer.model.files import write_bytes
from vcexplorer.model.scene import Scene, document_of
from vcexplorer.ui.jobs import settle
from vcexplorer.ui.stage import Stage
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import look


def figure(scene: Scene, width: int, height: int, ratio: int = 1) -> QImage:
    store = Store(document_of(scene))
    pane = Stage(store, figure=True)
    store.setParent(pane)
    pane.present(scene)
    look.dress(pane)
    pane.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    pane.setFixedSize(width, height)
    pane.show()
    for _round in range(2):  # Results change the layout, and the layout decides which tiles to work out.
        QApplication.sendPostedEvents()
        settle(pane)
    image = QImage(width * ratio, height * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        pane.render(painter, QPoint())
    pane.close()
    pane.deleteLater()
    return image


def write_figure(scene: Scene, path: Path, width: int, height: int, ratio: int = 1) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(_("Cannot export to {file}: the name must end in .png.").format(file=path.name))
    buffer = QBuffer()
    figure(scene, width, height, ratio).save(buffer, "PNG")  # type: ignore[call-overload]
    write_bytes(path, bytes(buffer.data().data()))
