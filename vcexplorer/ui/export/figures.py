"""The formats that a figure can have. Each is one function, and one entry in `FORMATS`."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from vcexplorer.core.tasks import Task, finish, rescaled
from vcexplorer.io.csv_output import as_csv
from vcexplorer.io.files import write_bytes
from vcexplorer.model.scene import Document, Scene
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import N_, _
from vcexplorer.ui.export.staging import Request, pictures, staged
from vcexplorer.ui.plotting.plot import Plot

_MOST_PIXELS = 150_000_000
_DOTS_PER_INCH = 96
_POINTS_PER_INCH = 72


def _paint(widget: QWidget, painter: QPainter) -> None:
    QWidget.render(widget, painter, QPoint())  # A graphics view has another `render`, which leaves out what we draw.


def imaging(scene: Scene, request: Request) -> Task[QImage]:
    if request.width * request.height * request.scale**2 > _MOST_PIXELS:
        raise InputError(_("That picture would be too large. Choose a smaller size or scale."))

    def photograph(widget: QWidget) -> QImage:
        made = QImage(widget.size() * request.scale, QImage.Format.Format_RGB32)
        made.setDevicePixelRatio(request.scale)
        with QPainter(made) as painter:
            _paint(widget, painter)
        return made

    return (yield from staged(scene, request, photograph))


def _record(widget: QWidget) -> tuple[QPicture, QSize]:
    """Straight onto a printer a widget renders as a bitmap, and straight into SVG its clipping is misplaced."""
    recording = QPicture()
    with QPainter(recording) as painter:
        _paint(widget, painter)
    return recording, widget.size()


def _play(recording: QPicture, painter: QPainter) -> None:
    painter.save()
    painter.scale(recording.logicalDpiX() / _DOTS_PER_INCH, recording.logicalDpiY() / _DOTS_PER_INCH)
    recording.play(painter)
    painter.restore()


def _png(scenes: Sequence[Scene], request: Request, output: QBuffer) -> Task[None]:
    picture = yield from imaging(scenes[0], request)
    picture.save(output, "PNG")  # type: ignore[call-overload]


def _svg(scenes: Sequence[Scene], request: Request, output: QBuffer) -> Task[None]:
    recording, size = yield from staged(scenes[0], request, _record)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(output)
    generator.setResolution(_DOTS_PER_INCH)
    generator.setSize(size)
    generator.setViewBox(QRect(QPoint(), size))
    generator.setTitle(_("VC Explorer"))
    with QPainter(generator) as painter:
        _play(recording, painter)


def _pdf(scenes: Sequence[Scene], request: Request, output: QBuffer) -> Task[None]:
    writer = QPdfWriter(output)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageMargins(QMarginsF())
    painter = QPainter()
    try:
        for index, scene in enumerate(scenes):
            page = staged(scene, request, _record)
            recording, size = yield from rescaled(page, index / len(scenes), 1 / len(scenes))
            points = QSizeF(size) * (_POINTS_PER_INCH / _DOTS_PER_INCH)
            writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
            if painter.isActive():
                writer.newPage()
            else:
                painter.begin(writer)
            _play(recording, painter)
            yield (index + 1) / len(scenes)
            gc.collect()  # A page's results are held in cycles, which would pile up.
    finally:
        if painter.isActive():
            painter.end()


def _numbers(widget: QWidget) -> bytes:
    rows: list[list[object]] = []
    for plot in [widget, *pictures(widget)]:
        if isinstance(plot, Plot) and plot.chart:
            rows += [[plot.chart.title, *row] for row in plot.chart.numbers()]
    if not rows:
        raise InputError(_("There is no plot here to take numbers from."))
    return as_csv(["plot", "series", "x_axis", "x", "y_axis", "y"], rows)


def _csv(scenes: Sequence[Scene], request: Request, output: QBuffer) -> Task[None]:
    output.write((yield from staged(scenes[0], request, _numbers)))


@dataclass(frozen=True)
class ExportFormat:
    suffix: str
    title: str
    write: Callable[[Sequence[Scene], Request, QBuffer], Task[None]]
    scales: Sequence[int] = ()  # The enlargements on offer, if it is made of pixels.
    has_pages: bool = False  # Otherwise it gets just one scene.


FORMATS = [
    ExportFormat(".png", "PNG", _png, scales=(1, 2, 3, 4)),
    ExportFormat(".svg", "SVG", _svg),
    ExportFormat(".pdf", "PDF", _pdf, has_pages=True),
    ExportFormat(".csv", N_("The numbers of its plots, as CSV"), _csv),
]


def exporting(document: Document, path: Path, request: Request) -> Task[None]:
    """Write the format that the path's suffix names. Nothing is written unless it runs to its end."""
    offered = {each.suffix: each for each in FORMATS if each.has_pages or not request.handout}
    if path.suffix.lower() not in offered:
        message = _("Cannot export to {file}: the name must end in {known}.")
        raise InputError(message.format(file=path.name, known=", ".join(offered)))
    output = QBuffer()
    output.open(QIODevice.OpenModeFlag.WriteOnly)
    scenes = document.scenes if request.handout else [document.scene]
    yield from offered[path.suffix.lower()].write(scenes, request, output)
    write_bytes(path, bytes(output.data().data()))


def export(document: Document, path: Path, request: Request) -> None:
    finish(exporting(document, path, request))
