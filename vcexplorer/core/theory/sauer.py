"""Rows of ○ and × in which no k columns are shattered: what B(N, k) counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from vcexplorer.core.geometry.labels import labeling_at
from vcexplorer.core.tasks import Task
from vcexplorer.core.theory.growth import sauer

MAX_COLUMNS = 6
Columns = tuple[int, ...]

# The eleven rows of B(4, 3) as the lecture has them.
LECTURE_ROWS = ("++++", "-+++", "+-++", "++-+", "+++-", "--+-", "-+-+", "-++-", "+-+-", "++--", "+--+")


def every_row(n: int) -> list[str]:
    """All 2ⁿ labelings of n points, in order."""
    return [labeling_at(number, n) for number in range(1 << n)]


def pattern(row: str, columns: Columns) -> str:
    """The labels that a row has in these columns."""
    return "".join([row[column] for column in columns])


@dataclass(frozen=True)
class Fault:
    """Shattered columns, and one row for each of their patterns."""

    columns: Columns
    rows: tuple[str, ...]


def shattered(rows: Sequence[str], n: int, k: int) -> Fault | None:
    """The first k of the n columns that the rows shatter, with rows that show it, or None if there are none."""
    for columns in combinations(range(n), k):
        showing = {pattern(row, columns): row for row in reversed(rows)}
        if len(showing) == 1 << k:
            return Fault(columns, tuple(showing.values()))
    return None


def faults(rows: Sequence[str], n: int, k: int) -> dict[str, Fault | None]:
    """For each row that is not yet among legal `rows`, what adding it would shatter."""
    found: dict[str, Fault | None] = {row: None for row in every_row(n) if row not in rows}
    for columns in combinations(range(n), k):
        showing = {pattern(row, columns): row for row in reversed(rows)}
        for row in found if len(showing) == (1 << k) - 1 else ():
            if found[row] is None and pattern(row, columns) not in showing:
                found[row] = Fault(columns, (*showing.values(), row))
    return found


def legal_part(rows: Sequence[str], n: int, k: int) -> tuple[str, ...]:
    """The rows in order, less each that would shatter k columns."""
    kept: list[str] = []
    for row in dict.fromkeys(rows):
        if not shattered([*kept, row], n, k):
            kept.append(row)
    return tuple(kept)


def few_crosses(n: int, k: int) -> list[str]:
    """B(n, k) rows: with fewer than k crosses in a row, no k columns are ever all ×."""
    return sorted((row for row in every_row(n) if row.count("-") < k), key=lambda row: row.count("-"))


@cache
def _bans(n: int, k: int) -> dict[Columns, dict[str, list[tuple[Columns, int]]]]:
    """For k columns and a pattern: in each larger set of columns, the patterns that show it, as bits."""
    larger = [whole for size in range(k + 1, n + 1) for whole in combinations(range(n), size)] or [tuple(range(n))]
    bans: dict[Columns, dict[str, list[tuple[Columns, int]]]] = {}
    for columns, whole in product(combinations(range(n), k), larger):
        if set(columns) <= set(whole):
            inner = tuple(map(whole.index, columns))
            bits = dict.fromkeys(every_row(k), 0)
            for number, row in enumerate(every_row(len(whole))):
                bits[pattern(row, inner)] |= 1 << number
            for key, mask in bits.items():
                bans.setdefault(columns, {}).setdefault(key, []).append((whole, mask))
    return bans


def completion(rows: Sequence[str], n: int, k: int) -> Task[list[str] | None]:
    """B(n, k) legal rows that include these, or None if there are none.

    A family of that size misses exactly one pattern on every k columns, holds every row that avoids
    those, and is as large as can be on every subset of the columns too. So choose the missing
    patterns, and turn back as soon as some subset is left with too few.
    """
    bans = _bans(n, k)
    everything = tuple(range(n))
    spare = {size: (1 << size) - sauer(size, k - 1) for size in range(n + 1)}
    unused = {
        columns: sorted(set(bans[columns]) - {pattern(row, columns) for row in rows}, reverse=True) for columns in bans
    }

    def allowed(columns: Columns, keys: list[str], lost: dict[Columns, int]) -> Iterator[str]:
        for key in keys:
            if all((lost.get(whole, 0) | mask).bit_count() <= spare[len(whole)] for whole, mask in bans[columns][key]):
                yield key

    def extend(choices: dict[Columns, list[str]], lost: dict[Columns, int]) -> Task[int | None]:
        yield 0.0
        choices = {columns: list(allowed(columns, keys, lost)) for columns, keys in choices.items()}
        if not choices:
            return lost.get(everything, 0)
        columns = min(choices, key=lambda columns: len(choices[columns]))
        for key in choices.pop(columns):
            more = {whole: lost.get(whole, 0) | mask for whole, mask in bans[columns][key]}
            if (found := (yield from extend(choices, lost | more))) is not None:
                return found
        return None

    banned = yield from extend(unused, {})
    return None if banned is None else [row for number, row in enumerate(every_row(n)) if not banned >> number & 1]


def best_completion(rows: Sequence[str], n: int, k: int) -> Task[list[str]]:
    """B(n, k) legal rows that keep each of these if that can be done along with the earlier ones."""
    kept: list[str] = []
    full = (yield from completion(rows, n, k)) or few_crosses(n, k)
    for row in rows:
        other = full if row in full else (yield from completion([*kept, row], n, k))
        if other:
            kept = [*kept, row]
            full = other
    return kept + [row for row in full if row not in kept]


@dataclass(frozen=True)
class Split:
    """Rows by their last column: twins differ only there. `twins` holds what each pair shares."""

    twins: tuple[str, ...]
    singles: tuple[str, ...]

    @staticmethod
    def of(rows: Sequence[str]) -> "Split":
        starts = [row[:-1] for row in rows]
        twins = tuple(start for start in dict.fromkeys(starts) if starts.count(start) == 2)
        return Split(twins, tuple(row for row in rows if row[:-1] not in twins))

    def nearly_shattered(self, n: int, k: int) -> tuple[Columns, list[str]] | None:
        """The k − 1 earlier columns on which the twins show the most, and the patterns that they lack."""
        lacking = [
            (columns, [key for key in every_row(k - 1) if key not in {pattern(twin, columns) for twin in self.twins}])
            for columns in combinations(range(n - 1), k - 1)
        ]
        return min(lacking, key=lambda pair: len(pair[1]), default=None)
