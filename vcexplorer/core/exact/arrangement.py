"""The cells of a central hyperplane arrangement: every sign pattern of w·φ over the rows φ.

Why the list is complete. Take a cell, its bounding row of lowest index, then the lowest row that
bounds that facet, and so on down to a ray. The indexes rise, because each ridge lies on just two
facets. So each cell touches the ray on which some rising, independent tuple of rows vanishes, and
is reached from it by lifting those rows off zero one after another, last row first.

Elimination along the tuple gives the functionals that do the lifting. Each decides only the rows
on which all later ones vanish, which settles collinear and coincident points with no special case.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from vcexplorer.core.exact.bit_masks import Masks, pack, words
from vcexplorer.core.exact.predicates import Integers, filtered_signs, largest, with_exact_dtype

_BATCH_COST = 500_000  # About two milliseconds.
_MOST_TUPLES = 210_000
_MOST_PATTERNS = 6_500_000


@dataclass(frozen=True)
class _Tuples:
    """Rising tuples of rows, all of one length, one per first index of every field."""

    chosen: NDArray[np.intp]
    basis: Integers  # The functionals that vanish on the chosen rows.
    divisor: Integers  # Bareiss's: the last pivot divides all that the next step makes.
    patterns: Masks  # Every sign pattern on the span of the chosen rows.


def independent_columns(rows: Sequence[Sequence[int]]) -> list[int]:
    """Columns that span all the columns."""
    pivots: dict[int, list[int]] = {}
    for given in rows:
        row = list(given)
        for column, pivot in pivots.items():
            row = [a * pivot[column] - b * row[column] for a, b in zip(row, pivot, strict=True)]
            shared = math.gcd(*row) or 1
            row = [a // shared for a in row]
        if any(row):
            pivots[next(column for column, a in enumerate(row) if a)] = row
        if len(pivots) == len(row):
            break
    return sorted(pivots)


@cache
def most_rows(rank: int, ceiling: int) -> int:
    """The most rows, up to `ceiling`, that are listed within seconds and a few hundred megabytes."""
    patterns_per_tuple = 1 << (rank - 1)
    tuples = min(_MOST_TUPLES, _MOST_PATTERNS // patterns_per_tuple)
    return max(size for size in range(ceiling + 1) if math.comb(size, rank - 1) <= tuples)


def cells(rows: Sequence[Sequence[int]]) -> Iterator[tuple[Masks, float]]:
    """Batches that hold, of each two opposite cells, at least one. No row may be zero."""
    matrix = np.array(rows, dtype=object)[:, independent_columns(rows)]
    matrix = with_exact_dtype(matrix, largest(matrix))
    size, rank = matrix.shape
    start = _Tuples(
        np.empty((1, 0), np.intp),
        np.eye(rank, dtype=np.int64)[None],
        np.ones(1, np.int64),
        np.zeros((1, 1, words(size)), np.uint64),
    )
    return _descend(start, matrix)


def _labelings(tuples: _Tuples, matrix: Integers) -> Masks:
    """For tuples that leave one ray: its own signs, with every pattern on the rows that vanish on it."""
    ray = tuples.basis[:, 0]
    positive, negative = filtered_signs(ray, matrix, tuples.chosen)
    masks = pack(positive)[:, None] | tuples.patterns & ~pack(negative)[:, None]
    return masks.reshape(-1, words(len(matrix)))


def _progress(tuples: _Tuples, size: int) -> float:
    """The fraction of all tuples that start with an earlier row than the last of these."""
    depth = tuples.chosen.shape[1]
    if depth == 0:
        return 1.0
    first_row = int(tuples.chosen[-1, 0])
    return 1 - math.comb(size - first_row, depth) / math.comb(size, depth)


def _cost_of_extending(matrix: Integers, depth: int) -> int:
    """For one tuple, in the units of `_BATCH_COST`. The factors are measured."""
    size, rank = matrix.shape
    bits = largest(matrix).bit_length() * (depth + 1)
    floats_suffice = bits < 50
    signs = size * (1 if floats_suffice else 3)
    products_fit_int64 = bits < 30
    per_entry = 4 if products_fit_int64 else 40 + bits // 4
    elimination = per_entry * rank * (rank - depth)
    per_pattern = 4 if words(size) == 1 else 60
    return int(signs + elimination + (2 << depth) * per_pattern)


def _descend(tuples: _Tuples, matrix: Integers) -> Iterator[tuple[Masks, float]]:
    size, rank = matrix.shape
    depth = tuples.chosen.shape[1]
    if depth == rank - 1:
        yield _labelings(tuples, matrix), _progress(tuples, size)
        return
    # The next row comes after the last one chosen, and leaves room for those still to come.
    last_rows = tuples.chosen[:, -1:] if depth else np.full((1, 1), -1)
    still_to_come = rank - 2 - depth
    parents, rows = np.nonzero(np.arange(size - still_to_come) > last_rows)
    step = max(1, _BATCH_COST // _cost_of_extending(matrix, depth))
    for start in range(0, len(rows), step):
        batch = slice(start, start + step)
        longer = _extend(tuples, parents[batch], rows[batch], matrix)
        if len(longer.chosen):
            yield from _descend(longer, matrix)


def _extend(tuples: _Tuples, parents: NDArray[np.intp], rows: NDArray[np.intp], matrix: Integers) -> _Tuples:
    """Add a row to each parent tuple, dropping those that become dependent."""
    basis = tuples.basis[parents]
    added = matrix[rows]
    reach = largest(basis)
    bound = reach * largest(added) * matrix.shape[1]
    values = (with_exact_dtype(basis, bound) @ with_exact_dtype(added, bound)[:, :, None])[:, :, 0]
    nonzero = values != 0
    keep = np.flatnonzero(nonzero.any(axis=1))
    parents = parents[keep]
    rows = rows[keep]
    lead = nonzero[keep].argmax(axis=1)

    others = np.arange(basis.shape[1] - 1)
    others = others + (others >= lead[:, None])
    lifter = basis[keep, lead]
    pivot = values[keep, lead]
    bound = max(2 * reach * largest(values), largest(tuples.divisor))
    reduced = with_exact_dtype(basis[keep[:, None], others], bound) * with_exact_dtype(pivot, bound)[:, None, None]
    reduced -= (
        with_exact_dtype(values[keep[:, None], others], bound)[:, :, None] * with_exact_dtype(lifter, bound)[:, None]
    )
    reduced //= with_exact_dtype(tuples.divisor[parents], bound)[:, None, None]

    chosen = tuples.chosen[parents]
    above, below = (pack(side)[:, None] for side in filtered_signs(lifter, matrix, chosen))
    earlier = tuples.patterns[parents] & ~(above | below)
    patterns = np.concatenate([earlier | above, earlier | below], axis=1)
    return _Tuples(np.column_stack([chosen, rows]), reduced, pivot, patterns)
