"""Whatever a file holds, only our own errors come out."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from places import DATA

import vcexplorer as vc
from vcexplorer.io import documents
from vcexplorer.io.tables.columns import Reading
from vcexplorer.io.tables.points import point_table
from vcexplorer.model.progress import outcome_of, solved
from vcexplorer.model.scene import Document

FIXTURE = DATA / "format1.vcexp"


def paths(value, start=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [start, *(path for key, each in items for path in paths(each, (*start, key)))]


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
        document = documents.load(file)
        assert isinstance(document, Document)
        for scene in document.scenes:
            assert scene.challenge is None or isinstance(outcome_of(scene).reason, str)
            solved(scene)


PIECES = [*'0123456789,,;;\t  \n\n\n.-+e"#xo|', "NA", "y", "label", "\r", "−", "○", "1e999999999", "\0"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=40))
def test_a_damaged_table_gives_only_our_errors(source):
    with suppress(vc.InputError):
        assert len(point_table(source, Reading()).points) <= 30
