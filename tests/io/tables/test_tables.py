from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from places import DATA

import vcexplorer as vc
from vcexplorer.io.tables.columns import Reading
from vcexplorer.io.tables.points import point_table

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
        ("1,2\n" * 2001, "at most 2,000"),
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


TABLES = DATA / "tables"


@pytest.mark.parametrize(
    ("name", "options", "first", "labels", "axes"),
    [
        ("comment_as_wide_as_the_table.dat", {}, "0.97 0.1", "+-+-", ""),
        ("savetxt_footer.txt", {}, "0.1000000000000000056 0.6999999999999999556", "+-+-", "x1 x2"),
        ("label_first_named_y.csv", {}, "0.21 0.35", "-+-+-+", "x0 x1"),
        ("label_first_headerless_1_2.txt", {"label": 0, "positive": 1}, "70 171", "+--+-+", ""),
        ("labels_1_2.csv", {"positive": 2}, "0.5 1.5", "-+-+", "x1 x2"),
        ("r_write_table_subset.txt", {}, "0.1 0.7", "+-+-", "x1 x2"),
        ("counts_first_line.csv", {"start": 2, "label": -1, "positive": 0}, "2.3 1.1 0.7 0.4", "++----", ""),
        ("three_header_rows.tab", {"positive": "ash"}, "2.9 3.4", "++---", "width height"),
        ("comma_in_comment.arff", {"positive": 1}, "1 9", "+" * 15 + "-" * 15, "x y"),
        ("sparse.libsvm", {}, "0.42 0.9", "+-+-+", "x1 x2"),
        ("percentages.csv", {}, "5 0.8", "+-+-", "hours attendance"),
        ("en_dash.csv", {}, "-1 2", "+--+", "x y"),
        ("units_row.csv", {}, "170 60", "+-+", "t speed"),
        ("dots_as_thousands.csv", {"decimal": ","}, "1200 3400", "+-+", "x y"),
    ],
)
def test_course_and_library_files(name, options, first, labels, axes):
    if options:
        with pytest.raises(vc.AmbiguousError, match=f"{next(iter(options))}="):
            vc.read_points(TABLES / name)
    points = vc.read_points(TABLES / name, **options)
    assert (points[0], points.labels, points.axes) == (tuple(map(Decimal, first.split())), labels, tuple(axes.split()))


def test_a_comment_over_two_columns_is_no_header():
    points = vc.read_points(TABLES / "comment_over_two_columns.dat")
    assert (len(points), points.dimension, points.axes) == (3, 2, ())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("fractions.csv", "Line 2: “1/3”"),
        ("fraction_in_first_row.csv", "Line 1: “1/3”"),
        ("unclosed_quote.csv", "Line 4 .* quotation mark"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(name, words):
    with pytest.raises(vc.InputError, match=words):
        vc.read_points(TABLES / name)


def test_a_line_of_counts_is_no_member_of_a_population():
    with pytest.raises(vc.AmbiguousError, match="Line 1"):
        vc.read_population(TABLES / "counts_first_line.csv", 0, -1, positive=0)
    assert len(vc.read_population(TABLES / "counts_first_line.csv", 0, -1, positive=0, start=2)) == 6


@pytest.mark.parametrize(
    "content",
    [
        "# my training data\n0.5 -2 1 # first\n#1 1 1\n1.25 3 -1\n% more\n4 0.75 1\n",
        "x,y,label\n-,-,-\n0.5,-2,1\n1.25,3,-1\n4,0.75,1\n",
        "x,y,label,note\n0.5,-2,1,at 82 or 76 or 4800 or 340000 m\n1.25,3,-1\n4,0.75,1\n",
        "1 0.5 -2\n-1 1.25 3\n1 4 0.75\n",
        'x,y,label,note\n0.5,-2,1,"two\nlines"\n1.25,3,-1,\n4,0.75,1,ok\n\nSource: our own lab\n',
        "x,y,label\nseconds,knots,\n50%,-2,1\n125%,3,-1\n400%,0.75,1\n",
        "name,2023,2024,label\nA,0.5,-2,1\nB,1.25,3,-1\nC,4,0.75,1\n",
        "#,x,y,label\n1,0.5,-2,1\n2,1.25,3,-1\n3,4,0.75,1\n",
        "@relation r\n@attribute 'a b' numeric\n@attribute c real\n@attribute k {yes, no}\n@data\n"
        "{0 0.5, 1 -2}\n% a comment\n1.25, 3, 'no'\n4,0.75,yes\n",
        "# sparse\n1 2:-2 1:0.5\n0 1:1.25 2:3\n1 1:4 2:0.75\n",
    ],
)
def test_what_is_plainly_not_data(read, content):
    points = read(content)
    assert (points, points.labels) == (CLEAN, CLEAN.labels)


def test_what_a_sparse_row_leaves_out_is_zero(read):
    assert read("1 1:5\n-1 3:2\n1\n") == vc.Points([(5, 0, 0), (0, 0, 2), (0, 0, 0)])


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("x,y,label,colour\n1,2,1,red\n3,4,-1,red\n", "columns="),
        ("day,a,b\n2024-01-02,1,2\n2024-01-03,3,5\n2024-01-04,4,7\n", "columns="),
        ("a,b,label\n5 cm,1,1\n6 cm,2,-1\n7 cm,4,1\n", "columns="),
        ("my data\n1 5 1\n2 7 -1\n3 2 1\n", "header="),
        ("x,2023\n1,2\n3,4\n", "header="),
        ("1,NA\nabc,def\n5,6\n7,8\n", "start="),
        ("a\tb\n1.200\t900\n3.450\t80\n", "decimal="),
    ],
)
def test_what_is_not_plain_is_asked_about(read, content, option):
    with pytest.raises(vc.AmbiguousError, match=option):
        read(content)


