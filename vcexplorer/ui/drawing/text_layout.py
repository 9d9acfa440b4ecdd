"""Text with the textbook's subscripts: d_VC, m_H, E_in and E_out."""

import html
import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from vcexplorer.text.i18n import chosen
from vcexplorer.ui.drawing.theme import style

_SUBSCRIPT = re.compile(r"(?<=(?<![A-Za-z_])[dmEhLτ])_(VC|H|in|out|train|all|S|D)(?![A-Za-z_])")
_SMALL = 0.72
# A word and its space, or one Chinese character, with any punctuation that may not start a line.
WORD = r"\n|(?:\([^()$\n]{1,9}\)|[^\s$\u2e80-\uffef])+[ ，。；：、？！）]*|（?.[ ，。；：、？！）]*"


def rich(text: str) -> str:
    """For a QLabel. Anything else in the text, markup included, stays text."""
    return "<span>" + _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(text)).replace("\n", "<br>") + "</span>"


Run = tuple[str, QFont, float, float]  # Its text, font, advance and drop.


def _runs(text: str, size: float, bold: bool) -> tuple[Run, ...]:
    return _measured(text, size, bold, style.scale, chosen.language)


@lru_cache(maxsize=1024)
def _measured(text: str, size: float, bold: bool, scale: float, *_also_decided_by: object) -> tuple[Run, ...]:
    runs = []
    for index, run in enumerate(_SUBSCRIPT.split(text)):
        font = style.font(size * _SMALL if index % 2 else size, bold)
        runs.append((run, font, QFontMetricsF(font).horizontalAdvance(run), index % 2 * 0.22 * size * scale))
    return tuple(runs)


def width(text: str, size: float, bold: bool = False) -> float:
    return _width(text, style.size(size), bold)


def _width(text: str, size: float, bold: bool) -> float:
    return sum(advance for _run, _font, advance, _drop in _runs(text, size, bold))


def _filled(line: str, size: float, room: float, bold: bool) -> list[str]:
    lines = [""]
    for word in re.findall(WORD, line):
        if lines[-1] and width((lines[-1] + word).rstrip(), size, bold) > room:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def wrap(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """As lines of about one length, and of at most `room` pixels unless one word is longer."""
    lines = []
    for line in text.split("\n"):
        if (whole := width(line, size, bold)) <= room:
            lines.append(line)
            continue
        full = _filled(line, size, room, bold)
        even = _filled(line, size, min(room, whole / len(full) + 1.5 * leading(size)), bold)
        lines += even if len(even) == len(full) else full
    return lines


def leading(size: float) -> float:
    """From one line to the next, in pixels."""
    return 1.25 * style.size(size) * style.scale


def write(
    painter: QPainter,
    x: float,
    y: float,
    text: str,
    size: float = 13,
    role: str = "ink",
    *,
    bold: bool = False,
    align: float = 0.0,
    room: float | None = None,
) -> None:
    """One line, centred on y. `align` 0 starts at x and 1 ends there. It shrinks to fit `room` pixels."""
    size = style.size(size)
    while room is not None and size > 6 and (needed := _width(text, size, bold)) > max(room, 0):
        size *= max(0.5, min(0.97, room / needed))
    runs = _runs(text, size, bold)
    x -= align * sum(run[2] for run in runs)
    painter.setPen(style.color(role))
    for run, font, advance, drop in runs:
        painter.setFont(font)
        painter.drawText(QPointF(x, y + 0.36 * size * style.scale + drop), run)
        x += advance


def write_centred(painter: QPainter, box: QRectF, text: str, size: float, role: str = "ink") -> None:
    lines = wrap(text, size, box.width())
    for index, line in enumerate(lines):
        y = box.center().y() + (index - (len(lines) - 1) / 2) * leading(size)
        write(painter, box.center().x(), y, line, size, role, align=0.5, room=box.width())


def height(text: str, size: float, room: float) -> float:
    return len(wrap(text, size, room)) * leading(size)


def write_at_foot(painter: QPainter, box: QRectF, text: str, size: float, role: str = "ink") -> float:
    """Returns the height that it takes from the box."""
    foot = height(text, size, box.width())
    write_centred(painter, box.adjusted(0, box.height() - foot, 0, style.px(8)), text, size, role)
    return foot
