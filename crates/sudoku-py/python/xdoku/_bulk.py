"""Questions about many puzzles at once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._columns import Column, Grids, Numbers, Texts, Words
from ._results import Results
from ._rows import Puzzles, source_of
from ._rules import Rules, plain, positive, setting

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve_many(
    puzzles: Puzzles,
    *,
    first: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """`solve` for each puzzle. The columns are `verdict`, `solution`, `other_solution` and `error`.

    Like its siblings, it releases the GIL, uses all cores, and stops on Ctrl-C. A bad or null row
    has the verdict `malformed`, and disturbs no other.

    Args:
        puzzles: A list of anything that `Board` takes; a NumPy array of strings, or of numbers
            with the shape (n, 81), (n, 9, 9) or the like; a pandas column; or an Arrow array. Do
            not change an array from another thread meanwhile.
        timeout: The seconds that each puzzle may take before its verdict is `unknown`.
        threads: By default one for each core. The results are the same.

    Raises:
        ValueError: The column was read as numbers, or the array's shape is not that of boards.
    """
    return run("first" if first else "solve", puzzles, rules, threads, strategy, timeout)


def validate_many(
    puzzles: Puzzles, *, threads: int | None = None, **rules: Unpack[Rules]
) -> Results:
    """`validate` for each of the puzzles that `solve_many` takes. Columns: `verdict`, `error`."""
    return run("validate", puzzles, rules, threads)


def count_many(
    puzzles: Puzzles,
    *,
    limit: int | None = 1_000_000,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """`count` for each of the puzzles that `solve_many` takes.

    The columns are `verdict`, `count`, `exact` and `error`.
    """
    return run("count", puzzles, rules, threads, strategy, timeout, limit=positive("limit", limit))


def canon_many(puzzles: Puzzles, *, threads: int | None = None, **rules: Unpack[Rules]) -> Results:
    """`canon` for each of the puzzles that `solve_many` takes.

    The columns are `verdict` (`read` or `malformed`), `canon` and `error`.
    """
    return run("canon", puzzles, rules, threads)


def rate_many(
    puzzles: Puzzles,
    *,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """`rate` for each of the puzzles that `solve_many` takes.

    The columns are `verdict`, `rating`, `lower_bound`, `grade`, `technique` and `error`.
    """
    return run("rate", puzzles, rules, threads, strategy, timeout)


def audit_many(
    puzzles: Puzzles,
    labels: Puzzles,
    *,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """Solves each puzzle, and checks the label that is offered as its solution.

    Both arguments are as for `solve_many`. The columns are `verdict`, `label`, `solution` and `error`.
    """
    return run("audit", puzzles, rules, threads, strategy, timeout, labels=labels)


def run(
    task: str,
    puzzles: Puzzles,
    rules: Mapping[str, Any],
    threads: int | None,
    strategy: str | None = None,
    timeout: float | None = None,
    *,
    limit: int | None = None,
    labels: Puzzles = None,
) -> Results:
    """Does a task in the native half, and names its columns."""
    stated = plain(rules)
    source, answers = source_of(puzzles, stated), None
    stated = stated if source.rules is None else source.rules
    if task == "audit":
        given = source_of(labels, stated)
        if not (source.index is None or given.index is None or source.index.equals(given.index)):
            raise ValueError("the puzzles and the labels have different indexes")
        answers = given.rows
    how = setting(stated, strategy, timeout)
    codes, texts, numbers, flags = _native.many(
        task, limit, source.rows, answers, how, positive("threads", threads)
    )
    first, second, errors = (Texts(*column) for column in texts)
    boards = (
        first if source.shape is None else Grids(*texts[0], source.shape, stated.get("alphabet"))
    )
    absent = np.isnan(numbers)
    columns: dict[str, Column] = {}
    if task in ("solve", "first"):
        columns = {"solution": boards, "other_solution": second}
    elif task == "audit":
        columns = {"label": second, "solution": boards}
    elif task in ("canon", "class"):
        columns = {"canon": boards}
    elif task == "count":
        counts = np.nan_to_num(numbers, nan=-1).astype(np.int64)
        columns = {"count": Numbers(counts, absent), "exact": Numbers(flags, absent)}
    elif task == "rate":
        columns = {"rating": Numbers(numbers, absent), "lower_bound": Numbers(flags, absent)}
        columns |= {"grade": second, "technique": first}
    return Results(
        Words(codes, _native.VERDICTS),
        columns | {"error": errors},
        source.kind,
        source.index,
        stated,
    )
