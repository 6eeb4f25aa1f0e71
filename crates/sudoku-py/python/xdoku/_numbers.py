"""What the numbers in a board's cells mean. One board and many follow the same rules here.

Numbers count the symbols from 1, and 0 is a blank. Two other conventions are common enough that
reading them in this way would give wrong answers: symbols that count from 0, and one-hot encoding.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_ONE_HOT = (
    "looks one-hot, which does not show the axis of the symbols or whether one stands for a blank; "
    "give a number for each cell, as with (cube.argmax(axis) + 1) * cube.any(axis)"
)

# For each size of a one-hot board, without and with a place for the blank, the board's side.
_ONE_HOT_SIDES = {side**2 * places: side for side in range(4, 37) for places in (side, side + 1)}


@dataclass(frozen=True)
class Boards:
    values: NDArray[Any]
    """A row for each board, which counts from 1 and has 0 for a blank."""
    faults: dict[int, str]
    """Why some rows are not to be read."""
    from_zero: NDArray[np.bool_] | None = None
    """The rows that counted from 0, if any did."""


def refuse_one_hot(shape: tuple[int, ...]) -> None:
    """Raises `ValueError` if one board's shape is that of a one-hot board, and of no plain one."""
    shape = tuple(length for length in shape if length != 1)
    size = math.prod(shape)
    side = _ONE_HOT_SIDES.get(size)
    is_plain = shape in [(size,), (math.isqrt(size),) * 2] and math.isqrt(size) ** 2 == size
    # A flat row of 80 is more often a 9x9 board that has lost a cell than a one-hot 4x4 board.
    if side and not is_plain and shape != (80,) and set(shape) <= {side, side + 1, side**2, size}:
        raise ValueError(f"a board of shape {shape} {_ONE_HOT}")


def refuse_planes(array: NDArray[Any]) -> None:
    """Raises `ValueError` if what seems to be many boards is a single one-hot board."""
    side = _ONE_HOT_SIDES.get(array.size)
    if side and array.max() == 1 and side <= np.count_nonzero(array) <= side**2:
        refuse_one_hot(array.shape)


def read_boards(
    values: NDArray[Any], nulls: NDArray[np.bool_] | np.bool_, rules: Mapping[str, Any]
) -> Boards:
    """Reads a matrix with a row for each board. `nulls` is a mask, as a masked array has it.

    The usual matrix, with no nulls and no alphabet, is neither copied nor looked at.
    """
    side, alphabet = math.isqrt(values.shape[1]), rules.get("alphabet") or ""
    blanks: Any = nulls
    # Numbers cannot follow an alphabet that has 0 in any place but the first.
    is_settled = bool(alphabet) and ("0" not in alphabet or alphabet.startswith(("0", "1-")))
    if is_settled and values.dtype.kind != "u":
        blanks = blanks | (values == -1) | np.isnan(values)
    if has_blanks := blanks.any():
        values = np.where(blanks, 0, values)
    faults, from_zero = {}, None
    if alphabet.startswith("0") or (has_blanks and not is_settled):
        blanks = blanks if has_blanks else np.zeros(values.shape, bool)
        zeros, has_other_blank = ((values == 0) & ~blanks).sum(axis=1), blanks.any(axis=1)
        lacks_last = ~(values == side).any(axis=1)
        is_doubtful = has_other_blank & (zeros > 0) & (zeros <= side)
        if is_settled:
            # A board with no other blank counts from 0 only as a full grid, right or wrong.
            from_zero = lacks_last & (has_other_blank | (zeros < 2 * side))
            clash = f"the board has 0, {side} and another blank, but the alphabet counts from 0"
            faults = _for_rows(is_doubtful & ~lacks_last, clash)
            values = values + (from_zero[:, None] & ~blanks & (values >= 0) & (values < side))
            from_zero = from_zero if from_zero.any() else None
        else:
            advice = f"say which with alphabet=, such as 1-{side} or 0-{side - 1}"
            doubt = f"0 could be a blank or a symbol here; {advice}"
            faults = _for_rows(is_doubtful & lacks_last, doubt)
    return Boards(values, faults | _one_hot_rows(values, from_zero, rules), from_zero)


def _one_hot_rows(
    values: NDArray[Any], from_zero: NDArray[np.bool_] | None, rules: Mapping[str, Any]
) -> dict[int, str]:
    """Flat one-hot boards that have as many numbers as a larger board has cells, such as 729."""
    cells = values.shape[1]
    if cells not in _ONE_HOT_SIDES or rules.get("box") or rules.get("regions"):
        return {}
    given = values if from_zero is None else values - from_zero[:, None].astype(np.int8)
    is_binary = ~(given > 1).any(axis=1)
    is_one_hot = is_binary & ((given > 0).sum(axis=1) > 1)
    # Among nothing but one-hot boards, an empty one is one-hot too.
    rows = is_binary if is_binary.all() and is_one_hot.any() else is_one_hot
    side = math.isqrt(cells)
    way_out = f"if it is a {side}x{side} board, say so with box="
    return _for_rows(rows, f"a board of {cells} numbers, none above 1, {_ONE_HOT}; {way_out}")


def _for_rows(rows: ArrayLike, cause: str) -> dict[int, str]:
    return dict.fromkeys(np.flatnonzero(rows).tolist(), cause)
