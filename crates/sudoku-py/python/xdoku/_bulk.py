"""Questions about many puzzles at once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._columns import Words, column_of
from ._results import Results
from ._rows import Puzzles, rules_by_row, source_of
from ._rules import Rules, plain, positive, setting

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FIELDS = {
    "solve": ["solution", "other_solution", "error"],
    "first": ["solution", "other_solution", "error"],
    "validate": ["error"],
    "count": ["count", "exact", "error"],
    "canon": ["canon", "error"],
    "class": ["class"],
    "rate": ["rating", "lower_bound", "grade", "technique", "error"],
    "audit": ["label", "solution", "error"],
}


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
            with the shape (n, 81), (n, 9, 9) or the like; a pandas or polars column; or an Arrow
            array. Do not change an array from another thread meanwhile.
        timeout: The seconds that each puzzle may take before its verdict is `unknown`.
        threads: By default one for each core. The results are the same.
        rules: The keywords of `Rules`. `rules` and `regions` may have a value for each row.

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
    """Does a task in the native half, and wraps its columns."""
    shared, row_rules = rules_by_row(rules)
    stated = plain(shared)
    source, answers = source_of(puzzles, stated), None
    stated = stated if source.rules is None else source.rules
    if row_rules and source.row_rules:
        raise ValueError("the boards have rules of their own, so give no more for each row")
    columns = [rules.get("rules"), rules.get("regions")]
    if task == "audit":
        answers = source_of(labels, stated).rows
    for noun, other in zip(("rules", "regions", "labels"), [*columns, labels], strict=True):
        index = getattr(other, "index", None)
        if source.index is not None and hasattr(index, "equals") and not source.index.equals(index):
            raise ValueError(f"the puzzles and the {noun} have different indexes")
    request = {
        "task": task,
        "limit": limit,
        "fields": _FIELDS[task],
        "puzzles": source.rows,
        "labels": answers,
        "rules": source.row_rules or row_rules,
        "threads": positive("threads", threads),
    }
    codes, parts = _native.many(request, setting(stated, strategy, timeout))
    found = {
        name: column_of(kind, lengths, data, source.layout, stated.get("alphabet"))
        for name, kind, lengths, data in parts
    }
    own = found.pop("rules")
    return Results(Words(codes, _native.verdicts()), found, source.kind, source.index, stated, own)
