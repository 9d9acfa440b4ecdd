"""Fills a map from coarse to fine, looking closely only where its values change."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from vcexplorer.core.tasks import Task, rescaled

_COARSEST = 32
_EVERYWHERE = 8  # Down to blocks of this size, every block is sampled.


def fill_adaptively(values: NDArray[np.int64], value_at: Callable[[int, int], Task[int]]) -> Task[None]:
    """Fill `values` in place. Each side of it is 1 or a multiple of the coarsest block."""
    sizes = [_COARSEST >> level for level in range(_COARSEST.bit_length())]
    for level, size in enumerate(sizes):
        blocks = values[::size, ::size]
        around = np.lib.stride_tricks.sliding_window_view(np.pad(blocks, 1, "edge"), (3, 3))
        uneven = (around != blocks[..., None, None]).any(axis=(2, 3))
        todo = (size * np.argwhere(uneven | (size >= _EVERYWHERE))).tolist()
        for done, (row, column) in enumerate(todo):
            work = value_at(min(row + size // 2, len(values) - 1), column + size // 2)
            values[row : row + size, column : column + size] = yield from rescaled(
                work, (level + done / len(todo)) / len(sizes)
            )