def test_a_decimal_mark_that_first_shows_far_down_is_not_guessed(tmp_path):
    (tmp_path / "a.csv").write_text("size;kind\n" + "1;yes\n2;no\n" * 2000 + "1,500;no\n")
    assert vc.read_population(tmp_path / "a.csv", "size", "kind").values.tolist() == [1, 1.5, 2]


JUNK = ["", "NA", "abc", "1/3", "12%", "–4", "2024-01-02", "5 cm", "$5", '"open', "#REF!", "1 2", "x", "0"]


@settings(max_examples=600)
@given(st.integers(0, 5), st.integers(0, 2), st.sampled_from(JUNK), st.sampled_from(",;\t"), st.booleans())
def test_one_spoilt_cell_never_loses_a_row_or_a_column(row, column, junk, separator, named):
    rows = [[f"{3 * i + 2}.5", f"{7 - i * i}.25", "1" if i % 2 else "-1"] for i in range(6)]
    rows[row][column] = junk
    text = "".join(separator.join(cells) + "\n" for cells in [["a", "b", "label"]] * named + rows)
    with suppress(vc.InputError):
        points = point_table(text, Reading()).points
        assert (len(points), points.dimension + (points.labels is not None)) == (6, 3)


def test_the_account_names_all_that_was_not_used():
    read = point_table("Homework\nid,x0,x1,y\n7,1,2,1\n# dropped\n8,3,NA,1\n9,5,6,-1\n", Reading(skip_missing=True))
    assert read.account == "2 points; coordinates x0, x1; label y; columns not used: id; lines not used: 1, 4 and 5"


@pytest.mark.parametrize("names", [("#1", "#2", "#3"), ("#ff0000", "#topic", "plain"), ("% fat", "salt", "sugar")])
def test_a_name_may_start_like_a_comment(read, names):
    points = read("name,x,y,label\n{},0.5,-2,1\n{},1.25,3,-1\n{},4,0.75,1\n".format(*names))
    assert (points, points.labels) == (CLEAN, CLEAN.labels)


@pytest.mark.parametrize("comment", ["#x,y,label", "#made in 2024", "#9,9,1"])
def test_a_comment_needs_no_space(read, comment):
    points = read(f"{comment}\n0.5,-2,1\n{comment}\n1.25,3,-1\n4,0.75,1\n")
    assert (points, points.labels) == (CLEAN, CLEAN.labels)


@pytest.mark.parametrize("content", ["country,2019,2020\nUS,1.5,2.5\nUK,3,4\nDE,5,1\n", "0,1,2\n1.5,2.5,1\n3.1,4,-1\n"])
def test_names_that_are_numbers_are_asked_about(read, content):
    with pytest.raises(vc.AmbiguousError, match="header="):
        read(content)
    assert len(read(content, header=1)) == content.count("\n") - 1


def test_the_words_of_a_comment_name_no_label(read):
    assert read("# class A\n1 2\n-1 4\n1 6\n").dimension == 2
