from decimal import Decimal

import pytest

import vcexplorer as vc

CLEAN = vc.Points([("0.5", "-2"), ("1.25", "3"), ("4", "0.75")], "+-+")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "points.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return vc.read_points(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "x,y,label\n0.5,-2,1\n1.25,3,-1\n4,0.75,1\n",
        "0.5,-2,+1\r\n1.25,3,-1\r\n\r\n4,0.75,+1",
        "0.5, -2, 1.0\r1.25, 3, -1.0\r4, 0.75, 1.0\r",
        "X;Y;Label\n0,5;-2;1\n1,25;3;0\n;;\n4;0,75;1\n",
        "0.5 -2\t1\n1.25 3\t-1\n4 0.75\t1\n",
        "  5.0e-01  −2.0e+00   1.0e+00\n  1.25e+00  3.0e+00  -1.0e+00\n  4.0e+00  7.5e-01   1.0e+00\n",
        "0,5 -2 o\n1,25 3 x\n4 0,75 o\n",
        "Homework 3, problem 2\n\nx\ty\tclass\n0.5\t-2\t○\n1.25\t3\t×\n4\t0.75\t○\n",
        "Homework 3 data\n0.5 -2 1\n1.25 3 -1\n4 0.75 1\n",
        "Year,2024,\nx,y,label\n0.5,-2,1\n1.25,3,-1\n4,0.75,1\n",
        "y,x,label\ncm,cm,\n-2,0.5,1\n3,1.25,-1\n0.75,4,1\n",
        "```\nx,y,label\n0.5,-2,1\n1.25,3,-1\n4,0.75,1\n```\n",
        "| x | y | label |\n|---|---|---|\n| 0.5 | -2 | 1 |\n| 1.25 | 3 | -1 |\n| 4 | 0.75 | 1 |\n",
        "# x y label\n0.5 -2 1\n1.25 3 -1\n4 0.75 1\n",
        ",x1,x2,y\n0,0.5,-2,1\n1,1.25,3,0\n2,4,0.75,1\n",
        ",0,1,2\n0,0.5,-2,1\n1,1.25,3,-1\n2,4,0.75,1\n",
        '"x" "y" "label"\n"1" 0.5 -2 TRUE\n"2" 1.25 3 FALSE\n"3" 4 0.75 TRUE\n',
        "label,y,x,\n+,-2,0.5,\n-,3,1.25,\n+,0.75,4,\n",
        "name,x,y,label\nA,0.5,-2,1\nB,1.25,3,-1\nC,4,0.75,1\n",
        'x,y,label\n"0,5",-2,1\n"1,25",3,-1\n4,"0,75",1\n',
        "x,y,label\n0.5,-2,○\n1.25,3,×\n4,0.75,○\n".encode("utf-16"),
        "x,y,label\n0.5,-2,○\n1.25,3,×\n4,0.75,○\n".encode("utf-8-sig"),
    ],
)
def test_a_table_as_people_save_it(read, content):
    points = read(content)
    assert (points, points.labels) == (CLEAN, CLEAN.labels)


def test_two_bare_columns_are_always_coordinates(read):
    points = read("1,1\n2,-1\n")
    assert (points.dimension, points.labels) == (2, None)


def test_one_column(read):
    assert read("x\n1\n2.5\n") == vc.Points([1, 2.5])
    assert read("x,label\n1,1\n2.5,-1\n").labels == "+-"


@pytest.mark.parametrize("content", ["1,1,1\n1,-1,-1\n-1,1,-1\n", "2,3,1\n4,5,0\n6,7,0\n"])
def test_a_last_column_that_could_be_a_coordinate(read, content):
    with pytest.raises(vc.AmbiguousError, match="label="):
        read(content)
    assert read(content, label=-1).labels == "+--"
    assert read(content, label=None).dimension == 3


@pytest.mark.parametrize(
    ("content", "option", "expected"),
    [
        ("x,y,kind\n1,2,cat\n3,4,Dog\n5,6,dog\n", {"positive": "DOG"}, vc.Points([(1, 2), (3, 4), (5, 6)], "-++")),
        ("x,y\n1,2\n3,NA\n", {"skip_missing": True}, vc.Points([(1, 2)])),
        ("x\ty\n1,500\t2\n", {"decimal": ","}, vc.Points([(Decimal("1.5"), 2)])),
        ("length\n1,5\n2,5\n", {"separator": ";"}, vc.Points([1.5, 2.5])),
        ("x,y,weight\n1,2,7\n", {"columns": ["x", "Y"]}, vc.Points([(1, 2)])),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(read, content, option, expected):
    with pytest.raises(vc.AmbiguousError, match=f"{next(iter(option))}="):
        read(content)
    points = read(content, **option)
    assert (points, points.labels) == (expected, expected.labels)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no numbers"),
        ("x,y\n", "no numbers"),
        ("1.o,2\n3,4\n5,6\n", "Line 1"),
        ("x,y\n1,2\nabc,def\n5,6\n", "Line 3"),
        ("1,2\nabc,def\n5,6\n", "Line 2"),
        ("1,2\n3,4\n5,6,7\n", "Line 3 has 3 cells"),
        ("1,2\n3,1e999999999\n", "Line 2.*out of range"),
        ("1,5;2\n2.5;3\n", "mixes decimal marks"),
        ("1,2\n" * 501, "at most 500"),
        (b"1,2\n" * 600_000, "limit of 2 MB"),
        (bytes(range(256)) * 9, "not a text table"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_no_row_is_lost_in_silence(read, content, words):
    with pytest.raises(vc.InputError, match=words):
        read(content)


def test_an_encoding_can_be_named(read):
    points = read("長,寬,標籤\n1,2,○\n3,4,×\n".encode("big5"), encoding="big5")
    assert (points.axes, points.labels) == (("長", "寬"), "+-")


@pytest.mark.parametrize(
    ("content", "options", "axes"),
    [
        ("name,a,b,label\nAnn,1,2,yes\nBo,5,6,no\nMax,3,4,yes\n", {}, ("a", "b")),
        ("a,b,label\n1,2,good\n5,6,poor\n3,4.5,average\n", {"positive": "good"}, ("a", "b")),
        ("Study A,wave one,spring\nx1,x2,y\n1,2,y\n5,6,n\n3,4,y\n", {"positive": "y"}, ("x1", "x2")),
        ("Lab 3,Group A\nm,h\n1,2\n5,6\n3,4\n", {}, ("m", "h")),
        ("yes,,\nlabel,a,b\nyes,1,2\nno,5,6\nyes,3,4\n", {}, ("a", "b")),
        ("# data 2024\nx1 x2\ty\n1 2\t1\n5 6\t-1\n3 4\t1\n", {}, ("x1", "x2")),
    ],
)
def test_what_only_looks_like_a_summary_or_units_or_a_class(read, content, options, axes):
    points = read(content, **options)
    assert (points.axes, [row[0] for row in points]) == (axes, [1, 5, 3])
