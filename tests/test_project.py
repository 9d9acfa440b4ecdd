"""Things that must be kept in step with the source."""

import ast
import json
import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "vcexplorer").rglob("*.py"))


def test_every_formula_is_typeset():
    typeset = runpy.run_path(str(ROOT / "packaging/typeset.py"))
    assert list(json.loads(typeset["OUTPUT"].read_text("utf-8"))) == typeset["formulas"](), "run packaging/typeset.py"


def unmarked_sentences(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext", "TeX"):
        return
    if (
        isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and re.search(r"[A-Za-z]{2} [a-z]{2,}\b", node.value)
    ):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from unmarked_sentences(child)


def test_every_sentence_is_marked_for_translation():
    found = [text for path in SOURCES for text in unmarked_sentences(ast.parse(path.read_text("utf-8")))]
    assert [text for text in found if not text.startswith("<")] == []


@pytest.mark.parametrize("page", ["docs/api.md"])
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    import doctest

    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert results.attempted and not results.failed
