"""A finite hypothesis set, written out as a table of hypotheses by points."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vcexplorer.core.exact.bit_masks import pack
from vcexplorer.core.geometry.labels import label_of
from vcexplorer.core.geometry.points import Points
from vcexplorer.core.geometry.regions import HalfPlanes, Region
from vcexplorer.core.hypotheses.builtin.line import wall
from vcexplorer.core.hypotheses.contract import HypothesisSet
from vcexplorer.core.hypotheses.dichotomies import Batches
from vcexplorer.core.hypotheses.handles import Handles
from vcexplorer.core.hypotheses.manipulators import Knob, Manipulator
from vcexplorer.core.hypotheses.proofs import halos, minimal
from vcexplorer.core.hypotheses.verdicts import Hypothesis, Proof
from vcexplorer.core.hypotheses.words import About, Typed, Words
from vcexplorer.core.tasks import finish
from vcexplorer.core.theory.growth import Tabulated
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError, TooLargeError
from vcexplorer.text.messages import Message, Phrase, listed
from vcexplorer.text.symbols import TeX, marks, point_name, point_names, subscript

MAX_COLUMNS = 14
MAX_ROWS = 4096
_SUBSETS_SHOWN = 6
_NAME_COLUMNS = {"", "#", "id", "index", "no", "row", "name", "h", "hypothesis"}


def _cells(line: str) -> list[str]:
    name, colon, line = line.rpartition(":")
    parts = re.split(r"[,;\t|，]", line.lstrip() if colon else line) if re.search(r"[,;\t|，]", line) else line.split()
    cells = [part.strip().strip('"') for part in ([name] if colon else []) + parts]
    while cells and not cells[-1]:
        cells.pop()
    # "+--+" and "0110" are rows too, and one may follow a name.
    if len(cells) in (1, 2) and len(cells[-1]) > 1 and not label_of(cells[-1]) and all(map(label_of, cells[-1])):
        return [*cells[:-1], *cells[-1]]
    return list(cells[0]) if len(cells) == 1 and re.fullmatch(r"[01]+", cells[0]) else cells


def _is_heading(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    counts = len(filled) > 1 + bool(cells[0]) and any(
        filled == list(map(str, range(i, i + len(filled)))) for i in (0, 1)
    )
    mistyped = (
        len(cells) <= 2 and 2 * len(re.findall(r"[-+○×01]", cells[-1])) > len(cells[-1]) > 1 and not label_of(cells[-1])
    )
    if mistyped:
        return False
    return counts or not cells[0] or 2 * sum(label_of(cell) is not None for cell in filled) < len(filled)


@lru_cache(maxsize=8)
def parse_rows(text: str) -> tuple[str, ...]:
    """A row of labels per line, under any title and header, and after a name if the rows have names."""
    if len(text) > 100 * MAX_ROWS:
        raise TooLargeError(Message("A table has at most {limit:,} hypotheses.").format(limit=MAX_ROWS))
    lines = [(number, cells) for number, line in enumerate(text.splitlines(), 1) if (cells := _cells(line))]
    start = next((i for i, (_number, cells) in enumerate(lines) if not _is_heading(cells)), len(lines))
    body = lines[start:]
    if not body:
        raise InputError(Message("Write one hypothesis a line, with a label for each point, such as + - - +."))
    firsts = [cells[0] for _number, cells in body]
    numbered = any(firsts == list(map(str, range(i, i + len(body)))) for i in (0, 1)) and not all(map(label_of, firsts))
    named = (
        numbered or not any(map(label_of, firsts)) or (start > 0 and lines[start - 1][1][0].casefold() in _NAME_COLUMNS)
    )
    rows: list[str] = []
    for number, cells in body:
        for cell in cells[named:]:
            if not label_of(cell):
                raise InputError(Message("Line {line}: {text} is not a label.").format(line=number, text=quoted(cell)))
        rows.append("".join(label_of(cell) or "" for cell in cells[named:]))
        if len(rows[-1]) != len(rows[0]) or not rows[0]:
            message = Message("Line {line} has {found} labels, but the first hypothesis has {width}.")
            raise InputError(message.format(line=number, found=len(rows[-1]), width=len(rows[0])))
    if len(rows) > MAX_ROWS or len(rows[0]) > MAX_COLUMNS:
        message = Message("A table has at most {rows:,} hypotheses and {columns} points.")
        raise TooLargeError(message.format(rows=MAX_ROWS, columns=MAX_COLUMNS))
    return tuple(rows)


class _Counts:
    """The number of dichotomies of every subset of the columns, indexed by its bits."""

    def __init__(self, text: str) -> None:
        self.circles = np.array([list(row) for row in parse_rows(text)]) == "+"
        width = self.width = self.circles.shape[1]
        present = np.zeros(1 << width, np.uint16)
        present[self.circles @ (1 << np.arange(width - 1, -1, -1))] = 1
        # Give each column a third value, "ignored"; then count over the two real ones.
        for column in range(width - 1, -1, -1):
            halves = present.reshape(1 << column, 2, -1)
            present = np.concatenate([halves, halves[:, :1] | halves[:, 1:]], axis=1)
        for column in range(width):
            thirds = present.reshape(1 << column, 3, -1)
            present = np.stack([thirds[:, 2], thirds[:, 0] + thirds[:, 1]], axis=1)
        self.counts: NDArray[np.uint16] = present.reshape(-1)
        self.sizes = np.bitwise_count(np.arange(1 << width))
        self.growth = [int(self.counts[self.sizes == size].max()) for size in range(width + 1)]
        self.dimension = max(size for size, count in enumerate(self.growth) if count == 1 << size)

    def best(self, size: int) -> list[tuple[int, ...]]:
        subsets = np.flatnonzero((self.sizes == size) & (self.counts == self.growth[size]))[::-1].tolist()
        return [tuple(c + 1 for c in range(self.width) if bits >> (self.width - 1 - c) & 1) for bits in subsets]


_counts = lru_cache(maxsize=4)(_Counts)


@dataclass(frozen=True)
class TableRow(Hypothesis):
    index: int
    row: str

    def labels(self, points: Points) -> str:
        return "".join(self.row[int(point[0]) - 1] for point in points)

    def regions(self, points: Points) -> tuple[Region, ...]:
        ends = ([Fraction(2 * end + 1, 2) for end in run.span()] for run in re.finditer(r"\++", self.row))
        return tuple(HalfPlanes((wall(points, 0, low, 1), wall(points, 0, high, -1))) for low, high in ends)

    def parameters(self) -> str | Phrase:
        return f"h{subscript(self.index + 1)}:  {marks(self.row)}"


@dataclass(frozen=True)
class HypothesisTable(HypothesisSet):
    """Each row is a hypothesis, and column c is the point x = c. Reading the rows off lists them all."""

    rows: str | Iterable[object] = "+ - - -\n- + - -\n- - + -\n+ + - -\n- + + +\n- - - -"
    id = "table"
    coordinates = 1

    def __post_init__(self) -> None:
        rows = self.rows if isinstance(self.rows, Iterable) else str(self.rows)
        if not isinstance(rows, str):
            rows = "\n".join(
                " ".join(map(str, row)) if isinstance(row, Iterable) and not isinstance(row, str) else str(row)
                for row in rows
            )
        object.__setattr__(self, "rows", rows)
        parse_rows(rows)

    @property
    def table(self) -> tuple[str, ...]:
        return parse_rows(str(self.rows))

    @property
    def _counts(self) -> _Counts:
        return _counts(str(self.rows))

    @property
    def vc_dimension(self) -> int:
        return self._counts.dimension

    @property
    def formula(self) -> Tabulated:
        return Tabulated(tuple(self._counts.growth))

    def largest_shattered(self) -> list[tuple[int, ...]]:
        """Every shattered set of d_VC columns, numbered from 1."""
        return self._counts.best(self.vc_dimension)

    def example(self) -> Points:
        return Points(self.largest_shattered()[0], ("+-" * MAX_COLUMNS)[: self.vc_dimension])

    def spread_out(self, size: int) -> Points:
        columns = self._counts.best(min(size, self._counts.width))[0]
        return Points(columns[index % len(columns)] for index in range(size))

    @property
    def domain(self) -> Points:
        return Points(range(1, self._counts.width + 1), self.table[0])

    def check(self, points: Points) -> None:
        for index, (x, *_others) in enumerate(points):
            if x != int(x) or not 1 <= x <= self._counts.width:
                message = Message("{point} is not a column of the table: x is a whole number from 1 to {columns}.")
                raise InputError(message.format(point=point_name(index), columns=self._counts.width))

    def _tie(self, points: Points, labels: str) -> None:
        """A tie may not be minimal here: one label alone can be missing from a column."""

    def _columns(self, points: Points) -> NDArray[np.bool_]:
        return np.take(self._counts.circles, np.array([int(point[0]) - 1 for point in points], np.intp), axis=1)

    def _batches(self, points: Points) -> Batches:
        return [(pack(self._columns(points)), 1.0)]

    def _decide(self, points: Points, labels: str) -> Hypothesis | Proof:
        agrees = self._columns(points) == np.array([label == "+" for label in labels], np.bool_)
        for index in np.flatnonzero(agrees.all(axis=1)).tolist():
            return TableRow(index, self.table[index])
        culprits = finish(minimal(range(len(points)), lambda some: bool(agrees[:, list(some)].all(axis=1).any())))
        sentence = Message("No row of the table reads {pattern} at {points}.")
        sentence = sentence.format(pattern=marks(labels[i] for i in culprits), points=point_names(culprits))
        return Proof(tuple(culprits), sentence, halos(points, labels, culprits))


class TableWords(Words[HypothesisTable], of=HypothesisTable):
    @property
    def about(self) -> About:
        argument = Message(
            "Every subset of the columns was counted, and none of size {n} shows all {patterns} patterns."
        )
        if self.hypotheses.vc_dimension == len(self.hypotheses.domain):
            argument = Message(
                "There are only {columns} points, and a point that is used twice has the same label twice."
            )
        return About(
            Message("Your own table"),
            TeX(r"H = \{h_1, \ldots, h_M\}"),
            Message("This row does it"),
            Message("No row does this"),
            argument.format(
                columns=len(self.hypotheses.domain),
                n=self.hypotheses.vc_dimension + 1,
                patterns=2 << self.hypotheses.vc_dimension,
            ),
        )

    @property
    def typed(self) -> Typed:
        advice = Message("One hypothesis a line, one point a column. Labels are + and -, o and x, or 1 and -1 or 0.")
        return Typed("rows", Message("Table of hypotheses"), advice, long=True)

    @property
    def summary(self) -> Phrase:
        table = self.hypotheses
        subsets = ["{" + ", ".join(map(str, subset)) + "}" for subset in table.largest_shattered()]
        shown: object = " ".join(subsets[:_SUBSETS_SHOWN])
        if len(subsets) > _SUBSETS_SHOWN:
            shown = listed([shown, Message("{n} more").format(n=len(subsets) - _SUBSETS_SHOWN)])
        sentence = Message("M = {m}, d_VC = {d}. Largest shattered columns: {subsets}. m_H(N) from N = 1: {growth}.")
        growth = ", ".join(map(str, table.formula.values[1:]))
        return sentence.format(m=len(set(table.table)), d=table.vc_dimension, subsets=shown, growth=growth)


class TableHandles(Handles[HypothesisTable], of=HypothesisTable):
    lattice = Fraction(1)

    def manipulator(self, points: Points) -> Manipulator:
        rows = self.hypotheses.table

        def build(number: Fraction) -> TableRow:
            index = min(max(int(number), 1), len(rows)) - 1
            return TableRow(index, rows[index])

        return Manipulator([1], build, knobs={0: Knob(Message("row"), 1, max(2, len(rows)), whole=True)})
