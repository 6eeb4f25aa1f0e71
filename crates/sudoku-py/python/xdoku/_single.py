"""Questions about one puzzle, which may be in any form that `Board` takes.

Each releases the GIL while it works, and stops on Ctrl-C.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from . import _native
from ._board import Board, Puzzle, trusted, unpack
from ._records import Difficulty, Explanation, Result, Step
from ._rules import Rules, positive, setting

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    puzzle: Puzzle,
    *,
    first: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Solves a puzzle and proves the solution unique.

    Args:
        first: Find any one solution, and skip the proof.
        strategy: `auto`, `lanes`, `links`, `bitset`, `learn` or `backtrack`.
        timeout: The seconds after which the verdict is `unknown`.

    Raises:
        ValueError: The puzzle is malformed. One whose clues clash has the verdict `invalid`.
    """
    text, stated = unpack(puzzle, rules)
    task = "first" if first else "solve"
    verdict, one, other, error, *_ = _native.one(
        task, None, text, setting(stated, strategy, timeout)
    )
    return Result(
        verdict=verdict,
        solution=trusted(one, stated) if one else None,
        other_solution=trusted(other, stated) if other else None,
        error=error or None,
    )


def validate(puzzle: Puzzle, **rules: Unpack[Rules]) -> Result:
    """Checks that no filled cell breaks a rule, whether or not the board can be solved.

    The verdict is `valid`, or `invalid` with the clashes as the `error`.

    Raises:
        ValueError: The puzzle is malformed.
    """
    text, stated = unpack(puzzle, rules)
    verdict, _, _, error, *_ = _native.one("validate", None, text, setting(stated))
    return Result(verdict=verdict, error=error or None)


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = 1_000_000,
    strategy: str = "auto",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> int:
    """The number of solutions, or `limit` if there are at least that many.

    Raises:
        ValueError: The puzzle is malformed.
        TimeoutError: It took more than `timeout` seconds.
    """
    text, stated = unpack(puzzle, rules)
    how = setting(stated, strategy, timeout)
    verdict, _, _, error, number, _ = _native.one("count", positive("limit", limit), text, how)
    if verdict == "unknown" or number is None:
        raise TimeoutError(error)
    return int(number)


def canon(puzzle: Puzzle, **rules: Unpack[Rules]) -> Board:
    """The puzzle's minlex form, which its isomorphs share.

    Above 9x9, and with regions, only relabelling, rotations and reflections are used.

    Raises:
        ValueError: The puzzle is malformed.
    """
    text, stated = unpack(puzzle, rules)
    how = setting(stated)
    return trusted(_native.one("canon", None, text, how)[1], stated | _alphabet(text, how))


def rate(
    puzzle: Puzzle, *, strategy: str = "auto", timeout: float | None = None, **rules: Unpack[Rules]
) -> Difficulty:
    """How hard the puzzle is for a person.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    text, stated = unpack(puzzle, rules)
    answer = _native.one("rate", None, text, setting(stated, strategy, timeout))
    verdict, technique, grade, error, rating, lower_bound = answer
    if verdict == "unknown":
        raise TimeoutError(error)
    if verdict != "unique" or rating is None:
        raise ValueError(f"the puzzle must have exactly one solution, but its verdict is {verdict}")
    return Difficulty(
        rating=rating, lower_bound=lower_bound, grade=grade, technique=technique or None
    )


def explain(
    puzzle: Puzzle, *, strategy: str = "auto", timeout: float | None = None, **rules: Unpack[Rules]
) -> Explanation:
    """Solves the puzzle as a person would, always taking the easiest step.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    text, stated = unpack(puzzle, rules)
    found = json.loads(_native.explain(text, setting(stated, strategy, timeout), None))
    return Explanation(
        steps=[Step(**step) for step in found["steps"]],
        solution=trusted(found["solution"], stated),
        difficulty=Difficulty(**found["difficulty"]),
    )


def hint(
    puzzle: Puzzle, *, strategy: str = "auto", timeout: float | None = None, **rules: Unpack[Rules]
) -> Step | None:
    """The first step of `explain`; `None` if the board is full.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    text, stated = unpack(puzzle, rules)
    steps = json.loads(_native.explain(text, setting(stated, strategy, timeout), 1))["steps"]
    return Step(**steps[0]) if steps else None


def minimize(puzzle: Puzzle, *, timeout: float | None = None, **rules: Unpack[Rules]) -> Board:
    """A puzzle with the same solution and a subset of the clues, none of which can go.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    text, stated = unpack(puzzle, rules)
    how = setting(stated, timeout=timeout)
    return trusted(_native.minimize(text, how), stated | _alphabet(text, how))


def _alphabet(text: str, how: _native.Setting) -> dict[str, str]:
    """With fewer symbols or others, a board's text alone may no longer show its alphabet."""
    alphabet = _native.alphabet(text, how)
    return {"alphabet": alphabet} if alphabet else {}
