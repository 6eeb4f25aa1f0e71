"""Dask data frames of puzzles, and counts of exact covers. Install it as `xdoku[dask]`.

Each function is lazy, and keeps any frame's order and index. A task uses one thread, since Dask
runs one on each of a worker's threads already; `threads` changes that. As on the command line, columns
such as `rules` and `regions` give each row its own, and one such as `cages` makes it malformed.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

try:
    import dask.dataframe as dd
    import pandas as pd
    from dask.delayed import Delayed, delayed
except ImportError as error:
    raise ImportError('xdoku.dask needs Dask: pip install "xdoku[dask]"') from error

from ._bulk import audit_many, rate_many, run, score_many, solve_many
from ._cover import count
from ._problem import Items, Options, Problem, problem
from ._results import Results
from ._rows import RuleColumns, read_as_numbers
from ._rules import Rules, plain, reading, setting

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["audit", "count_covers", "dedupe", "rate", "score", "solve"]

_CLASS, _PLACE, _INDEX = "__xdoku_class", "__xdoku_place", "__xdoku_index"
# A row's place is its partition's number times this, plus its own number there.
_PARTITION = 1 << 40
_SAMPLE = 1000
# The text reader takes -1 for a blank, so a list that has one is left to it.
_PRINTED_LIST = re.compile(r"\[(?:[][0-9., ]|None|nan|True|False)*\]")


def solve(
    frame: dd.DataFrame,
    column: str = "puzzle",
    *,
    first: bool = False,
    stats: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = 1,
    errors: bool = False,
    **rules: Unpack[Rules],
) -> dd.DataFrame:
    """Adds the columns `verdict` and `solution`. The keywords are as for `xdoku.solve_many`.

    `errors=True` adds `error` too. As on the command line, an added column whose name is taken gets the prefix `xdoku_`.

    Raises:
        ValueError: The column is missing, or was read as numbers. That may show only on computing.
    """
    task = partial(
        solve_many,
        first=first,
        stats=stats,
        strategy=strategy,
        timeout=timeout,
        threads=threads,
        **plain(rules),
    )
    return _with_answers(
        frame,
        task,
        [column],
        ["verdict", "solution"] + ["clues", "guesses", "nodes"] * stats + ["error"] * errors,
    )


def audit(
    frame: dd.DataFrame,
    column: str = "puzzle",
    label_column: str = "solution",
    *,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = 1,
    errors: bool = False,
    **rules: Unpack[Rules],
) -> dd.DataFrame:
    """Adds the columns `verdict` and `label`, as `xdoku.audit_many` finds them.

    `errors=True` adds `error` too.

    Raises:
        ValueError: A column is missing, or was read as numbers. That may show only on computing.
    """
    task = partial(audit_many, strategy=strategy, timeout=timeout, threads=threads, **plain(rules))
    return _with_answers(
        frame, task, [column, label_column], ["verdict", "label"] + ["error"] * errors
    )


def score(
    frame: dd.DataFrame,
    column: str = "puzzle",
    prediction_column: str = "prediction",
    label_column: str | None = None,
    *,
    timeout: float | None = None,
    threads: int | None = 1,
    errors: bool = False,
    **rules: Unpack[Rules],
) -> dd.DataFrame:
    """Adds the columns `outcome` and `prediction`, as `xdoku.score_many` finds them.

    The labels are by default in `solution`, if there is such a column. `errors=True` adds `error` too.

    Raises:
        ValueError: A column is missing, or was read as numbers. That may show only on computing.
    """
    _check(frame, [])
    if label_column is None and "solution" in set(frame.columns) - {column, prediction_column}:
        label_column = "solution"
    task = partial(score_many, timeout=timeout, threads=threads, **plain(rules))
    columns = [column, prediction_column, *([] if label_column is None else [label_column])]
    return _with_answers(frame, task, columns, ["outcome", "prediction"] + ["error"] * errors)


def rate(
    frame: dd.DataFrame,
    column: str = "puzzle",
    *,
    nested: bool = False,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = 1,
    errors: bool = False,
    **rules: Unpack[Rules],
) -> dd.DataFrame:
    """Adds the columns of `xdoku.rate_many`, with `error` only if `errors=True`.

    Raises:
        ValueError: The column is missing, or was read as numbers. That may show only on computing.
    """
    task = partial(
        rate_many,
        nested=nested,
        strategy=strategy,
        timeout=timeout,
        threads=threads,
        **plain(rules),
    )
    fields = ["verdict", "rating", "lower_bound", "grade", "technique"]
    fields += ["pearl", "diamond"] * nested + ["error"] * errors
    return _with_answers(frame, task, [column], fields)


def dedupe(
    frame: dd.DataFrame,
    column: str = "puzzle",
    *,
    same_solution: bool = False,
    threads: int | None = 1,
    **rules: Unpack[Rules],
) -> dd.DataFrame:
    """Keeps the first row of each class of isomorphs, across all partitions, and malformed rows.

    `same_solution` is as for `xdoku.dedupe`. It shuffles the rows twice: once to bring each class together, and once to restore the order.

    Raises:
        ValueError: The column is missing, or was read as numbers. That may show only on computing.
    """
    _check(frame, [column])
    task = "solution class" if same_solution else "class"
    classify = partial(_classify, task=task, column=column, threads=threads, rules=plain(rules))
    marked = frame.map_partitions(classify, meta=classify(frame._meta))
    kept = marked.shuffle(_CLASS).map_partitions(_first_of_each_class, meta=marked._meta)
    divisions = [number * _PARTITION for number in range(frame.npartitions + 1)]
    ordered = kept.set_index(_PLACE, divisions=divisions)
    restore = partial(_restore, index_name=frame._meta.index.name)
    result: dd.DataFrame = ordered.map_partitions(restore, meta=frame._meta, clear_divisions=True)
    return result


def count_covers(
    options: Options,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    parts: int = 64,
    whole_for: float = 5,
    strategy: str = "auto",
    threads: int | None = 1,
) -> Delayed:
    """What `xdoku.count_covers` gives, once it is computed, with a task for each of so many parts.

    A part is the same on every machine, so Dask can give one whose worker dies to another. Several
    parts for each thread of the cluster keep all of them busy to the end. Before them, one task tries
    the whole count for `whole_for` seconds, since a tiling can be far quicker whole than in parts.
    """
    stated = problem(options, items, secondary)
    # This checks the keywords now, and not on some worker later.
    stated.search(strategy, 1e-9, threads, (1, parts)).count(1)
    # Workers need no names, which may be of types that they cannot import.
    shared = delayed(replace(stated, names=[]), traverse=False)
    task = partial(delayed(_count_part), shared, strategy=strategy, threads=threads)
    whole = task(None, whole_for) if whole_for else None
    counts = [task((k, parts), None, whole) for k in range(1, parts + 1)]
    total: Delayed = delayed(sum)(counts)
    return total


def _count_part(
    stated: Problem,
    part: tuple[int, int] | None,
    timeout: float | None,
    whole: int | None = None,
    *,
    strategy: str,
    threads: int | None,
) -> int | None:
    """`None` after a timeout. If the `whole` count is known, the first part has all of it."""
    if part and whole is not None:
        return whole if part[0] == 1 else 0
    try:
        return count(stated, None, strategy, timeout, threads, part)
    except TimeoutError:
        return None


def _check(frame: dd.DataFrame, columns: list[str]) -> None:
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(
            f"expected a Dask data frame, not {type(frame).__module__}.{type(frame).__name__}"
        )
    for column in columns:
        if column not in frame.columns:
            raise ValueError(f"there is no column {column!r}; there are {list(frame.columns)}")
        # In pandas 2.1, `is_numeric_dtype` fails on a column of Arrow's tensors.
        dtype = frame.dtypes[column]
        if dtype.kind in "biufc" or str(dtype).startswith("decimal"):
            raise read_as_numbers()


def _with_answers(
    frame: dd.DataFrame, task: partial[Results], columns: list[str], fields: list[str]
) -> dd.DataFrame:
    _check(frame, columns)
    add = partial(_add_answers, task=task, columns=columns, fields=fields)
    # Trying it on no rows checks the keywords now, and not on some worker later.
    result: dd.DataFrame = frame.map_partitions(add, meta=add(frame._meta))
    return result


def _add_answers(
    part: pd.DataFrame, task: partial[Results], columns: list[str], fields: list[str]
) -> pd.DataFrame:
    rules = _own_rules(part.drop(columns=columns), task.keywords)
    results = task(*(_texts(part[column]) for column in columns), rules=rules)
    part = part.copy(deep=False)
    for field in fields:
        name = field
        while name in part.columns:
            name = f"xdoku_{name}"
        part[name] = results[field].array
    return part


def _own_rules(part: pd.DataFrame, keywords: Mapping[str, Any]) -> RuleColumns:
    """The columns that hold rules, going by their names."""
    if (wanted := keywords.get("regions_column")) is not None and wanted not in part.columns:
        raise ValueError(f"there is no column {wanted!r}; there are {list(part.columns)}")
    holds_rules = setting(reading(keywords)).holds_rules
    return RuleColumns({str(name): part[name] for name in part.columns if holds_rules(str(name))})


def _texts(column: pd.Series[Any]) -> pd.Series[Any]:
    """Undoes the harm of Dask's making objects into strings.

    Lists become lists again, so that they are read as in `solve_many`. Puzzles that pandas read as
    long integers are refused. They show as nothing but digits, with no leading zero anywhere, and
    several too short.
    """
    start = [text for text in column.head(_SAMPLE) if isinstance(text, str)]
    are_integers = all(text.isdecimal() and text[0] != "0" for text in start)
    if are_integers and sum(math.isqrt(len(text)) ** 2 != len(text) for text in start) > 1:
        raise read_as_numbers()
    if any(map(_PRINTED_LIST.fullmatch, start)):
        return pd.Series([_as_list(text) for text in column], column.index, object)
    return column


def _as_list(text: Any) -> Any:
    if not isinstance(text, str) or not _PRINTED_LIST.fullmatch(text):
        return text
    try:
        return json.loads(text.lower().replace("none", "null").replace("nan", "NaN"))
    except (ValueError, RecursionError):
        return text


def _classify(
    part: pd.DataFrame,
    task: str,
    column: str,
    threads: int | None,
    rules: Mapping[str, Any],
    partition_info: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    first = (partition_info["number"] if partition_info else 0) * _PARTITION
    marked = part.assign(**{_INDEX: part.index}).reset_index(drop=True)
    marked[_PLACE] = pd.RangeIndex(first, first + len(part))
    keywords = {**rules, "rules": _own_rules(part.drop(columns=column), rules)}
    forms = run(task, _texts(marked[column]), keywords, threads)["class"]
    # A malformed row is in a class of its own.
    marked[_CLASS] = forms.fillna("#" + marked[_PLACE][forms.isna()].astype(forms.dtype))
    return marked


def _first_of_each_class(part: pd.DataFrame) -> pd.DataFrame:
    return part.sort_values(_PLACE).drop_duplicates(_CLASS)


def _restore(part: pd.DataFrame, index_name: str | None) -> pd.DataFrame:
    return part.sort_index().drop(columns=_CLASS).set_index(_INDEX).rename_axis(index_name)
