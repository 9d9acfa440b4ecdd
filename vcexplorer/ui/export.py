"""Figures: a pane or one of its pictures, with its results and without its controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QWidget

from vcexplorer.core.errors import InputError
from vcexplorer.i18n import _
from vcexplorer.model.files import write_bytes
from vcexplorer.model.goals import is_covered
from vcexplorer.model.populations import as_csv
from vcexplorer.model.scene import Document, Scene, document_of
from vcexplorer.ui.jobs import settle
from vcexplorer.ui.stage import Stage
from vcexplorer.ui.store import Store
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.plot import Plot

SUFFIXES = (".png", ".svg", ".pdf", ".csv")


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    picture: int | None = None  # By its index in `pictures`; otherwise the whole pane.
    scale: int = 1
    handout: bool = False
    revealed: bool = False  # Whether to show what a question would cover.


def pictures(stage: QWidget) -> list[QWidget]:
    """The canvas, gallery, plots and boards in view, from left to right and then down."""
    found = [each for each in stage.findChildren(QWidget) if each.property("picture") and each.isVisibleTo(stage)]
    return sorted(found, key=lambda each: each.mapTo(stage, QPoint()).toTuple())


@contextmanager
def _staged(scene: Scene, request: Request) -> Iterator[QWidget]:
    store = Store(document_of(scene))
    stage, asking = Stage(store, figure=True), look.asking
    try:
        look.asking = is_covered(scene) and not request.revealed
        store.setParent(stage)
        stage.present(scene)
        look.dress(stage)
        stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        stage.setFixedSize(request.width, request.height)
        stage.show()
        for _round in range(2):  # Results change the layout, and the layout decides which tiles to work out.
            QApplication.sendPostedEvents()
            settle(stage)
        QApplication.sendPostedEvents()
        for plot in stage.findChildren(Plot):
            plot.use_plain_pens()
        found = pictures(stage)
        if request.picture is not None and not 0 <= request.picture < len(found):
            raise InputError(_("The pictures of this pane are numbered from 1 to {n}.").format(n=len(found)))
        yield stage if request.picture is None else found[request.picture]
    finally:
        look.asking = asking
        stage.dispose()


def _paint(widget: QWidget, painter: QPainter) -> None:
    QWidget.render(widget, painter, QPoint())  # A graphics view has another `render`, which leaves out what we draw.


def image(scene: Scene, request: Request) -> QImage:
    if request.width * request.height * request.scale**2 > 150_000_000:
        raise InputError(_("That picture would be too large. Choose a smaller size or scale."))
    with _staged(scene, request) as widget:
        made = QImage(widget.size() * request.scale, QImage.Format.Format_RGB32)
        made.setDevicePixelRatio(request.scale)
        with QPainter(made) as painter:
            _paint(widget, painter)
    return made


def _recorded(scene: Scene, request: Request) -> tuple[QPicture, QSize]:
    """Straight onto a printer a widget renders as a bitmap, and straight into SVG its clipping is misplaced."""
    recording = QPicture()
    with _staged(scene, request) as widget, QPainter(recording) as painter:
        _paint(widget, painter)
        return recording, widget.size()


def _play(recording: QPicture, painter: QPainter) -> None:
    painter.save()
    painter.scale(recording.logicalDpiX() / 96, recording.logicalDpiY() / 96)
    recording.play(painter)
    painter.restore()


def _svg(scene: Scene, request: Request, buffer: QBuffer) -> None:
    (recording, size), generator = _recorded(scene, request), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(QRect(QPoint(), size))
    generator.setTitle(_("VC Explorer"))
    with QPainter(generator) as painter:
        _play(recording, painter)


def _pdf(scenes: tuple[Scene, ...], request: Request, buffer: QBuffer) -> None:
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setResolution(96)
    writer.setPageMargins(QMarginsF())
    for index, scene in enumerate(scenes):
        recording, size = _recorded(scene, request)
        writer.setPageSize(
            QPageSize(QSizeF(size) * 0.75, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        writer.newPage() if index else painter.begin(writer)
        _play(recording, painter)
    painter.end()


def _numbers(scene: Scene, request: Request) -> bytes:
    rows: list[list[object]] = []
    with _staged(scene, request) as widget:
        for plot in [widget] if request.picture is not None else pictures(widget):
            if isinstance(plot, Plot) and plot.chart:
                rows += [[plot.chart.title, *row] for row in plot.chart.numbers()]
    if not rows:
        raise InputError(_("There is no plot here to take numbers from."))
    return as_csv(["plot", "series", "x_axis", "x", "y_axis", "y"], rows)


def export(document: Document, path: Path, request: Request) -> None:
    suffix, buffer = path.suffix.lower(), QBuffer()
    if suffix not in ((".pdf",) if request.handout else SUFFIXES):
        known = ".pdf" if request.handout else ", ".join(SUFFIXES)
        raise InputError(
            _("Cannot export to {file}: the name must end in {known}.").format(file=path.name, known=known)
        )
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        image(document.scene, request).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        _svg(document.scene, request, buffer)
    elif suffix == ".pdf":
        _pdf(document.scenes if request.handout else (document.scene,), request, buffer)
    else:
        buffer.write(_numbers(document.scene, request))
    write_bytes(path, bytes(buffer.data().data()))
