"""Typed features, such as "1, x, y, x^2 + y^2". Only listed syntax is accepted, and nothing is executed."""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from vcexplorer.core.exact.decimals import number
from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError, TooLargeError
from vcexplorer.text.messages import Message

MAX_FEATURES = 10
MAX_LENGTH = 300
MAX_DEGREE = 24

_SPELLINGS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "÷": "/", "²": "^2", "³": "^3", "，": ",", "（": "(", "）": ")", ";": ","}
)
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
# Written with abs alone, so that they serve fractions and arrays alike.
_FUNCTIONS: dict[tuple[str, int], Callable[..., Any]] = {
    ("abs", 1): abs,
    ("min", 2): lambda a, b: (a + b - abs(a - b)) / 2,
    ("max", 2): lambda a, b: (a + b + abs(a - b)) / 2,
}

# From x, y and the type of their numbers to the value.
Evaluator = Callable[[Any, Any, Callable[[Fraction], Any]], Any]


@dataclass(frozen=True)
class Expression:
    text: str
    evaluate: Evaluator


def _applied(function: Callable[..., Any], parts: list[tuple[Evaluator, int]], degree: int) -> tuple[Evaluator, int]:
    if degree > MAX_DEGREE:
        raise TooLargeError(
            Message("That power is too high: a feature's degree is at most {limit}.").format(limit=MAX_DEGREE)
        )
    return lambda x, y, kind: function(*(part(x, y, kind) for part, _degree in parts)), degree


def _compile(node: ast.expr, source: str) -> tuple[Evaluator, int]:
    """The evaluator and its degree. A number counts as degree 1 under a power, which bounds the digits."""
    text = ast.get_source_segment(source, node) or ""
    match node:
        case ast.Constant(int() | float()):
            value = Fraction(number(text))
            return lambda _x, _y, kind: kind(value), 0
        case ast.Name("x" | "y" as name):
            return lambda x, y, _kind: x if name == "x" else y, 1
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            part = _compile(operand, source)
            return _applied(operator.neg if isinstance(sign, ast.USub) else operator.pos, [part], part[1])
        case ast.BinOp(base, ast.Pow(), power):
            written = ast.get_source_segment(source, power) or ""
            if not re.fullmatch(r"[+-]?\s*\d+", written):
                raise InputError(Message("A power must be a whole number, not {text}.").format(text=quoted(written)))
            exponent = int(written.replace(" ", ""))
            part = _compile(base, source)
            return _applied(lambda value: value**exponent, [part], max(part[1], 1) * max(abs(exponent), 1))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            parts = [_compile(left, source), _compile(right, source)]
            combine = max if isinstance(sign, ast.Add | ast.Sub) else sum
            return _applied(_OPERATORS[type(sign)], parts, combine(degree for _part, degree in parts))
        case ast.Call(ast.Name(name), arguments, []) if (name, len(arguments)) in _FUNCTIONS:
            parts = [_compile(argument, source) for argument in arguments]
            return _applied(_FUNCTIONS[name, len(arguments)], parts, max(degree for _part, degree in parts))
    message = Message(
        "{text} cannot be computed exactly. Use x, y, numbers, + − * / ^, abs(a), min(a, b) and max(a, b)."
    )
    raise InputError(message.format(text=quoted(text.replace("**", "^"))))


@lru_cache(maxsize=16)
def parse_features(typed: str) -> tuple[Expression, ...]:
    """One expression for each feature in text such as "1, x, x*y". Raises `InputError` for any other text."""
    if len(typed) > MAX_LENGTH:
        raise TooLargeError(Message("The features can take at most {limit} characters.").format(limit=MAX_LENGTH))
    source = " ".join(typed.translate(_SPELLINGS).lower().replace("^", "**").split()).strip(", ")
    source = re.sub(r"\|([^|]+)\|", r"abs(\1)", source)
    # As on paper, 2x, xy and x(y + 1) are products.
    source = re.sub(r"((?<!ma)x|[y\d)])\s*(?=[xy(]|abs|min|max)", r"\1*", source)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.replace("#", "$"), mode="eval").body
        nodes = tree.elts if isinstance(tree, ast.Tuple) else [tree]
        if not 1 <= len(nodes) <= MAX_FEATURES:
            raise InputError(Message("Give from 1 to {limit} features.").format(limit=MAX_FEATURES))
        texts = [(ast.get_source_segment(source, node) or "").replace("**", "^") for node in nodes]
        return tuple(Expression(text, _compile(node, source)[0]) for text, node in zip(texts, nodes, strict=True))
    except InputError:
        raise
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        message = Message("Cannot read {text}. Write features between commas, such as 1, x, y, x^2 + y^2.")
        raise InputError(message.format(text=quoted(typed))) from None
