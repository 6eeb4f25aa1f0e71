"""Times `augment_many` on one thread, in batches such as a data loader asks for.

Usage: python augment.py

It prints millions of rows a second, as the best of several passes over a million 9x9 puzzles.
"""

import time
from typing import Any

import numpy as np
import xdoku
from numpy.typing import NDArray

COUNT, ROUNDS, BATCHES = 1 << 20, 5, (256, 4096, 1 << 20)

# The work is the same for every 9x9 board.
PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"


def rate(arrays: list[NDArray[Any]], batch: int) -> float:
    """The `arrays` are the puzzles, and perhaps their labels."""
    best = float("inf")
    for _ in range(ROUNDS):
        started = time.perf_counter()
        for start in range(0, COUNT, batch):
            # A loader holds each batch until it has the next, which lets the allocator reuse memory.
            _held = xdoku.augment_many(*(array[start : start + batch] for array in arrays))
        best = min(best, time.perf_counter() - started)
    return COUNT / best / 1e6


def main() -> None:
    puzzles = xdoku.augment_many(np.tile(np.array([*map(int, PUZZLE)], np.uint8), (COUNT, 1)))
    labels = xdoku.solve_many(puzzles).solutions
    print(f"{'batch':20}" + "".join(f"{batch:9}" for batch in BATCHES))
    for dtype in "uint8", "int64":
        for name, arrays in (dtype, [puzzles]), (f"{dtype} with labels", [puzzles, labels]):
            arrays = [np.asarray(array, dtype) for array in arrays]
            print(f"{name:20}" + "".join(f"{rate(arrays, batch):9.2f}" for batch in BATCHES))


if __name__ == "__main__":
    main()
