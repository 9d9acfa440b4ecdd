"""Formulas such as "a and not b", which serve truth values, packed bits and regions alike."""

import ast
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from typing import Generic, TypeAlias, TypeVar

from vcexplorer.text.decimal_text import quoted
from vcexplorer.text.errors import InputError
from vcexplorer.text.messages import Message

T = TypeVar("T")
MAX_LENGTH = 200
_MOST_VOTES = 5


@dataclass(frozen=True)
class Not:
    part: "BooleanFormula"


@dataclass(frozen=True)
class And:
    parts: tuple["BooleanFormula", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["BooleanFormula", ...]


BooleanFormula: TypeAlias = str | Not | And | Or  # A string is a variable.


@dataclass(frozen=True)
class Algebra(Generic[T]):
    """What not, and and or do to one kind of value."""

    negate: Callable[[T], T]
    conjoin: Callable[[T, T], T]
    disjoin: Callable[[T, T], T]

    def evaluate(self, formula: BooleanFormula, values: Mapping[str, T]) -> T:
        """The formula's value, given that of each variable."""
        if isinstance(formula, str):
            return values[formula]
        if isinstance(formula, Not):
            return self.negate(self.evaluate(formula.part, values))
        join = self.conjoin if isinstance(formula, And) else self.disjoin
        return reduce(join, (self.evaluate(part, values) for part in formula.parts))


def variables(formula: BooleanFormula) -> frozenset[str]:
    """The names that the formula uses."""
    if isinstance(formula, str):
        return frozenset([formula])
    parts = [formula.part] if isinstance(formula, Not) else formula.parts
    return frozenset().union(*map(variables, parts))


def _size(formula: BooleanFormula) -> int:
    if isinstance(formula, str):
        return 1
    return _size(formula.part) if isinstance(formula, Not) else sum(map(_size, formula.parts))


def _limited(formula: BooleanFormula) -> BooleanFormula:
    """xor and majority repeat their parts, so nesting them would multiply the size without end."""
    if _size(formula) > MAX_LENGTH:
        raise ValueError
    return formula


def _xor(left: BooleanFormula, right: BooleanFormula) -> BooleanFormula:
    return _limited(Or((And((left, Not(right))), And((Not(left), right)))))


def _converted(node: ast.expr) -> BooleanFormula:
    match node:
        case ast.Name(name):
            return name
        case ast.UnaryOp(ast.Not(), operand):
            return Not(_converted(operand))
        case ast.BoolOp(ast.And(), parts):
            return And(tuple(map(_converted, parts)))
        case ast.BoolOp(ast.Or(), parts):
            return Or(tuple(map(_converted, parts)))
        case ast.BinOp(left, ast.BitXor(), right):
            return _xor(_converted(left), _converted(right))
        case ast.Call(ast.Name("majority"), votes, []) if len(votes) % 2 and len(votes) <= _MOST_VOTES:
            majorities = combinations(map(_converted, votes), len(votes) // 2 + 1)
            return _limited(Or(tuple(map(And, majorities))))
    raise ValueError


@lru_cache(maxsize=16)
def parse_boolean(text: str) -> BooleanFormula:
    """From names, brackets, not, and, or, xor and majority(…). Nothing is executed. Raises `InputError`."""
    try:
        if len(text) > MAX_LENGTH or "#" in text:
            raise ValueError
        with warnings.catch_warnings(action="ignore"):
            return _converted(ast.parse(re.sub(r"\bxor\b", "^", text).strip(), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        message = Message(
            "Cannot read {text}. Write a short formula of names, not, and, or, xor and majority(a, b, c)."
        )
        raise InputError(message.format(text=quoted(text))) from None
