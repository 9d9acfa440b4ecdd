"""Vector figures are rendered by independent viewers, and held against the PNG."""

import csv
import subprocess

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from vcexplorer.model.arrangements import opening_example
from vcexplorer.model.lessons import lesson
from vcexplorer.model.scene import document_of
from vcexplorer.ui.export import Request, export
from vcexplorer.ui.panes import PANES

SIZE = Request(1200, 760)


def coarse(path):
    image = QImage(str(path)).scaled(120, 76, mode=Qt.TransformationMode.SmoothTransformation)
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return np.frombuffer(grey.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("pane", PANES)
def test_svg_and_pdf_are_vectors_that_look_like_the_png(window, tmp_path, pane):
    for suffix in ("png", "svg", "pdf"):
        export(document_of(replace(opening_example(), pane=pane)), tmp_path / f"a.{suffix}", SIZE)
    subprocess.run(["rsvg-convert", "-o", "svg.png", "a.svg"], cwd=tmp_path, check=True)
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-r", "96", "a.pdf", "pdf"], cwd=tmp_path, check=True)
    for rendered in ("svg.png", "pdf.png"):
        assert np.abs(coarse(tmp_path / rendered) - coarse(tmp_path / "a.png")).mean() < 1.5, rendered
    if pane != "convergence":  # Its creatures are pictures.
        assert b"<image" not in (tmp_path / "a.svg").read_bytes()
        assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()


def test_users_text_stays_text_in_svg(window, tmp_path):
    export(document_of(replace(opening_example(), axes=("<script>&", "y"))), tmp_path / "a.svg", SIZE)
    assert "&lt;script&gt;&amp;" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_handout_has_a_page_a_scene(window, tmp_path):
    document = lesson("bounding")
    export(document, tmp_path / "a.pdf", Request(1200, 760, handout=True))
    text = subprocess.run(["pdftotext", tmp_path / "a.pdf", "-"], capture_output=True, text=True, check=True).stdout
    assert text.count("\f") == len(document.scenes) and "Greed" in text


def test_the_numbers_behind_a_plot(window, tmp_path):
    export(document_of(replace(opening_example(), pane="bounds")), tmp_path / "a.csv", Request(1200, 760, picture=0))
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        curve = {float(row["x"]): float(row["y"]) for row in csv.DictReader(file) if row["series"] == "VC bound"}
    assert curve[10_000] == pytest.approx(0.15902, abs=1e-5)


def test_copying_the_gallery(window, answer):
    def copy(dialog):
        dialog.what.setCurrentIndex(dialog.what.findText("The labelings"))
        dialog.how.setCurrentIndex(3)
        dialog.copy.click()

    answer(copy)
    window.commands["export"].trigger()
    assert 3.8 < QApplication.clipboard().image().width() / window.pane.gallery.width() < 4.2
