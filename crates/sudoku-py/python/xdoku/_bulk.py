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
    "automorphisms": ["canon", "automorphisms", "error"],
    "class": ["class", "error"],
    "solution class": ["class", "link", "label_link", "error"],
    "augment": ["puzzle", "solution", "error"],
    "score": ["outcome", "prediction", "blank_cells", "right_cells", "error"],
    "explain": ["steps", "solution", "rating", "lower_bound", "grade", "technique", "error"],
    "hint": ["steps", "error"],
    "rate": ["rating", "lower_bound", "grade", "technique", "error"],
    "audit": ["label", "solution", "error"],
}
_FIELDS |= {
    f"{task} stats": [*_FIELDS[task], "clues", "guesses", "nodes"] for task in ("solve", "first")
}
_FIELDS |= {f"{task} nested": [*_FIELDS[task], "pearl", "diamond"] for task in ("rate", "explain")}
_FIELDS["hint nested"] = _FIELDS["hint"]


def solve_many(
    puzzles: Puzzles,
    *,
    first: bool = False,
    stats: bool = False,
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
        stats: Add the columns `clues`, `guesses` and `nodes`.
        timeout: The seconds that each puzzle may take before its verdict is `unknown`.
        threads: By default one for each core. The results are the same.
        rules: The keywords of `Rules`. `rules` and `regions` may have a value for each row.

    Raises:
        ValueError: The column was read as numbers, or the array's shape is not that of boards.
    """
    return run(solve_task(first, stats), puzzles, rules, threads, strategy, timeout)


def solve_task(first: bool, stats: bool) -> str:
    return ("first" if first else "solve") + (" stats" if stats else "")


def nesting(task: str, nested: bool) -> str:
    return f"{task} nested" if nested else task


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

    The columns are `verdict`, `count`, `exact` and `error`. A column holds counts up to 2**63 - 1,
    so that is the highest limit here.
    """
    most = min(positive("limit", limit) or 2**63, 2**63 - 1)
    return run("count", puzzles, rules, threads, strategy, timeout, number=most)


def canon_many(
    puzzles: Puzzles,
    *,
    automorphisms: bool = False,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """`canon` for each of the puzzles that `solve_many` takes.

    The columns are `verdict` (`read` or `malformed`), `canon` and `error`, and `automorphisms` if asked for.
    """
    return run("automorphisms" if automorphisms else "canon", puzzles, rules, threads)


def rate_many(
    puzzles: Puzzles,
    *,
    nested: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """`rate` for each of the puzzles that `solve_many` takes.

    The columns are `verdict`, `rating`, `lower_bound`, `grade`, `technique` and `error`, and with
    `nested` also `pearl` and `diamond`.
    """
    return run(nesting("rate", nested), puzzles, rules, threads, strategy, timeout)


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


def score_many(
    puzzles: Puzzles,
    predictions: Puzzles,
    labels: Puzzles = None,
    *,
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """Judges each prediction by the rules. A text may be a language model's whole response.

    All three are as for `solve_many`. The columns are `verdict` (whether the puzzle was `read`), `outcome`
    (`exact`, `valid`, `wrong` or `malformed`), `prediction` (the board that was judged), `blank_cells`,
    `right_cells` and `error`. `tally()` counts the outcomes.
    """
    if predictions is None:
        raise TypeError("expected many predictions, not None")
    return run(
        "score", puzzles, rules, threads, None, timeout, labels=labels, predictions=predictions
    )


def explain_many(
    puzzles: Puzzles,
    *,
    hint: bool = False,
    nested: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Results:
    """`explain` for each of the puzzles that `solve_many` takes, or with `hint` just the first step.

    The columns are those of `rate_many`, `solution`, and `steps` as JSON. A row has them as `Step`s.
    """
    task = nesting("hint" if hint else "explain", nested)
    return run(task, puzzles, rules, threads, strategy, timeout)


def run(
    task: str,
    puzzles: Puzzles,
    rules: Mapping[str, Any],
    threads: int | None,
    strategy: str | None = None,
    timeout: float | None = None,
    *,
    number: int | None = None,
    labels: Puzzles = None,
    predictions: Puzzles = None,
) -> Results:
    """Does a task in the native half, and wraps its columns. The `number` is a limit or a seed."""
    shared, row_rules = rules_by_row(rules)
    stated = plain(shared)
    source = source_of(puzzles, stated)
    stated = stated if source.rules is None else source.rules
    if row_rules and source.row_rules:
        raise ValueError("the boards have rules of their own, so give no more for each row")
    grids = {"labels": labels, "predictions": predictions}
    wanted = [
        noun
        for noun, rows in grids.items()
        if rows is not None or (task, noun) == ("audit", "labels")
    ]
    for noun, other in {
        "rules": rules.get("rules"),
        "regions": rules.get("regions"),
        **grids,
    }.items():
        index = getattr(other, "index", None)
        if source.index is not None and hasattr(index, "equals") and not source.index.equals(index):
            raise ValueError(f"the puzzles and the {noun} have different indexes")
    request = {
        "task": task,
        "number": number,
        "fields": _FIELDS[task],
        "puzzles": source.rows,
        **{
            noun: source_of(rows, stated).rows if noun in wanted else None
            for noun, rows in grids.items()
        },
        "rules": source.row_rules or row_rules,
        "threads": positive("threads", threads),
    }
    codes, parts = _native.many(request, setting(stated, strategy, timeout))
    found = {
        name: column_of(kind, lengths, data, source.layout, stated.get("alphabet"))
        for name, (kind, lengths, data) in zip([*_FIELDS[task], "rules"], parts, strict=True)
    }
    own = found.pop("rules")
    return Results(Words(codes, _native.verdicts()), found, source.kind, source.index, stated, own)
