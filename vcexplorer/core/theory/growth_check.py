"""Could these values be a growth function? The tests are necessary, not sufficient."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from vcexplorer.core.exact.decimals import whole
from vcexplorer.core.theory.growth import MAX_N, sauer
from vcexplorer.text.errors import InputError
from vcexplorer.text.messages import Message, Phrase
from vcexplorer.text.quantities import count

MAX_VALUES = 50


@dataclass(frozen=True)
class Finding:
    break_point: int | None  # The first N with fewer than 2^N.
    culprit: int | None  # The first N whose value is ruled out.
    sentence: Phrase


def parse_values(text: str) -> list[int]:
    """m(1), m(2), … between commas or spaces."""
    words = [word for word in re.split(r"[\s,;，、]+", text) if word.strip(".…")]
    if len(words) > MAX_VALUES:
        raise InputError(Message("Give at most {limit} values.").format(limit=MAX_VALUES))
    return [whole(word, f"m({n})", 0, MAX_N) for n, word in enumerate(words, 1)]


def _fault(n: int, value: int, before: int, k: int | None) -> Phrase | None:
    if value < before:
        sentence = Message(
            "m({n}) = {value} is less than m({last}) = {before}, but one more point never loses a dichotomy."
        )
    elif value > 2 * before:
        sentence = Message(
            "m({n}) = {value} is more than twice m({last}) = {before}, but one more point is only ○ or ×."
        )
    elif k and value > sauer(n, k - 1):
        sentence = Message("{k} is a break point, so m({n}) is at most B({n}, {k}) = {ceiling}. {value} is more.")
    else:
        return None
    ceiling = count(sauer(n, k - 1)) if k else ""
    return sentence.format(n=n, last=n - 1, value=count(value), before=count(before), k=k, ceiling=ceiling)


def examine(values: Sequence[int]) -> Finding:
    """Whether m(1), m(2), … could be a growth function: its break point, and the first value that is at fault."""
    k = None
    for n, (before, value) in enumerate(zip([1, *values], values, strict=False), 1):
        if fault := _fault(n, value, before, k):
            return Finding(k, n, fault)
        if k is None and value < 1 << n:
            k = n
    if k is None:
        return Finding(None, None, Message("Every value is 2ᴺ, so there is no break point yet and no lower ceiling."))
    sentence = Message(
        "The first break point is {k}. Every value is within B(N, {k}), and between once and twice the one before. "
        "That does not prove that some hypothesis set has them."
    )
    return Finding(k, None, sentence.format(k=k))
