"""The exact sign test that all the geometry stands on."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# int64 where every entry is known to fit, and otherwise Python integers.
Integers: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Truths: TypeAlias = NDArray[np.bool_]

_ROUNDING = 2.0**-44  # It allows for 500 roundings of 2⁻⁵³ each, on the way to one term.


def largest(values: Integers) -> int:
    """The greatest absolute value, or 0 if there are none."""
    return int(np.abs(values).max(initial=0))


def with_exact_dtype(values: Integers, bound: int) -> Integers:
    """The values in the fastest type in which results up to `bound` are exact."""
    return values.astype(np.int64 if bound < 2**63 else object, copy=False)


def _floats(values: Integers) -> tuple[Floats, bool]:
    """Floats in proportion to the values and safe to multiply, and whether they had to be scaled."""
    excess = largest(values).bit_length() - 400 if values.dtype == object else 0
    return (values / (1 << excess) if excess > 0 else values).astype(np.float64), excess > 0


def filtered_signs(weights: Integers, rows: Integers, zeros: NDArray[np.intp] | None = None) -> tuple[Truths, Truths]:
    """Where `weights @ rows.T` is positive and where it is negative, exactly.

    Floats settle each entry whose size is beyond their proved error, and integers settle the rest.
    `zeros` lists, for each weight vector, rows already known to give 0.
    """
    left, left_scaled = _floats(weights)
    right, right_scaled = _floats(rows)
    values = left @ right.T
    reach = np.abs(left) @ np.abs(right).max(axis=0, initial=0)
    if not (left_scaled or right_scaled) and reach.max(initial=0) < 2**52:
        return values > 0, values < 0
    # Two conversions and a product per term, and the sums, each err by at most 2⁻⁵³ of the
    # total size. The constant covers entries that underflowed when they were scaled.
    error = np.abs(left) @ np.abs(right).T * ((rows.shape[1] + 3) * 2.0**-52) + 2.0**-600
    positive = values > error
    negative = values < -error
    unsure = ~(positive | negative)
    if zeros is not None:
        unsure[np.arange(len(weights))[:, None], zeros] = False
    at = np.nonzero(unsure)
    exact = (weights[at[0]].astype(object) * rows[at[1]].astype(object)).sum(axis=1)
    positive[at] = exact > 0
    negative[at] = exact < 0
    return positive, negative


def sure(values: Floats, size: float) -> Floats:
    """The values, but 0 for each whose sign may be wrong. `size` bounds the sum of the sizes of each one's terms."""
    return np.where(np.abs(values) > size * _ROUNDING, values, 0.0)


def reach_of(values: Floats) -> float:
    """The greatest absolute value."""
    return float(max(values.max(initial=0), -values.min(initial=0)))
