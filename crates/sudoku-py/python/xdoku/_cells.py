"""A puzzle that is given as rows or cells, as the text that the native half reads."""

from __future__ import annotations

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

from . import _native

READ_AS_NUMBERS = (
    "{} read as {}, which loses leading zeros and digits; read it as text, "
    "as with pandas.read_csv(path, dtype=str)"
)


def text_of(puzzle: object, alphabet: str | None) -> str:
    """Numbers are spelled in the alphabet. Raises `ValueError` if the puzzle is of no known form."""
    if not hasattr(puzzle, "tolist") and hasattr(puzzle, "__array__"):
        puzzle = puzzle.__array__()
    if hasattr(puzzle, "tolist"):
        puzzle = puzzle.tolist()
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes):
        return puzzle.decode()
    if isinstance(puzzle, Real):
        raise ValueError(READ_AS_NUMBERS.format("the puzzle was", "a number"))
    if not isinstance(puzzle, Sequence):
        kind = type(puzzle).__name__
        raise ValueError(f"expected a string, a list of rows or an array, not {kind}")
    rows: list[Any] = [row.tolist() if hasattr(row, "tolist") else row for row in puzzle]
    if rows and all(isinstance(row, str) and len(row) > 3 for row in rows):
        return "\n".join(rows)
    if not any(isinstance(row, list | tuple) for row in rows):
        return _line(rows, alphabet)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list | tuple) or len(row) != len(rows):
            raise ValueError(f"the board has {len(rows)} rows, so row {number} needs as many cells")
    return _line([cell for row in rows for cell in row], alphabet)


def _line(cells: list[Any], alphabet: str | None) -> str:
    side = math.isqrt(len(cells))
    if side < 4 or side * side != len(cells):
        raise ValueError(f"{len(cells)} cells do not make a square board of side 4 or more")
    words = [_word(cell, side) for cell in cells]
    if None in words:
        row, column = divmod(at := words.index(None), side)
        place = f"r{row + 1}c{column + 1}"
        raise ValueError(
            f"{place} holds {cells[at]!r}, which is not a symbol of a {side}x{side} board"
        )
    if side <= 128 and not any(isinstance(cell, str) for cell in cells):
        return _native.spell(bytes(int(cell or 0) for cell in cells), alphabet)
    is_numeric = side > 9 and not any(isinstance(cell, str) and cell.isalpha() for cell in cells)
    return ("," if is_numeric else "").join(filter(None, words))


def _word(cell: object, side: int) -> str | None:
    if cell is None:
        return "."
    if isinstance(cell, str):
        word = cell.strip() or "."
        return word if len(word) == 1 or (side > 9 and word.isdecimal()) else None
    if isinstance(cell, Real) and not isinstance(cell, bool) and cell in range(side + 1):
        return str(math.floor(cell) or ".")
    return None
