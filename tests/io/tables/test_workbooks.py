"""Spreadsheets as people save them."""

import io

import openpyxl
import pytest

import vcexplorer as vc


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


def test_a_workbook_with_whole_lines_in_one_column(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook({"A1": "x,y", "A2": "1.5,2", "A3": "3,4.5"}))
    assert vc.read_points(tmp_path / "a.xlsx") == vc.Points([(1.5, 2), (3, 4.5)])
