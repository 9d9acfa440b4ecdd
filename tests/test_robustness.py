"""Crashes, bugs, damaged files and a monkey."""

import gc
import io
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from monkey import Monkey
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMessageBox

import vcexplorer as vc
from vcexplorer.model import goals, storage
from vcexplorer.model.arrangements import opening_example
from vcexplorer.model.edits import flip
from vcexplorer.model.point_tables import Reading, points_of, table_of
from vcexplorer.model.scene import Document
from vcexplorer.ui import safety
from vcexplorer.ui.files import preferences
from vcexplorer.ui.window import Window

FIXTURE = Path(__file__).parent / "data/format1.vcexp"
PRELUDE = """
import os, signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
from vcexplorer.model import edits
from vcexplorer.model.arrangements import opening_example
from vcexplorer.ui import safety, theme
from vcexplorer.ui.window import Window
app = theme.application()
window = Window(opening_example(), language="en")
window.show()
"""


def start(script, folder):
    environment = {**os.environ, "XDG_CONFIG_HOME": str(folder / "preferences"), "QT_QPA_PLATFORM": "offscreen"}
    return subprocess.Popen(
        [sys.executable, "-c", PRELUDE + script], env=environment, stdout=subprocess.PIPE, text=True
    )


@pytest.mark.skipif(sys.platform != "linux", reason="it places preferences by XDG_CONFIG_HOME")
def test_two_killed_windows_are_both_recovered(window, answer, qtbot, tmp_path):
    script = "window.store.apply(lambda scene: edits.relabel(scene, {!r}))\napp.exec()"
    running = [start(script.format(labels), tmp_path) for labels in ("++++", "----")]
    try:
        qtbot.waitUntil(lambda: len(list(tmp_path.rglob("recovery/*.vcexp"))) == 2, timeout=30_000)
        assert safety.orphans() == []
    finally:
        for process in running:
            process.kill()
            process.communicate()
    answer(lambda box: box.button(QMessageBox.StandardButton.Open).click())
    window.recovery.offer()
    first = window.store.scene.labels
    assert window.store.modified and window.files.save_to(tmp_path / "first.vcexp")
    window.recovery.recover(*safety.orphans())
    assert {first, window.store.scene.labels} == {"++++", "----"} and safety.orphans() == []


def test_a_bug_leaves_the_app_running_and_the_scene_intact(tmp_path):
    script = """
safety.report_errors_in(window)
def finish():
    details = [box.detailedText() for box in window.findChildren(QMessageBox)]
    print(window.store.scene == opening_example(), sum("ZeroDivisionError" in text for text in details), flush=True)
    os._exit(0)
QTimer.singleShot(0, lambda: window.store.apply(lambda scene: 1 / 0))
window.pane.reason.draw = lambda painter: 1 // 0
window.pane.canvas.paint_over = lambda painter: [][0]
QTimer.singleShot(600, finish)
app.exec()
"""
    assert start(script, tmp_path).communicate(timeout=60)[0].split() == ["True", "2"]


def test_damaged_preferences_do_not_stop_the_start(window, qtbot):
    path = Path(preferences().fileName())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"[General\ntheme=@Variant(\\0\\0\n\xff\xfe\nrecent=@Invalid()\nlanguage=a,b\nnotation=@Size(1 2)")
    another = Window(opening_example())
    qtbot.addWidget(another)
    assert another.store.scene == opening_example()


def test_the_monkey(window, tmp_path):
    monkey = Monkey(window, 1)
    for _ in range(500):
        monkey.act()
    window.files.save_to(tmp_path / "a.vcexp")
    assert storage.load(tmp_path / "a.vcexp") == window.store.document
    assert monkey.undo_all() == opening_example()


