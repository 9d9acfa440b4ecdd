"""Labelings as packed bits: a row of 64-bit words, with x₁ in the top bit and 1 for ○."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Masks: TypeAlias = NDArray[np.uint64]


def words(size: int) -> int:
    """The number of 64-bit words in a mask of so many points."""
    return max(1, -(-size // 64))


def pack(circles: NDArray[np.bool_]) -> Masks:
    """Turn the last axis, one truth value per point, into words."""
    size = circles.shape[-1]
    padded = np.zeros((*circles.shape[:-1], 64 * words(size)), np.bool_)
    padded[..., :size] = circles
    return np.packbits(padded).view(">u8").astype(np.uint64).reshape(*circles.shape[:-1], words(size))


def unpack(masks: Masks, size: int) -> NDArray[np.bool_]:
    """The inverse of `pack`, for so many points."""
    return np.unpackbits(masks.astype(">u8", order="C").view(np.uint8), axis=-1, count=size).view(np.bool_)


def everyone(size: int) -> Masks:
    """The mask in which all of so many points are ○."""
    return pack(np.ones(size, np.bool_))


def mask_of(labels: str) -> Masks:
    """A labeling such as "+-+" as one row of words."""
    return pack(np.array([label == "+" for label in labels], np.bool_))


def sort_keys(masks: Masks) -> NDArray[Any]:
    """One sortable scalar per row."""
    width = masks.shape[1]
    return masks[:, 0] if width == 1 else masks.astype(">u8", order="C").view(f"S{8 * width}")[:, 0]


def masks_of(keys: NDArray[Any]) -> Masks:
    """The masks that these sort keys stand for."""
    width = keys.itemsize // 8
    return keys[:, None] if width == 1 else keys.view(">u8").astype(np.uint64).reshape(-1, width)


def distinct_keys(keys: NDArray[Any]) -> NDArray[Any]:
    """The keys in rising order, each once."""
    keys = np.sort(keys)
    fresh = np.ones(len(keys), np.bool_)
    fresh[1:] = keys[1:] != keys[:-1]
    return keys[fresh]


def distinct(masks: Masks) -> Masks:
    """The rows, sorted and without repeats."""
    return masks_of(distinct_keys(sort_keys(masks)))


def first_of_each(masks: Masks) -> NDArray[np.intp]:
    """The index at which each distinct row first appears."""
    keys = sort_keys(masks)
    order = np.argsort(keys)
    starts = np.flatnonzero(np.append(True, keys[order[1:]] != keys[order[:-1]]))
    return np.minimum.reduceat(order, starts)
