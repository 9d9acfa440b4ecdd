"""Growth functions and their ceiling B(N, k), as exact integers and as logarithms."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vcexplorer.core.exact.decimals import whole
from vcexplorer.core.exact.predicates import Floats
from vcexplorer.text.errors import TooLargeError
from vcexplorer.text.messages import Message

MAX_N = 10**30
_MAX_BITS = 100_000


def sauer(n: int, d: float) -> int:
    """S(n, d), the number of subsets of at most d among n things."""
    if min(n, d * n.bit_length()) > _MAX_BITS:
        raise TooLargeError(Message("That number has too many digits to write out exactly."))
    if d >= n:
        return 1 << n
    total = term = 1
    for i in range(int(d)):
        term = term * (n - i) // (i + 1)
        total += term
    return total


def bounding_function(n: int, k: int) -> int:
    """B(n, k): the most rows of length n in which no k columns are shattered."""
    return sauer(whole(n, "N", 0, MAX_N), whole(k, "k", 1, MAX_N) - 1)


_SMALL_REMAINDERS = np.array(
    [0.0] + [math.lgamma(n + 1) - n * math.log(n) + n - math.log(2 * math.pi * n) / 2 for n in range(1, 30)]
)


def _stirling_remainder(n: Floats) -> Floats:
    inverse = 1 / n
    square = inverse * inverse
    series = inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680)))
    remainder: Floats = np.where(n < 30, _SMALL_REMAINDERS[np.minimum(n, 29).astype(np.intp)], series)
    return remainder


def log_binomial(n: Floats, k: Floats) -> Floats:
    """ln C(n, k) for k ≤ n/2, by Stirling's series: a difference of lgammas would cancel for large n."""
    some = np.maximum(k, 1)
    n = np.maximum(n, 2 * some)
    rest = n - some
    log = some * np.log(n / some) - rest * np.log1p(-some / n) + np.log(n / (2 * np.pi * some * rest)) / 2
    remainders = _stirling_remainder(np.stack([n, some, rest]))
    result: Floats = np.where(k > 0, log + remainders[0] - remainders[1] - remainders[2], 0.0)
    return result


def log_sauer(n: ArrayLike, d: ArrayLike) -> Floats:
    """ln S(n, d) for whole numbers, elementwise. d may be infinite."""
    n, d = np.broadcast_arrays(np.asarray(n, np.float64), np.asarray(d, np.float64))
    # Past the middle, take the other tail from 2^n, so that the terms always fall.
    upper = 2 * d >= n
    k = np.where(upper, np.maximum(n - d - 1, 0), d)
    # They fall at least geometrically and at least like a bell curve: sum until they are below e⁻⁴⁰.
    most, ratio = float(k.max(initial=0)), float((k / (n - k + 1)).max(initial=1e-9))
    steps = np.arange(math.ceil(min(most, 7 * math.sqrt(most) + 20, -50 / math.log(ratio))))
    terms = np.cumprod(np.maximum(k[..., None] - steps, 0) / ((n - k + 1)[..., None] + steps), axis=-1)
    tail = log_binomial(n, k) + np.log1p(terms.sum(axis=-1))
    total = n * math.log(2)
    share = np.exp(np.where(upper & (d < n), tail - total, -np.inf))
    result: Floats = np.where(upper, total + np.log1p(-share), tail)
    return result


class GrowthFunction(ABC):
    """m_H(N), proved for every N."""

    @abstractmethod
    def __call__(self, n: int) -> int: ...

    @abstractmethod
    def log(self, n: Floats) -> Floats:
        """Its natural logarithm, for N ≥ 1."""

    @property
    def text(self) -> str:
        """Its formula in N, if it has one."""
        return ""


@dataclass(frozen=True)
class BinomialSum(GrowthFunction):
    """S(N, d), or 2·S(N − 1, d) if `doubled`."""

    d: float
    doubled: bool = False

    def __call__(self, n: int) -> int:
        return 2 * sauer(n - 1, self.d) if self.doubled and n else sauer(n, self.d)

    @property
    def text(self) -> str:
        short = {
            BinomialSum(0, doubled=True): "2",
            BinomialSum(1): "N + 1",
            BinomialSum(1, doubled=True): "2N",
            BinomialSum(2): "(N² + N + 2)/2",
            BinomialSum(2, doubled=True): "N² − N + 2",
            BinomialSum(math.inf): "2ᴺ",
        }
        if self in short:
            return short[self]
        if self.doubled:
            return f"2·(C(N − 1, 0) + … + C(N − 1, {self.d}))"
        return f"C(N, 0) + … + C(N, {self.d})"

    def log(self, n: Floats) -> Floats:
        return math.log(2) + log_sauer(n - 1, self.d) if self.doubled else log_sauer(n, self.d)


@dataclass(frozen=True)
class Tabulated(GrowthFunction):
    """The values from N = 0, of which the last holds from there on."""

    values: tuple[int, ...]

    def __call__(self, n: int) -> int:
        return self.values[min(n, len(self.values) - 1)]

    def log(self, n: Floats) -> Floats:
        indexes = np.minimum(n, len(self.values) - 1).astype(np.intp)
        return np.asarray(np.log(self.values)[indexes])
