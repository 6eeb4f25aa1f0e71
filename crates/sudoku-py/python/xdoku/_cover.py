"""Exact cover over the caller's own items."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from . import _native
from ._rules import positive, setting

Option: TypeAlias = Iterable[Hashable] | Mapping[Any, Hashable]
Options: TypeAlias = Iterable[Option] | Mapping[Any, Option]
Items: TypeAlias = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]]


def cover(
    options: Options,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[list[Any]]:
    """Lists the sets of options that hold each item exactly once.

    >>> cover({"A": [1, 2], "B": [2, 3], "C": [3]})
    [['A', 'C']]

    Args:
        options: A mapping from each option's name to its items, which may be anything hashable; or
            a list, whose options are named by their positions. An option may map its items to
            colours, with `None` for no colour.
        items: The items that must be covered; by default all but the secondary ones. A mapping
            gives how many times each must be, as a number or as the fewest and the most.
        secondary: Items that may be covered at most once, or by any options of the same colour.
        limit: Stop at this many solutions.
        threads: By default one for each core. The order of the solutions is the same.

    Returns:
        Each solution as its options' names, in the order that those were given.

    Raises:
        ValueError: An option repeats an item, has an unknown one, or has only secondary ones.
        TimeoutError: It took more than `timeout` seconds.
    """
    return _search(options, items, secondary, limit, timeout, threads, lists=True)[1]


def count_covers(
    options: Options,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> int:
    """The number of solutions that `cover` would list, found much faster."""
    return _search(options, items, secondary, limit, timeout, threads, lists=False)[0]


def _search(
    options: Options,
    items: Items | None,
    secondary: Iterable[Hashable],
    limit: int | None,
    timeout: float | None,
    threads: int | None,
    lists: bool,
) -> tuple[int, list[list[Any]]]:
    """The number of solutions and, if it `lists` them, each as its options' names."""
    if isinstance(items, str) or isinstance(secondary, str):
        raise TypeError("items and secondary are collections of items; put a lone one in a list")
    named = options.items() if isinstance(options, Mapping) else enumerate(options)
    entries = {name: _entries(name, option) for name, option in named}
    optional = dict.fromkeys(secondary)
    if items is None:
        items = (item for option in entries.values() for item in option if item not in optional)
    times = items if isinstance(items, Mapping) else dict.fromkeys(items, 1)
    bounds = {item: _bounds(item, wanted) for item, wanted in times.items()}
    for item in bounds.keys() & optional.keys():
        raise ValueError(f"item {item!r} is among both the items and the secondary ones")
    numbers = {item: number for number, item in enumerate([*bounds, *optional])}
    palette: dict[Hashable, int] = {}

    def number_of(colour: Hashable) -> int | None:
        return None if colour is None else palette.setdefault(colour, len(palette))

    numbered = []
    for name, option in entries.items():
        for item, colour in option.items():
            if item not in numbers:
                raise ValueError(f"option {name!r} has {item!r}, which is not among the items")
            if colour is not None and item in bounds:
                raise ValueError(f"option {name!r} colours {item!r}, which is not secondary")
        if not option.keys() & bounds.keys():
            raise ValueError(f"option {name!r} has no item that must be covered")
        numbered.append([(numbers[item], number_of(colour)) for item, colour in option.items()])
    kinds, names = [*bounds.values(), *optional.values()], list(entries)
    how, threads = setting({}, timeout=timeout), positive("threads", threads)
    count, found = _native.cover(kinds, numbered, lists, positive("limit", limit), threads, how)
    return count, [[names[option] for option in sorted(solution)] for solution in found]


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
