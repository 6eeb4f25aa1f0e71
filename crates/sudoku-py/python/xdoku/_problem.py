"""An exact-cover problem over the caller's own items, checked and numbered."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rules import positive, setting

Option: TypeAlias = Iterable[Hashable] | Mapping[Any, Hashable]
Options: TypeAlias = Iterable[Option] | Mapping[Any, Option]
Items: TypeAlias = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]]
Costs: TypeAlias = Iterable[int] | Mapping[Any, int]
Part: TypeAlias = tuple[int, int] | str

# A warning is about the call of the public function that makes the problem.
_CALLER = 3


@dataclass(frozen=True)
class Problem:
    """Plain data, so that it can be sent to another process."""

    names: list[Any]
    items: list[tuple[int, int] | None]
    options: list[list[tuple[int, int | None]]]
    costs: list[int]

    def search(
        self, strategy: str, timeout: float | None, threads: int | None, part: Part | None
    ) -> _native.CoverSearch:
        how, threads = setting({}, strategy, timeout), positive("threads", threads)
        text = part if isinstance(part, str | None) else "/".join(map(str, part))
        return _native.CoverSearch(self.items, self.options, self.costs, text, threads, how)

    def named(self, solution: Iterable[int]) -> list[Any]:
        return [self.names[option] for option in solution]


def problem(
    options: Options, items: Items | None, secondary: Iterable[Hashable], costs: Costs | None = None
) -> Problem:
    if isinstance(items, str) or isinstance(secondary, str):
        raise TypeError("items and secondary are collections of items; put a lone one in a list")
    columns, options = _from_matrix(options) or (None, options)
    named = options.items() if isinstance(options, Mapping) else enumerate(options)
    entries = {name: _entries(name, option) for name, option in named}
    optional = dict.fromkeys(secondary)
    if items is None:
        known = entries.values() if columns is None else [columns]
        items = (item for some in known for item in some if item not in optional)
    times = items if isinstance(items, Mapping) else dict.fromkeys(items, 1)
    bounds = {item: _bounds(item, wanted) for item, wanted in times.items()}
    for item in bounds.keys() & optional.keys():
        raise ValueError(f"item {item!r} is among both the items and the secondary ones")
    numbers = {item: number for number, item in enumerate([*bounds, *optional])}
    palette: dict[Hashable, int] = {}

    def number_of(colour: Hashable) -> int | None:
        return None if colour is None else palette.setdefault(colour, len(palette))

    numbered, dropped = {}, []
    for name, option in entries.items():
        for item, colour in option.items():
            if item not in numbers:
                raise ValueError(f"option {name!r} has {item!r}, which is not among the items")
            if colour is not None and item in bounds:
                raise ValueError(f"option {name!r} colours {item!r}, which is not secondary")
        if not option:
            dropped.append(name)
        elif bounds.keys().isdisjoint(option):
            raise ValueError(f"option {name!r} has no item that must be covered")
        else:
            numbered[name] = [(numbers[item], number_of(colour)) for item, colour in option.items()]
    if dropped:
        others = f", and so are {len(dropped) - 1} more" if dropped[1:] else ""
        message = f"option {dropped[0]!r} has no items, so it is dropped{others}"
        warnings.warn(message, stacklevel=_CALLER)
    priced = {} if costs is None else _costs(costs, entries)
    kept_costs = [cost for name, cost in priced.items() if name in numbered]
    return Problem(
        [*numbered], [*bounds.values(), *optional.values()], [*numbered.values()], kept_costs
    )


def _from_matrix(options: Any) -> tuple[list[Hashable], dict[Any, list[Hashable]]] | None:
    """The columns and the rows of a matrix of 0s and 1s; `None` if the rows are lists of items."""
    if hasattr(options, "tocsr"):
        return _from_sparse(options.tocsr())
    is_array = len(getattr(options, "shape", ())) == 2
    if not is_array and not _are_rows_of_bits(options):
        return None
    matrix = np.asarray(options)
    if matrix.dtype.kind not in "biufO" or not ((matrix == 0) | (matrix == 1)).all():
        if hasattr(options, "columns"):
            raise ValueError("a data frame must hold only 0s and 1s, with a column for each item")
        return None
    if not hasattr(options, "columns") and _may_list_items(matrix):
        if is_array:
            advice = "if it is a matrix of 0s and 1s, give it as booleans"
            message = f"each row of the array is taken as a list of items; {advice}"
            warnings.warn(message, stacklevel=_CALLER + 1)
        return None
    columns = list(getattr(options, "columns", range(matrix.shape[1])))
    names = list(options.index if is_array and hasattr(options, "index") else range(len(matrix)))
    if len(set(names)) < len(names) or len(set(columns)) < len(columns):
        raise ValueError("the rows and the columns of a data frame must each have different names")
    return columns, {
        name: [columns[at] for at in np.flatnonzero(row)]
        for name, row in zip(names, matrix, strict=True)
    }


def _may_list_items(bits: NDArray[Any]) -> bool:
    """Whether these are integers, and no row repeats one. Only a narrow matrix can be so."""
    is_narrow = bits.shape[1] == 1 or (bits.shape[1] == 2 and bool((bits.sum(axis=1) == 1).all()))
    return is_narrow and bits.dtype.kind in "iu" and bits.size > 0


def _are_rows_of_bits(options: Any) -> bool:
    if not isinstance(options, list | tuple) or not options:
        return False
    are_rows = all(
        isinstance(row, list | tuple | np.ndarray) and len(row) == len(options[0])
        for row in options
    )
    return are_rows and all(
        isinstance(cell, int | float | np.number | np.bool_) and cell in (0, 1)
        for row in options
        for cell in row
    )


def _from_sparse(matrix: Any) -> tuple[list[Hashable], dict[Any, list[Hashable]]]:
    if not np.isin(matrix.data, (0, 1)).all():
        raise ValueError("a sparse matrix must hold only 0s and 1s")
    rows: dict[Any, list[Hashable]] = {row: [] for row in range(matrix.shape[0])}
    for row, column in zip(*(axis.tolist() for axis in matrix.nonzero()), strict=True):
        rows[row].append(column)
    return list(range(matrix.shape[1])), rows


def _entries(name: object, option: Option) -> Mapping[Any, Hashable]:
    if isinstance(option, Mapping):
        return option
    entries: dict[Hashable, None] = {}
    for item in option:
        if item in entries:
            raise ValueError(f"option {name!r} has {item!r} twice")
        entries[item] = None
    return entries


def _bounds(item: object, wanted: int | tuple[int, int]) -> tuple[int, int]:
    fewest, most = wanted if isinstance(wanted, tuple | list) else (wanted, wanted)
    if not (0 <= fewest <= most < 2**32 and most > 0):
        raise ValueError(f"item {item!r} cannot be covered from {fewest} to {most} times")
    return fewest, most


def _costs(costs: Any, options: Mapping[Any, object]) -> dict[Any, int]:
    """The cost of each option, in the options' order."""
    # A series of pandas goes by its index, as a mapping does.
    if hasattr(costs, "items"):
        given = dict(costs.items())
    elif len(costs := list(costs)) == len(options):
        given = dict(zip(options, costs, strict=True))
    else:
        raise ValueError(f"there are {len(costs)} costs for {len(options)} options")
    for name in given.keys() ^ options.keys():
        cause = "has no cost" if name in options else "has a cost, but is not among the options"
        raise ValueError(f"option {name!r} {cause}")
    return {name: _cost(name, given[name]) for name in options}


def _cost(name: object, cost: Any) -> int:
    whole = (
        int(cost) if isinstance(cost, float | np.floating) and float(cost).is_integer() else cost
    )
    if not hasattr(whole, "__index__") or not 0 <= operator.index(whole) < 2**64:
        raise ValueError(
            f"option {name!r} costs {cost!r}, but a cost is a whole number from 0 to 2**64 - 1"
        )
    return operator.index(whole)
