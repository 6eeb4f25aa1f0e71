"""Making puzzles."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import _native
from ._board import Board, trusted
from ._rules import Rules, from_json, plain, positive, setting, whole_number

if TYPE_CHECKING:
    from typing_extensions import Unpack

# The native half takes a range that ends here to have no end.
_NO_HIGHEST_RATING = 25.5


def generate(
    *,
    seed: int | None = None,
    size: int | None = None,
    difficulty: str | None = None,
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | None = None,
    rating: float | tuple[float | None, float | None] | None = None,
    variant: str | Sequence[str] = (),
    jigsaw: bool = False,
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
        rating: A rating such as 4.2, or likewise the least and the greatest.
        variant: One or more of `killer`, `thermo`, `kropki`, `arrow`, `xv`, `greater` and
            `sandwich`. The marks that are drawn are among the board's `rules`.
        jigsaw: Whether to draw random regions in place of the boxes.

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
        rating=rating,
        variant=variant,
        jigsaw=jigsaw,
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
    rating: float | tuple[float | None, float | None] | None = None,
    variant: str | Sequence[str] = (),
    jigsaw: bool = False,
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
    least, hardest = rating if isinstance(rating, tuple | list) else (rating, rating)
    ratings = (least or 0.0, _NO_HIGHEST_RATING if hardest is None else hardest)
    request = {
        "count": count,
        "seed": secrets.randbits(64) if seed is None else seed,
        "size": size,
        "difficulty": difficulty,
        "symmetry": symmetry,
        "clues": None if clues is None else bounds,
        "rating": None if rating is None else ratings,
        "variants": variant.split(",") if isinstance(variant, str) else list(variant),
        "jigsaw": bool(jigsaw),
        "distinct": bool(distinct),
        "threads": positive("threads", threads),
    }
    lines = _native.generate(request, setting(stated, timeout=timeout))
    return [trusted(line, from_json(own, stated) if own else stated) for line, own in lines]
