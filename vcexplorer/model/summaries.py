"""Last rows that sum up a table, and must not count as examples."""

import re
import statistics
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import takewhile

from vcexplorer.core.errors import InputError
from vcexplorer.i18n import _

Row = tuple[int, list[str]]  # Its line, and its cells.
Reader = Callable[[str], Decimal | None]
Statistic = Callable[[list[Decimal]], Decimal]

_TOTAL = re.compile(r"(grand\s+)?totals?|[合總总][計计]", re.IGNORECASE)
_STATISTICS: dict[str, Statistic] = {
    **dict.fromkeys(
        ["total", "sum", "合計", "合计", "總計", "总计", "總和", "总和"], lambda values: sum(values, Decimal())
    ),
    **dict.fromkeys(
        ["average", "avg", "mean", "平均", "平均值", "平均數", "平均数"],
        lambda values: sum(values, Decimal()) / len(values),
    ),
    "median": statistics.median,
    "min": min,
    "max": max,
}
_LAST = 8


def _statistic(row: list[str]) -> Statistic | None:
    return next(filter(None, (_STATISTICS.get(cell.casefold().rstrip(":：")) for cell in row)), None)


def _sums_up(row: list[str], above: Callable[[], Iterable[list[str]]], value_of: Reader) -> bool:
    """Whether each of its numbers is the statistic that it names, to the digits shown. Max may be a name."""
    statistic, agreed = _statistic(row), []
    for column, shown in enumerate(map(value_of, row)):
        if statistic and shown is not None:
            values = [value for each in above() if (value := value_of(each[column])) is not None]
            half_digit = Decimal(5).scaleb(int(shown.as_tuple().exponent) - 1)
            agreed.append(len(values) > 1 and abs(statistic(values) - shown) <= half_digit + abs(shown) / 10**12)
    return bool(agreed) and all(agreed)


def without_summary(rows: Callable[[], Iterable[Row]], value_of: Reader) -> Iterator[Row]:
    """The rows, and then an `InputError` if they end in a summary. A word that earlier rows have too is a class."""
    last, first_total = deque[Row](maxlen=_LAST), None
    for line, row in rows():
        if first_total is None and _TOTAL.fullmatch(row[0]):
            first_total = line
        last.append((line, row))
        yield line, row
    refused = [first_total] if last and first_total == last[-1][0] else []
    if not refused and (named := [(line, row) for line, row in last if _statistic(row)]):

        def above() -> Iterator[list[str]]:
            return (row for _line, row in takewhile(lambda each: each[0] < named[0][0], rows()))

        if not any(map(_statistic, above())):
            refused = [line for line, row in named if _sums_up(row, above, value_of)]
    if refused:
        message = _(
            "Line {line} looks like a total of the rows above it. Remove it, or if it is an example, move it up."
        )
        raise InputError(message.format(line=refused[0]))
