"""Text with the textbook's subscripts: d_VC, m_H, E_in and E_out."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from vcexplorer.text.i18n import chosen
from vcexplorer.ui.drawing.theme import style

_SUBSCRIPT = re.compile(r"(?<=(?<![A-Za-z_])[dmEhLτ])_(VC|H|in|out|train|all|S|D)(?![A-Za-z_])")
# As fractions of the size of the text.
_SUBSCRIPT_SIZE = 0.72
_SUBSCRIPT_DROP = 0.22
_HALF_CAP_HEIGHT = 0.36
_LINE_HEIGHT = 1.25
_SMALLEST = 6
# A word and its space, or one Chinese character, with any punctuation that may not start a line.
WORD = r"\n|(?:\([^()$\n]{1,9}\)|[^ \t\n$\u2e80-\uffef])+[ ，。；：、？！）]*|（?.[ ，。；：、？！）]*"


def rich(text: str) -> str:
    """For a QLabel. Anything else in the text, markup included, stays text."""
    return "<span>" + _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(text)).replace("\n", "<br>") + "</span>"


class _Run(NamedTuple):
    text: str
    font: QFont
    advance: float
    drop: float


def _runs(text: str, size: float, bold: bool) -> tuple[_Run, ...]:
    return _measured(text, size, bold, style.scale, chosen.language)


@lru_cache(maxsize=1024)
def _measured(text: str, size: float, bold: bool, scale: float, *_also_decided_by: object) -> tuple[_Run, ...]:
    runs = []
    for index, run in enumerate(_SUBSCRIPT.split(text)):
        is_subscript = index % 2 == 1
        font = style.font(size * _SUBSCRIPT_SIZE if is_subscript else size, bold)
        drop = _SUBSCRIPT_DROP * size * scale if is_subscript else 0
        runs.append(_Run(run, font, QFontMetricsF(font).horizontalAdvance(run), drop))
    return tuple(runs)


def width(text: str, size: float, bold: bool = False) -> float:
    return measure(text, style.size(size), bold)


def measure(text: str, size: float, bold: bool) -> float:
    """Its width at just this size, however small."""
    return sum(run.advance for run in _runs(text, size, bold))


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
    return _LINE_HEIGHT * style.size(size) * style.scale


def write_on_baseline(painter: QPainter, x: float, y: float, text: str, size: float, role: str, bold: bool) -> None:
    """At just this size, however small."""
    painter.setPen(style.color(role))
    for run in _runs(text, size, bold):
        painter.setFont(run.font)
        painter.drawText(QPointF(x, y + run.drop), run.text)
        x += run.advance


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
    while room is not None and size > _SMALLEST and (needed := measure(text, size, bold)) > max(room, 0):
        size *= max(0.5, min(0.97, room / needed))
    left = x - align * measure(text, size, bold)
    write_on_baseline(painter, left, y + _HALF_CAP_HEIGHT * size * style.scale, text, size, role, bold)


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


_TITLE = 15.5
_TWO_LINE_TITLE = 0.85 * 15.5
_ASIDE = 13
_TITLE_LEFT = 18
_TITLE_MIDDLE = 24


def paint_title(painter: QPainter, title: str, card_width: float, aside: str = "") -> None:
    """A card's title, on two lines if need be. `aside` goes at the other end."""
    left = style.px(_TITLE_LEFT)
    y = style.px(_TITLE_MIDDLE)
    write(painter, card_width - left, y, aside, _ASIDE, "muted", align=1, room=card_width / 3)
    room = card_width - 2 * left
    if aside:
        room -= min(width(aside, _ASIDE), card_width / 3) + left
    lines = wrap(title, _TWO_LINE_TITLE, room, bold=True)
    if len(lines) != 2:
        write(painter, left, y, title, _TITLE, bold=True, room=room)
        return
    for line, way in zip(lines, (-0.43, 0.43), strict=True):
        write(painter, left, y + way * leading(_TWO_LINE_TITLE), line, _TWO_LINE_TITLE, bold=True, room=room)
