import pytest
from driving import pick
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from vcexplorer.model import storage
from vcexplorer.model.edits import flip
from vcexplorer.ui.theme import look

Buttons = QMessageBox.StandardButton


def edit(window):
    window.store.apply(lambda scene: flip(scene, 0))
    return window.store.scene


def press(which):
    return lambda box: box.button(which).click()


def name_it(path):
    def act(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return act


def menu(window, title):
    return next(action for action in window.menuBar().actions() if title in action.text())


def test_save_new_and_reopen_from_recent(window, answer, tmp_path):
    scene = edit(window)
    assert window.isWindowModified()
    answer(name_it(tmp_path / "lecture"))
    window.commands["save"].trigger()
    assert not window.isWindowModified()
    window.commands["new"].trigger()
    assert window.store.scene.points == ()
    pick(menu(window, "File"), "Open Recent", "lecture.vcexp")
    assert window.store.scene == scene


@pytest.mark.parametrize(("reply", "closed"), [(Buttons.Cancel, False), (Buttons.Discard, True)])
def test_closing_asks_about_unsaved_work(window, answer, reply, closed):
    edit(window)
    answer(press(reply))
    assert window.close() == closed


def test_reopening_the_open_file_after_saving_keeps_the_changes(window, answer, tmp_path):
    window.files.save_to(tmp_path / "a.vcexp")
    scene = edit(window)
    answer(press(Buttons.Save))
    window.files.open(tmp_path / "a.vcexp")
    assert window.store.scene == storage.load(tmp_path / "a.vcexp").scenes[0] == scene


def test_a_newer_document_leaves_the_work_alone(window, tmp_path):
    scene = edit(window)
    (tmp_path / "a.vcexp").write_text('{"format": 99}')
    window.files.open(tmp_path / "a.vcexp")
    assert "newer" in window.findChild(QMessageBox).text()
    assert (window.store.scene, window.store.history.can_undo) == (scene, True)


def test_a_dropped_table_opens_and_save_never_overwrites_it(window, qtbot, tmp_path):
    (tmp_path / "mine.csv").write_text("<b>a</b>;b\n1;2\n3;4\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "mine.csv")])
    none = Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, none))
    qtbot.waitUntil(lambda: window.store.scene.points == ((1, 2), (3, 4)))
    assert (window.files.path, window.store.scene.axes) == (None, ("<b>a</b>", "b"))


def test_an_ambiguous_table_is_asked_about(window, answer, tmp_path):
    (tmp_path / "a.dat").write_text("2 3 1\n4 5 0\n")

    def choose_the_label(dialog):
        assert "could be a label or a coordinate" in dialog.message.plain
        dialog.label.setCurrentIndex(3)
        dialog.label.activated.emit(3)
        dialog.accept()

    answer(choose_the_label)
    window.files.open(tmp_path / "a.dat")
    assert (window.store.scene.points, window.store.scene.labels) == (((2, 3), (4, 5)), "+-")


def test_copied_points_paste_back(window):
    scene = window.store.scene
    window.commands["copy"].trigger()
    window.commands["new"].trigger()
    window.commands["paste"].trigger()
    assert (window.store.scene.points, window.store.scene.labels) == (scene.points, scene.labels)


def test_the_penguins_open_from_the_menu(window):
    pick(menu(window, "File"), "Open Example", "Palmer")
    assert len(window.store.scene.points) == 342


def test_the_dark_theme(window):
    pick(menu(window, "View"), "Theme", "Dark")
    QApplication.processEvents()
    assert window.pane.grab().toImage().pixelColor(3, 3) == look.color("page")
    assert look.color("page").lightness() < 60


def test_a_cell_that_is_still_being_typed_is_saved(window, qtbot, tmp_path):
    window.pane.tabs.buttons["table"].click()
    table = window.pane.table
    table.setCurrentIndex(table.rows.index(0, 0))
    table.edit(table.currentIndex())
    qtbot.keyClicks(table.findChild(QLineEdit), "9")
    window.files.save_to(tmp_path / "a.vcexp")
    assert storage.load(tmp_path / "a.vcexp").scenes[0].points[0][0] == 9


def test_undo_skips_changes_of_pane_and_shows_the_edit(window):
    before = window.store.scene
    edit(window)
    window.commands["bounds"].trigger()
    window.commands["undo"].trigger()
    assert window.store.scene == before


def test_the_preview_asks_about_a_row_of_totals(window, answer):
    def leave_out(dialog):
        assert "looks like a total" in dialog.message.plain and dialog.preview.rowCount() == 4
        dialog.spelling.summary.setCurrentText("Leave it out")
        dialog.accept()

    answer(leave_out)
    window.paste("name,x,y\na,1,2\nb,3,4\nc,5,7\nTotal,9,13\n")
    assert window.store.scene.points == ((1, 2), (3, 4), (5, 7))
