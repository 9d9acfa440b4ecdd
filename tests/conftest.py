import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def window(qtbot, tmp_path):
    """The real window on the opening example, with preferences of its own."""
    from PySide6.QtCore import QSettings

    from vcexplorer import i18n
    from vcexplorer.model.arrangements import opening_example
    from vcexplorer.ui.language import use_language
    from vcexplorer.ui.theme import look
    from vcexplorer.ui.window import Window

    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "preferences"))

    def put_away(widget):
        widget.presenter.leave()
        widget.recovery.close()
        widget.files.aside = None
        widget.store.mark_saved()
        widget.files._played.clear()
        look.hidden = look.asking = i18n.chosen.other_notation = False
        use_language("en")

    made = Window(opening_example(), size=(1280, 800), language="en")
    qtbot.addWidget(made, before_close_func=put_away)
    made.show()
    qtbot.waitExposed(made)
    return made


@pytest.fixture
def answer(qapp):
    """`answer(act)` hands the next modal dialog to `act`. The test fails if none opens."""
    from PySide6.QtCore import QTimer

    waiting, timer = [], QTimer(interval=1)

    def poll():
        if waiting and (dialog := qapp.activeModalWidget()):
            try:
                waiting.pop(0)(dialog)
            except BaseException:
                dialog.reject()
                raise

    timer.timeout.connect(poll)
    timer.start()
    yield waiting.append
    timer.stop()
    assert not waiting
