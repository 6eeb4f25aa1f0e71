"""Choosing among many puzzles: without repeats, or in sets that leak nothing to each other."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._bulk import run
from ._results import Results
from ._rows import Puzzles, rules_by_row
from ._rules import Rules, is_null, whole_number

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SETS = ("train", "validation", "test")
_MOST_STRATA = 1 << 16


def dedupe(
    puzzles: Puzzles,
    *,
    against: Puzzles = None,
    same_solution: bool = False,
    indices: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Any:
    """The first puzzle of each class of isomorphs, in the kind of container that they came in.

    Rows that are malformed or time out are kept with a warning, since they may be new.

    Args:
        puzzles: As for `solve_many`.
        against: More puzzles, whose isomorphs are dropped too. Rules for each row are not theirs.
        same_solution: Puzzles are also the same if their only solutions are isomorphs.
        indices: Give the positions of the rows as a NumPy array, in place of the puzzles.
    """
    task, puzzles = "solution class" if same_solution else "class", kept_whole(puzzles)
    seen: set[str | None] = set()
    if against is not None:
        earlier = run(task, against, rules_by_row(rules)[0], threads, timeout=timeout)
        warn_of_faults(earlier, "among those to compare against were passed over")
        seen.update(earlier._column("class").to_list())
    found, kept = run(task, puzzles, rules, threads, timeout=timeout), []
    warn_of_faults(found, "were kept")
    for row, key in enumerate(found._column("class").to_list()):
        if key is None or key not in seen:
            seen.add(key)
            kept.append(row)
    positions = np.array(kept, np.intp)
    return positions if indices else take(puzzles, positions)


def split(
    puzzles: Puzzles,
    labels: Puzzles = None,
    *,
    test: float = 0.1,
    validation: float = 0.0,
    seed: int = 0,
    group_by: Iterable[Any] | None = None,
    indices: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> dict[str, Any]:
    """Deals the puzzles to `train`, `validation` and `test`, as the command line does.

    Isomorphs, and rows whose solutions are isomorphs, land in one set. Each set is in the kind of
    container that the puzzles came in, and one with a share of 0 is left out.

    Args:
        labels: The solutions, which matter only for puzzles that have several.
        test: The share of the rows for the test set, and `validation` for its own.
        group_by: A value for each row, such as a grade. Each value is divided by the shares too.
        indices: Give the positions of each set's rows as a NumPy array, in place of the puzzles.
    """
    seed, puzzles = whole_number("seed", seed), kept_whole(puzzles)
    found = run("solution class", puzzles, rules, threads, timeout=timeout, labels=labels)
    warn_of_faults(found, "were each dealt alone")
    links = [found._column(name).to_numpy() for name in ("link", "label_link")]
    sets = _native.split(links, _strata(group_by, len(found)), validation, test, seed)
    shares = zip(_SETS, (1, validation, test), strict=True)
    rows = {name: np.flatnonzero(sets == at) for at, (name, share) in enumerate(shares) if share}
    return rows if indices else {name: take(puzzles, own) for name, own in rows.items()}


def _strata(values: Any, rows: int) -> NDArray[np.uint16]:
    if values is None:
        return np.zeros(rows, np.uint16)
    if isinstance(values, str):
        raise TypeError('group_by is a value for each row, such as table["grade"], not a name')
    numbers: dict[Any, int] = {}
    values = values.to_pylist() if hasattr(values, "to_pylist") else values
    strata = [
        numbers.setdefault(None if is_null(value) else value, len(numbers)) for value in values
    ]
    if len(strata) != rows:
        raise ValueError(f"there are {rows} puzzles, but {len(strata)} values to group by")
    if len(numbers) > _MOST_STRATA:
        raise ValueError(f"there are more than {_MOST_STRATA} different values to group by")
    return np.array(strata, np.uint16)


def kept_whole(puzzles: Puzzles) -> Puzzles:
    """The puzzles in a form that can be read again, and by position."""
    is_container = hasattr(puzzles, "__getitem__") or isinstance(puzzles, str | Mapping)
    return (
        list(puzzles)
        if isinstance(puzzles, Iterator) or (not is_container and isinstance(puzzles, Iterable))
        else puzzles
    )


def take(puzzles: Puzzles, rows: NDArray[np.intp]) -> Any:
    """Some rows of any container, in another of its kind."""
    if isinstance(puzzles, np.ndarray):
        return puzzles[rows]
    for method in "gather", "take":
        if hasattr(puzzles, method):
            return getattr(puzzles, method)(rows)
    return [puzzles[row] for row in rows.tolist()]


def warn_of_faults(results: Results, fate: str) -> NDArray[np.intp]:
    """Warns the caller's caller of the rows that are malformed or timed out, and gives their positions."""
    rows = results._rows_other_than("read")
    if len(rows):
        first = f"row {rows[0]}: {results._column('error').at(int(rows[0])) or 'timed out'}"
        warnings.warn(f"{len(rows)} rows that could not be used {fate}; {first}", stacklevel=3)
    return rows
