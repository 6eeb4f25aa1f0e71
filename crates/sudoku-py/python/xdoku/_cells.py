"""A puzzle that is given as rows or cells, as the text that the native half reads."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._numbers import read_boards, refuse_one_hot
from ._rules import is_null

READ_AS_NUMBERS = (
    "{} read as {}, which loses leading zeros and digits; read it as text, "
    "as with pandas.read_csv(path, dtype=str)"
)

_BUILTIN = {int, float, str, list, type(None)}


def text_of(puzzle: object, rules: Mapping[str, Any]) -> str:
    """Numbers are spelled in the alphabet. Raises `ValueError` if the puzzle is of no known form."""
    puzzle = _builtin(puzzle)
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes):
        return puzzle.decode()
    if isinstance(puzzle, Real):
        raise ValueError(READ_AS_NUMBERS.format("the puzzle was", "a number"))
    if not isinstance(puzzle, Sequence):
        kind = type(puzzle).__name__
        raise ValueError(f"expected a string, a list of rows or an array, not {kind}")
    rows = _builtins(puzzle)
    if rows and all(isinstance(row, str) and len(row) > 3 for row in rows):
        return "\n".join(rows)
    refuse_one_hot(_shape(rows))
    if not any(isinstance(row, list | tuple) for row in rows):
        return _line(rows, rules)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple) or len(row) != len(rows):
            raise ValueError(f"the board has {len(rows)} rows, so row {number} needs as many cells")
    return _line(_builtins([cell for row in rows for cell in row]), rules)


def tensor_order(kind: Any) -> NDArray[np.intp] | None:
    """If an Arrow type is a tensor, where it stores each cell, row by row."""
    if getattr(kind, "extension_name", None) != "arrow.fixed_shape_tensor":
        return None
    stored = np.arange(math.prod(kind.shape)).reshape(kind.shape)
    refuse_one_hot(stored.shape)
    return stored.transpose(kind.permutation or range(stored.ndim)).ravel()


def _builtins(values: Sequence[Any]) -> list[Any]:
    return [value if type(value) in _BUILTIN else _builtin(value) for value in values]


def _builtin(value: Any) -> Any:
    """Another library's array or scalar in Python's own types, with `None` for a null."""
    if type(value) in _BUILTIN:
        return value
    if hasattr(value, "as_py"):
        order, cells = tensor_order(value.type), value.as_py()
        return cells if order is None or cells is None else [cells[at] for at in order]
    # An array would have NaN for a null, so it is the last resort.
    for name in "to_pylist", "tolist", "to_list":
        if hasattr(type(value), name):
            return getattr(value, name)()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    return None if not isinstance(value, Real) and is_null(value) else value


def _shape(value: Any) -> tuple[int, ...]:
    """The lengths of nested lists, going by the first of each. No board has more than four."""
    shape: list[int] = []
    while isinstance(value, list | tuple) and value and len(shape) < 5:
        shape.append(len(value))
        value = _builtin(value[0])
    return tuple(shape)


def _line(cells: list[Any], rules: Mapping[str, Any]) -> str:
    side = math.isqrt(len(cells))
    if side < 4 or side * side != len(cells):
        raise ValueError(f"{len(cells)} cells do not make a square board of side 4 or more")
    if not any(isinstance(cell, str) for cell in cells):
        return _line_of_numbers(cells, side, rules)
    # Among strings a number is its own symbol, and the text reader decides what 0 is.
    words = [_word(cell, side) for cell in cells]
    if None in words:
        raise _not_a_symbol(cells, words.index(None), side)
    if set(words) <= {"0", "1"}:
        # Only for its refusal of one-hot boards, whose cells a table may have as strings.
        _line_of_numbers([int(word == "1") for word in words], side, rules)
    is_numeric = side > 9 and not any(isinstance(cell, str) and cell.isalpha() for cell in cells)
    return ("," if is_numeric else "").join(filter(None, words))


def _line_of_numbers(cells: list[Any], side: int, rules: Mapping[str, Any]) -> str:
    # What is no number, or too large for a float, becomes one that no board has.
    numbers = [cell if _is_number(cell) and not abs(cell) > side else -2 for cell in cells]
    nulls = np.array([[cell is None for cell in cells]])
    boards = read_boards(np.array([numbers], float), nulls, rules)
    if boards.faults:
        raise ValueError(boards.faults[0])
    read = boards.values[0]
    is_wrong = (read < 0) | (read != np.floor(read)) | [type(cell) is bool for cell in cells]
    if is_wrong.any():
        raise _not_a_symbol(cells, int(is_wrong.argmax()), side)
    return _native.spell(read.astype(np.uint8).tobytes(), rules.get("alphabet"))


def _is_number(cell: object) -> bool:
    # The abstract class is slow to test for.
    return cell is not None and isinstance(cell, (int, float, Real))


def _word(cell: object, side: int) -> str | None:
    if isinstance(cell, str):
        word = cell.strip() or "."
        return word if len(word) == 1 or (side > 9 and word.isdecimal()) else None
    if is_null(cell):
        return "."
    if isinstance(cell, Real) and not isinstance(cell, bool) and cell in range(side + 1):
        return str(math.floor(cell))
    return None


def _not_a_symbol(cells: list[Any], at: int, side: int) -> ValueError:
    place, cell = f"r{at // side + 1}c{at % side + 1}", cells[at]
    cause = f"{place} holds {cell!r}, which is not a symbol of a {side}x{side} board"
    if isinstance(cell, Real) and (cell == -1 or is_null(cell)):
        alphabets = f"1-{side} or 0-{side - 1}"
        cause += f"; if it is a blank, give the symbols with alphabet=, such as {alphabets}"
    return ValueError(cause)
