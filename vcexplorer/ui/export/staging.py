"""A scene off the screen, with its results and without its controls, for a figure to be taken of it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget

from vcexplorer.core.tasks import Task
from vcexplorer.model.scene import Scene, document_of
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _
from vcexplorer.ui.drawing.theme import style
from vcexplorer.ui.guard import failing_on_errors
from vcexplorer.ui.pane_host import PaneHost
from vcexplorer.ui.plotting.plot import Plot
from vcexplorer.ui.state.jobs import settling
from vcexplorer.ui.state.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    picture: int | None = None  # By its index in `pictures`; otherwise the whole pane.
    scale: int = 1
    handout: bool = False
    hidden: bool = False  # Whether the answers are hidden.
    revealed: bool = False  # Whether to show what a question would cover.


def pictures(host: QWidget) -> list[QWidget]:
    """The canvas, gallery, plots and cards in view, from left to right and then down."""
    found = [each for each in host.findChildren(QWidget) if each.property("picture") and each.isVisibleTo(host)]
    return sorted(found, key=lambda each: each.mapTo(host, QPoint()).toTuple())


def _prepared(host: PaneHost, scene: Scene, request: Request) -> Task[QWidget]:
    host.present(scene)
    style.apply_style(host)
    host.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    host.setFixedSize(request.width, request.height)
    host.show()
    for _round in range(2):  # Results change the layout, and the layout decides which tiles to work out.
        QApplication.sendPostedEvents()
        yield from settling(host)
    QApplication.sendPostedEvents()
    for plot in host.findChildren(Plot):
        plot.prepare_for_export()
    if request.picture is None:
        return host
    found = pictures(host)
    if not 0 <= request.picture < len(found):
        raise InputError(_("The pictures of this pane are numbered from 1 to {n}.").format(n=len(found)))
    return found[request.picture]


def _captured(scene: Scene, request: Request, capture: Callable[[QWidget], T]) -> Task[T]:
    store = Store(document_of(scene))
    if request.revealed:
        store.cover.reveal()
    store.cover.hide_answers(request.hidden)
    host = PaneHost(store, figure=True)
    store.setParent(host)
    try:
        widget = yield from _prepared(host, scene, request)
        return capture(widget)
    finally:
        host.dispose()
        QApplication.sendPostedEvents(host, QEvent.Type.DeferredDelete)


def staged(scene: Scene, request: Request, capture: Callable[[QWidget], T]) -> Task[T]:
    """What `capture` makes of the scene's pane, or of one picture in it, once its results are in.

    The window runs between two slices, and its errors are not the picture's, so each slice is watched by itself.
    """
    with closing(_captured(scene, request, capture)) as task:
        while True:
            with failing_on_errors():
                try:
                    progress = next(task)
                except StopIteration as stop:
                    captured: T = stop.value
                    break
            yield progress
    return captured
