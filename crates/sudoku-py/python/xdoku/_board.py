"""A board with its rules."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._cells import text_of
from ._rules import Rules, from_json, plain, setting

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

Puzzle: TypeAlias = "Board | str | bytes | Sequence[Any] | NDArray[Any]"


class Board:
    """A partly or wholly filled board, with its rules. It cannot be changed.

    `str(board)` is the one-line form, with `.` for a blank. In a notebook it draws itself.

    Args:
        puzzle: Text in any layout that the command line reads; a list of rows or of cells, with 0
            or `None` for a blank; or an array of the same. Numbers that count from 0 need an
            `alphabet` such as `"0-8"`.

    Raises:
        ValueError: It is not one sound puzzle.
    """

    __slots__ = ("_line", "_rules")
    _line: str
    _rules: dict[str, Any]

    def __init__(self, puzzle: Puzzle, **rules: Unpack[Rules]) -> None:
        text, stated = unpack(puzzle, rules)
        self._line, own = _native.line(text, setting(stated))
        self._rules = from_json(own, stated) if own else stated

    @property
    def side(self) -> int:
        """The number of rows, columns and symbols."""
        return math.isqrt(len(self._values()))

    @property
    def rules(self) -> dict[str, Any]:
        """The keywords that it was made with, and any rules that its text stated."""
        return dict(self._rules)

    def tolist(self) -> list[list[int]]:
        """The rows, with symbols numbered from 1 and 0 for a blank. Candidates are left out."""
        values = self._values()
        side = math.isqrt(len(values))
        return [list(values[start : start + side]) for start in range(0, len(values), side)]

    def grid(self) -> str:
        """The board as lines of text, with a frame around each box."""
        return _native.grid(self._line, setting(self._rules))

    def svg(self) -> str:
        """The board as an SVG picture."""
        return _native.svg(self._line, setting(self._rules))

    def _values(self) -> bytes:
        return _native.values(self._line, setting(self._rules))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        if copy is False:
            raise ValueError("a board has no array to share")
        return np.array(self.tolist(), dtype or np.uint8)

    def __str__(self) -> str:
        return self._line

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self._rules.items())
        return f"Board({self._line!r}{rules})"

    def __eq__(self, other: object) -> bool:
        """A board equals its one-line form, and any board with the same, whatever their rules."""
        return self._line == str(other) if isinstance(other, Board | str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._line)


def unpack(puzzle: object, rules: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """A puzzle's text, and its own rules with these on top."""
    if isinstance(puzzle, Board):
        return puzzle._line, puzzle._rules | plain(rules)
    stated = plain(rules)
    return puzzle if isinstance(puzzle, str) else text_of(puzzle, stated), stated


def trusted(line: str, rules: dict[str, Any]) -> Board:
    """A board that the native half wrote, which needs no check."""
    board = Board.__new__(Board)
    board._line, board._rules = line, rules
    return board
