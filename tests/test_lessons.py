import pytest
from driving import pick
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from vcexplorer.model import goals, storage
from vcexplorer.model.edits import flip
from vcexplorer.model.lessons import LESSONS, lesson
from vcexplorer.ui.jobs import settle
from vcexplorer.ui.panes import PANES
from vcexplorer.ui.theme import look


@pytest.mark.parametrize("name", LESSONS)
def test_each_goal_is_unmet_at_first_and_met_by_its_solution(window, name):
    window.files.open_lesson(name)
    assert 8 <= len(window.store.document.scenes) <= 15
    bar = window.stage.caption
    for scene in window.store.document.scenes:
        QApplication.processEvents()
        settle(window)
        window.grab()
        assert bar.caption.text() == scene.caption
        if scene.goal:
            assert not goals.check(scene, scene.goal).met and not bar.status.text().startswith("✓"), scene.caption
            bar.solution.click()
            assert bar.status.text().startswith("✓"), (scene.caption, bar.status.text())
        window.strip.next.click()


def test_the_lessons_use_every_pane_and_have_their_challenges():
    scenes = [scene for name in LESSONS for scene in lesson(name).scenes]
    assert {scene.pane for scene in scenes} == set(PANES)
    assert sum(scene.goal is not None and scene.goal.kind != "question" for scene in scenes) >= 15


def test_a_lesson_never_costs_the_users_work(window):
    window.store.apply(lambda scene: flip(scene, 0))
    mine = window.store.document
    for title in ("Shattering", "The VC bound"):
        pick(window.sidebar.lessons, title)
        window.strip.next.click()
    window.strip.leave.click()
    assert (window.store.document, window.store.modified, window.store.history.can_undo) == (mine, True, True)


def test_making_a_lesson(window, answer, tmp_path):
    text = r'<img src="x.png"> and $2^N$ and $\def\a{\a}\a$ and $\frac{$'

    def write(dialog):
        dialog.findChild(QPlainTextEdit).setPlainText(text)
        dialog.accept()

    answer(write)
    window.commands["caption"].trigger()
    window.grab()
    assert sum(not isinstance(piece, str) for piece, _x, _line in window.stage.caption.caption._flow(19)) == 1
    window.commands["add_scene"].trigger()
    window.commands["bounds"].trigger()
    pick(window.sidebar.lessons, "Move earlier")
    window.files.save_to(tmp_path / "a.vcexp")
    assert [(scene.pane, scene.caption) for scene in storage.load(tmp_path / "a.vcexp").scenes] == [
        ("bounds", ""),
        ("shatter", text),
    ]


def test_the_clicker_walks_steps_and_scenes_only_while_presenting(window, qtbot):
    window.files.open_lesson("bounding")
    window.store.go_to(6)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_PageDown)
    assert (window.store.document.at, window.store.scene.sauer.proof_step) == (6, 0)
    window.commands["present"].trigger()
    qtbot.waitUntil(window.isActiveWindow)
    assert window.isFullScreen() and not window.sidebar.isVisible() and look.theme.stroke > 1
    for _ in range(7):
        qtbot.keyClick(window, Qt.Key.Key_PageDown)
    assert window.store.document.at == 7
    qtbot.keyClick(window, Qt.Key.Key_B)
    assert window.grab().toImage().pixelColor(300, 300).name() == "#000000"
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert not window.isFullScreen() and window.sidebar.isVisible() and not window.presenter.veil.isVisible()


def test_losing_the_display_ends_the_presentation(window):
    window.presenter.enter()
    window.presenter.lose_screen(window.screen())
    assert window.isVisible() and not window.isFullScreen()


def test_hidden_answers_look_the_same_whatever_they_are(window):
    window.commands["answers"].trigger()
    covered = [widget.grab().toImage() for widget in (window.pane.verdict, window.pane.counts, window.pane.reason)]
    assert window.pane.canvas.verdict.proof is None
    window.store.apply(lambda scene: flip(scene, 0))
    assert covered == [
        widget.grab().toImage() for widget in (window.pane.verdict, window.pane.counts, window.pane.reason)
    ]
    window.commands["answers"].trigger()
    assert window.pane.canvas.verdict.realized
