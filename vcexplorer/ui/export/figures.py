"""Figures: a pane or one of its pictures, with its results and without its controls."""

import gc
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QWidget

from vcexplorer.core.tasks import T, Task, finish, rescaled
from vcexplorer.io.csv_output import as_csv
from vcexplorer.io.files import write_bytes
from vcexplorer.model.challenges.checking import is_covered
from vcexplorer.model.scene import Document, Scene, document_of
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.guard import failing_on_errors
from vcexplorer.ui.pane_host import PaneHost
from vcexplorer.ui.plotting.plot import Plot
from vcexplorer.ui.state.jobs import settle, settling
from vcexplorer.ui.state.store import Store

SUFFIXES = (".png", ".svg", ".pdf", ".csv")
_MOST_PIXELS = 150_000_000


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    picture: int | None = None  # By its index in `pictures`; otherwise the whole pane.
    scale: int = 1
    handout: bool = False
    revealed: bool = False  # Whether to show what a question would cover.


def pictures(host: QWidget) -> list[QWidget]:
    """The canvas, gallery, plots and boards in view, from left to right and then down."""
    found = [each for each in host.findChildren(QWidget) if each.property("picture") and each.isVisibleTo(host)]
    return sorted(found, key=lambda each: each.mapTo(host, QPoint()).toTuple())


def _drawing(scene: Scene, request: Request, capture: Callable[[QWidget], T]) -> Task[T]:
    store = Store(document_of(scene))
    host = PaneHost(store, figure=True)
    try:
        store.setParent(host)
        host.present(scene)
        style.apply_style(host)
        host.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        host.setFixedSize(request.width, request.height)
        host.show()
        for _round in range(2):  # Results change the layout, and the layout decides which tiles to work out.
            QApplication.sendPostedEvents()
            yield from settling(host)
            host.refresh()
        settle(host)
        QApplication.sendPostedEvents()
        for plot in host.findChildren(Plot):
            plot.use_plain_pens()
        found = pictures(host)
        if request.picture is not None and not 0 <= request.picture < len(found):
            raise InputError(_("The pictures of this pane are numbered from 1 to {n}.").format(n=len(found)))
        return capture(host if request.picture is None else found[request.picture])
    finally:
        host.dispose()
        QApplication.sendPostedEvents(host, QEvent.Type.DeferredDelete)


def _staged(scene: Scene, request: Request, capture: Callable[[QWidget], T]) -> Task[T]:
    """Show the scene off the screen until its results are in, and capture it.

    Between two slices the window is painted, so the scene's own covering of answers lasts only for each slice.
    """
    covered = is_covered(scene) and not request.revealed
    with closing(_drawing(scene, request, capture)) as work:
        while True:
            asking, style.asking = style.asking, covered
            try:
                with failing_on_errors():
                    try:
                        progress = next(work)
                    except StopIteration as stop:
                        captured: T = stop.value
                        break
            finally:
                style.asking = asking
            yield progress
    return captured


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

    return (yield from _staged(scene, request, photograph))


def _record(widget: QWidget) -> tuple[QPicture, QSize]:
    """Straight onto a printer a widget renders as a bitmap, and straight into SVG its clipping is misplaced."""
    recording = QPicture()
    with QPainter(recording) as painter:
        _paint(widget, painter)
    return recording, widget.size()


def _play(recording: QPicture, painter: QPainter) -> None:
    painter.save()
    painter.scale(recording.logicalDpiX() / 96, recording.logicalDpiY() / 96)
    recording.play(painter)
    painter.restore()


def _svg(scene: Scene, request: Request, buffer: QBuffer) -> Task[None]:
    recording, size = yield from _staged(scene, request, _record)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size)
    generator.setViewBox(QRect(QPoint(), size))
    generator.setTitle(_("VC Explorer"))
    with QPainter(generator) as painter:
        _play(recording, painter)


def _pdf(scenes: tuple[Scene, ...], request: Request, buffer: QBuffer) -> Task[None]:
    writer, painter = QPdfWriter(buffer), QPainter()
    writer.setResolution(96)
    writer.setPageMargins(QMarginsF())
    try:
        for index, scene in enumerate(scenes):
            page = _staged(scene, request, _record)
            recording, size = yield from rescaled(page, index / len(scenes), 1 / len(scenes))
            points = QSizeF(size) * 0.75
            writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
            writer.newPage() if index else painter.begin(writer)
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


def exporting(document: Document, path: Path, request: Request) -> Task[None]:
    """Nothing is written unless it runs to its end."""
    suffix, buffer = path.suffix.lower(), QBuffer()
    if suffix not in ((".pdf",) if request.handout else SUFFIXES):
        known = ".pdf" if request.handout else ", ".join(SUFFIXES)
        raise InputError(
            _("Cannot export to {file}: the name must end in {known}.").format(file=path.name, known=known)
        )
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        picture = yield from imaging(document.scene, request)
        picture.save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        yield from _svg(document.scene, request, buffer)
    elif suffix == ".pdf":
        yield from _pdf(document.scenes if request.handout else (document.scene,), request, buffer)
    else:
        buffer.write((yield from _staged(document.scene, request, _numbers)))
    write_bytes(path, bytes(buffer.data().data()))


def export(document: Document, path: Path, request: Request) -> None:
    finish(exporting(document, path, request))