def paths(value, start=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [start, *(path for key, each in items for path in paths(each, (*start, key)))]


def test_a_format_1_document_with_every_field_set_opens_whole():
    written = json.loads(FIXTURE.read_text("utf-8"))
    opened = json.loads(msgspec.json.encode(storage.load(FIXTURE)))
    for path in paths(written):
        before, after = written, opened
        for key in path:
            before, after = before[key], after[key]
        assert isinstance(before, dict | list) or before == after, path


JUNK = st.sampled_from(
    [None, -1, 0, 1, 10**40, 1e308, "", "x", "+", "1e999999999", "\ud800", [], {}, [[]], [["1"]], True, {"id": "table"}]
)


@settings(max_examples=400)
@given(st.sampled_from(paths(json.loads(FIXTURE.read_text("utf-8")))[1:]), JUNK)
def test_a_damaged_document_gives_only_our_errors(tmp_path_factory, path, junk):
    written = place = json.loads(FIXTURE.read_text("utf-8"))
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = junk
    file = tmp_path_factory.getbasetemp() / "damaged.vcexp"
    file.write_text(json.dumps(written))
    with suppress(vc.InputError):
        document = storage.load(file)
        assert isinstance(document, Document)
        for scene in document.scenes:
            assert scene.goal is None or isinstance(goals.check(scene, scene.goal).reason, str)
            goals.solved(scene)


PIECES = [*'0123456789,,;;\t  \n\n\n.-+e"#xo|', "NA", "y", "label", "\r", "−", "○", "1e999999999", "\0"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=40))
def test_a_damaged_table_gives_only_our_errors(source):
    with suppress(vc.InputError):
        assert len(points_of(table_of(source, Reading()), Reading())) <= 30


def workbook(cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def test_a_workbook_gives_the_same_as_the_clean_table(tmp_path):
    cells = {
        "A1": "Homework 3",
        "B3": "X",
        "C3": "Y",
        "D3": "Label",
        "B4": 0.1 + 0.2,
        "C4": -2,
        "D4": "○",
        "B6": 1e-7,
        "C6": 3,
        "D6": "×",
    }
    (tmp_path / "a.xlsx").write_bytes(workbook(cells))
    points = vc.read_points(tmp_path / "a.xlsx")
    assert (points, points.labels) == (vc.Points([("0.3", -2), ("1e-7", 3)]), "+-")
    assert len(vc.read_population(tmp_path / "a.xlsx", "x", "label")) == 2


@pytest.mark.parametrize(
    ("data", "words"),
    [(workbook({"A1": 1, "XFD1048576": 2}), "too large"), (workbook({"A1": 1})[:900], "not a workbook")],
    ids=["vast", "cut short"],
)
def test_a_bad_workbook_names_its_cause(tmp_path, data, words):
    (tmp_path / "a.xlsx").write_bytes(data)
    with pytest.raises(vc.InputError, match=words):
        vc.read_points(tmp_path / "a.xlsx")


def test_a_workbook_with_a_cover_sheet_and_spaced_thousands(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Homework"
    sheet = book.create_sheet()
    for row in [("x", "y"), (1, 2), (3, 4), ("1 234.5", 6)]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert vc.read_points(tmp_path / "a.xlsx") == vc.Points([(1, 2), (3, 4), (1234.5, 6)])


def test_opening_a_menu_again_leaves_nothing_behind(window):
    def actions_after(openings):
        for _ in range(openings):
            window.pane.arrange.menu().aboutToShow.emit()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return sum(type(each) is QAction for each in gc.get_objects())

    assert actions_after(2) >= actions_after(10)


def test_a_workbook_with_whole_lines_in_one_column(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook({"A1": "x,y", "A2": "1.5,2", "A3": "3,4.5"}))
    assert vc.read_points(tmp_path / "a.xlsx") == vc.Points([(1.5, 2), (3, 4.5)])


def test_own_work_is_offered_before_a_lesson_that_was_played(window):
    window.store.apply(lambda scene: flip(scene, 0))
    mine = window.store.document
    window.recovery.write()
    window.files.open_lesson("shattering")
    window.stage.caption.solution.click()
    window.recovery.write()
    window.recovery._lock.unlock()  # As its death would.
    assert [storage.load(copy) for copy in safety.orphans()] == [mine, window.store.document]
