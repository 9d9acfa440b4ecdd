"""B(N, k), the search for good placements, and the test of typed values."""

import random
from itertools import combinations

import pytest

import vcexplorer as vc
from vcexplorer.core.hypotheses.registry import SETS
from vcexplorer.core.hypotheses.search import Search
from vcexplorer.core.tasks import finish
from vcexplorer.core.theory import sauer
from vcexplorer.core.theory.growth_check import examine, parse_values


def is_legal(rows, n, k):
    return all(len({tuple(row[c] for c in columns) for row in rows}) < 2**k for columns in combinations(range(n), k))


def every_legal_family(n, k):
    """By exhaustive search: a family is legal only if it is without its last row."""
    rows = sauer.every_row(n)

    def grow(family, start):
        yield family
        for index in range(start, len(rows)):
            if is_legal([*family, rows[index]], n, k):
                yield from grow([*family, rows[index]], index + 1)

    return [frozenset(family) for family in grow([], 0)]


@pytest.mark.parametrize(("n", "k"), [(n, k) for n in range(1, 5) for k in range(1, n + 2)])
def test_the_recurrence_against_exhaustive_search(n, k):
    most = max(map(len, every_legal_family(n, k)))
    assert vc.bounding_function(n, k) == most == len(sauer.few_crosses(n, k))
    assert is_legal(sauer.few_crosses(n, k), n, k)
    if n > 1 and k > 1:
        assert most == vc.bounding_function(n - 1, k) + vc.bounding_function(n - 1, k - 1)


def test_stuck_families_and_completions_against_exhaustive_search():
    legal = every_legal_family(4, 3)
    stuck = [rows for rows in legal if len(rows) == 10 and all(sauer.faults(sorted(rows), 4, 3).values())]
    assert len(stuck) == 112
    largest = [rows for rows in legal if len(rows) == 11]
    for rows in stuck[:20] + random.Random(1).sample(legal, 300):
        full = finish(sauer.completion(sorted(rows), 4, 3))
        assert (full is not None) == any(rows <= each for each in largest)
        assert full is None or (frozenset(full) in largest and rows <= set(full))


@pytest.mark.parametrize("k", range(1, 8))
def test_solving_from_any_rows_reaches_the_most(k):
    rows = sauer.every_row(6)
    random.Random(k).shuffle(rows)
    start = sauer.legal_part(rows, 6, k)
    full = finish(sauer.best_completion(start, 6, k))
    assert len(set(full)) == vc.bounding_function(6, k) and is_legal(full, 6, k) and full[0] == start[0]


def test_a_fault_shows_every_pattern():
    for row, fault in sauer.faults(["+++", "++-", "+-+"], 3, 2).items():
        assert (fault is None) == is_legal(["+++", "++-", "+-+", row], 3, 2)
        assert fault is None or (row in fault.rows and len({sauer.pattern(r, fault.columns) for r in fault.rows}) == 4)


def test_the_lecture_rows():
    split = sauer.Split.of(sauer.LECTURE_ROWS)
    assert is_legal(sauer.LECTURE_ROWS, 4, 3) and (len(split.twins), len(split.singles)) == (4, 3)


def searched(hypotheses, size, seed=1):
    search = Search(hypotheses, size, seed)
    finish(search.run())
    assert len(hypotheses.dichotomies(search.best)) == search.count
    return search.count


@pytest.mark.parametrize(("size", "count"), [(5, 28), (6, 49)])
def test_the_search_finds_the_known_best_for_rectangles(size, count):
    assert searched(vc.hypothesis_set("rectangles"), size) == count


@pytest.mark.parametrize("name", SETS)
def test_a_placement_reaches_each_proved_maximum(name):
    hypotheses = vc.hypothesis_set(name)
    for size in (1, 2, 3, 4, 7, 12):
        if hypotheses.growth(size) is not None:
            assert searched(hypotheses, size) == hypotheses.growth(size)


@pytest.mark.parametrize(
    ("text", "culprit", "words"),
    [
        ("2, 4, 8, 14, 22, …", None, "break point is 4"),
        ("2 4 8", None, "no break point"),
        ("2, 4, 7, 11, 17", 5, "B(5, 3) = 16"),
        ("2, 3, 2", 3, "less than"),
        ("3", 1, "twice"),
        ("1, 2", 2, "B(2, 1) = 1"),
    ],
)
def test_could_this_be_a_growth_function(text, culprit, words):
    finding = examine(parse_values(text))
    assert finding.culprit == culprit and words in str(finding.sentence)
