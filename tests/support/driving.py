"""Real mouse events for tests and benchmarks."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication

from vcexplorer import Points
from vcexplorer.model.edits import choose_set, with_points
from vcexplorer.model.scene import Scene, document_of
from vcexplorer.ui.state.jobs import settle

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton


class Mouse:
    def __init__(self, widget):
        self.target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        self.held, self.at = NONE, QPointF()

    def _send(self, kind, at, button):
        if at is not None:
            self.at = at if isinstance(at, QPointF) else QPointF(*map(float, at))
        where = self.target.mapToGlobal(self.at)
        event = QMouseEvent(kind, self.at, where, button, self.held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.target, event)
        return self

    def press(self, at=None, button=LEFT):
        self.held = button
        return self._send(QEvent.Type.MouseButtonPress, at, button)

    def move(self, at):
        return self._send(QEvent.Type.MouseMove, at, NONE)

    def release(self):
        button, self.held = self.held, NONE
        return self._send(QEvent.Type.MouseButtonRelease, None, button)

    def click(self, at, button=LEFT):
        return self.press(at, button).release()

    def drag(self, start, end):
        return self.press(start).move(end).release()


def pick(button_or_menu, *path):
    """Choose an entry of a menu by the start of its text, through any submenus."""
    menu = button_or_menu.menu() if hasattr(button_or_menu, "menu") else button_or_menu
    menu.aboutToShow.emit()
    action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(path[0]))
    return pick(action.menu(), *path[1:]) if path[1:] else action.trigger()


def show(window, rows, labels=None, name="perceptron", **options):
    """Open these points in Shatter, with all work done."""
    scene = choose_set(with_points(Scene(), Points(rows, labels)), name, **options)
    window.store.start(document_of(scene))
    settle(window)
    return window.pane


def pixel(canvas, x, y=0):
    """Where pyqtgraph itself puts a place."""
    return canvas.getViewBox().mapViewToScene(QPointF(x, y))


def type_into(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    QApplication.processEvents()


def choose(chooser, name):
    menu = chooser.sets.menu()
    menu.aboutToShow.emit()
    cards = menu.actions()[0].defaultWidget().findChildren(QAbstractButton)
    next(card for card in cards if card.text().startswith(name)).click()


def open_pane(window, name):
    window.commands[name].trigger()
    QApplication.processEvents()
    settle(window)
    return window.pane


def open_view(pane, name):
    pane.tabs.buttons[name].click()
    QApplication.processEvents()
    settle(pane)
    return pane.views[name]
