"""Making puzzles."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from . import _native
from ._board import Board, trusted
from ._rules import Rules, plain, positive, setting, whole_number

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate(
    *,
    seed: int | None = None,
    size: int | None = None,
    difficulty: str | None = None,
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | None = None,
    timeout: float | None = None,
    **rules: Unpack[Rules],
) -> Board:
    """A puzzle with exactly one solution, minimal unless `difficulty` or `clues` needs more clues.

    Args:
        seed: The same seed gives the same puzzle as on the command line. By default it is random.
        size: The side, from 4 to 25. By default it is that of the rules, or else 9.
        difficulty: `easy`, `medium`, `hard` or `diabolical`.
        symmetry: `none`, `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`.
        clues: Their number, or the fewest and the most, with `None` for no bound.

    Raises:
        ValueError: There is no such puzzle, or none was found in a fixed number of tries.
        TimeoutError: It took more than `timeout` seconds.
    """
    return generate_many(
        1,
        seed=seed,
        size=size,
        difficulty=difficulty,
        symmetry=symmetry,
        clues=clues,
        timeout=timeout,
        **rules,
    )[0]


def generate_many(
    count: int,
    *,
    seed: int | None = None,
    size: int | None = None,
    difficulty: str | None = None,
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | None = None,
    distinct: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> list[Board]:
    """As many puzzles from `generate`, the same on any number of threads. The timeout is for each.

    With `distinct`, no two are isomorphs, and `ValueError` is raised if there seem not to be so many.
    """
    stated = plain(rules)
    fewest, most = clues if isinstance(clues, tuple | list) else (clues, clues)
    bounds = (fewest or 0, 2**32 - 1 if most is None else most)
    numbers = [("count", count), ("seed", seed), ("size", size), *(("clues", n) for n in bounds)]
    for name, number in numbers:
        if number is not None:
            whole_number(name, number)
    request = {
        "count": count,
        "seed": secrets.randbits(64) if seed is None else seed,
        "size": size,
        "difficulty": difficulty,
        "symmetry": symmetry,
        "clues": None if clues is None else bounds,
        "distinct": bool(distinct),
        "threads": positive("threads", threads),
    }
    lines = _native.generate(request, setting(stated, timeout=timeout))
    return [trusted(line, stated) for line in lines]
