import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage


def run(*arguments):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    command = [sys.executable, "-m", "vcexplorer", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("options", [["--set", "rays"], ["--pane", "bounds", "--theme", "dark"]])
def test_export_needs_no_screen(tmp_path, options):
    (tmp_path / "a.csv").write_text("0,0\n1,1\n2,0\n")
    result = run(tmp_path / "a.csv", "--export", tmp_path / "a.png", "--size", "1024x768", *options)
    assert (result.returncode, result.stderr) == (0, "")
    picture = QImage(str(tmp_path / "a.png"))
    assert picture.size().toTuple() == (1024, 768)
    assert len({picture.pixel(x, y) for x in range(0, 1024, 4) for y in range(0, 768, 4)}) > 50


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.csv", "--export", "a.png"], "Cannot read"),
        (["--export", "a.gif"], "must end in"),
        (["--export", "no/such/folder/a.png"], "Cannot write"),
        (["--set", "lines"], "perceptron"),
        (["--size", "3x3"], "640x480"),
    ],
)
def test_an_error_is_one_line(arguments, words):
    result = run(*arguments)
    assert result.returncode and words in result.stderr and len(result.stderr.splitlines()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_with_no_screen_it_points_to_export():
    result = run()
    assert result.returncode and "--export" in result.stderr
