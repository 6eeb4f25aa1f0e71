"""Questions about one puzzle, which may be in any form that `Board` takes.

Each releases the GIL while it works, and stops on Ctrl-C.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._board import Board, Puzzle, trusted, unpack
from ._bulk import nesting, solve_task
from ._records import Difficulty, Explanation, Result, Step
from ._rules import Rules, count_timed_out, from_json, positive, setting

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    puzzle: Puzzle,
    *,
    first: bool = False,
    stats: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Solves a puzzle and proves the solution unique.

    Args:
        first: Find any one solution, and skip the proof.
        stats: Also give `clues`, `guesses` and `nodes`.
        strategy: `auto`, `lanes`, `links`, `bitset`, `learn`, `backtrack` or `local`.
        timeout: The seconds after which the verdict is `unknown`.

    Raises:
        ValueError: The puzzle is malformed. One whose clues clash has the verdict `invalid`.
    """
    found, stated = _ask(solve_task(first, stats), puzzle, rules, strategy, timeout)
    for name in found.keys() & {"solution", "other_solution"}:
        found[name] = trusted(found[name], stated)
    return Result(**found)


def validate(puzzle: Puzzle, **rules: Unpack[Rules]) -> Result:
    """Checks that no filled cell breaks a rule, whether or not the board can be solved.

    The verdict is `valid`, or `invalid` with the clashes as the `error`.

    Raises:
        ValueError: The puzzle is malformed.
    """
    return Result(**_ask("validate", puzzle, rules)[0])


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
        TimeoutError: It took more than `timeout` seconds. Its `lower_bound` is the count so far.
    """
    found, _ = _ask("count", puzzle, rules, strategy, timeout, positive("limit", limit))
    if found["verdict"] == "unknown":
        raise count_timed_out(found["error"], found.get("count", 0))
    return int(found["count"])


def canon(puzzle: Puzzle, **rules: Unpack[Rules]) -> Board:
    """The puzzle's minlex form, which its isomorphs share.

    Above 9x9, and with regions, only relabelling, rotations and reflections are used.

    Raises:
        ValueError: The puzzle is malformed.
    """
    found, stated = _ask("canon", puzzle, rules)
    return trusted(found["canon"], stated | _alphabet(puzzle, rules))


def rate(
    puzzle: Puzzle,
    *,
    nested: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Difficulty:
    """How hard the puzzle is for a person. With `nested`, ratings go on past 9.5 to about 11.9.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    return _difficulty(_ask_proper(nesting("rate", nested), puzzle, rules, strategy, timeout)[0])


def explain(
    puzzle: Puzzle,
    *,
    nested: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Explanation:
    """Solves the puzzle as a person would, easiest step first. `nested` is as for `rate`.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    found, stated = _ask_proper(nesting("explain", nested), puzzle, rules, strategy, timeout)
    return Explanation(
        steps=[Step(**step) for step in json.loads(found["steps"])],
        solution=trusted(found["solution"], stated),
        difficulty=_difficulty(found),
    )


def hint(
    puzzle: Puzzle,
    *,
    nested: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Step | None:
    """The first step of `explain`; `None` if the board is full.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    steps = json.loads(
        _ask_proper(nesting("hint", nested), puzzle, rules, strategy, timeout)[0]["steps"]
    )
    return Step(**steps[0]) if steps else None


def minimize(puzzle: Puzzle, *, timeout: float | None = None, **rules: Unpack[Rules]) -> Board:
    """A puzzle with the same solution and a subset of the clues, none of which can go.

    Raises:
        ValueError: The puzzle is malformed, or does not have exactly one solution.
        TimeoutError: It took more than `timeout` seconds.
    """
    found, stated = _ask_proper("minimize", puzzle, rules, None, timeout)
    return trusted(found["minimized"], stated | _alphabet(puzzle, rules))


def _ask(
    task: str,
    puzzle: Puzzle,
    rules: Mapping[str, Any],
    strategy: str | None = None,
    timeout: float | None = None,
    limit: int | None = None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields of a task's answer that apply, and the keywords for the puzzle's rules."""
    text, stated = unpack(puzzle, rules)
    found = _native.one(task, limit, text, setting(stated, strategy, timeout))
    return found, from_json(found.pop("rules"), stated) if "rules" in found else stated


def _ask_proper(
    task: str, puzzle: Puzzle, rules: Mapping[str, Any], strategy: str | None, timeout: float | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Like `_ask`, for a task that needs exactly one solution."""
    found, stated = _ask(task, puzzle, rules, strategy, timeout)
    if (verdict := found["verdict"]) == "unknown":
        raise TimeoutError(found["error"])
    if verdict == "malformed":
        raise ValueError(found["error"])
    if verdict != "unique":
        raise ValueError(f"the puzzle must have exactly one solution, but its verdict is {verdict}")
    return found, stated


def _difficulty(found: Mapping[str, Any]) -> Difficulty:
    fields = {name: found[name] for name in ("rating", "lower_bound", "grade")}
    fields |= {name: found.get(name) for name in ("technique", "pearl", "diamond")}
    return Difficulty(**fields)


def _alphabet(puzzle: Puzzle, rules: Mapping[str, Any]) -> dict[str, str]:
    """With fewer symbols or others, a board's text alone may no longer show its alphabet."""
    text, stated = unpack(puzzle, rules)
    alphabet = _native.alphabet(text, setting(stated))
    return {"alphabet": alphabet} if alphabet else {}
