"""The keywords that state a puzzle's rules."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from . import _native


class Rules(TypedDict, total=False):
    """The keywords for rules, which are named after the command line's flags.

    By default a board has the usual boxes for its size. A `Board` remembers its rules, and keywords
    add to those or replace them.
    """

    box: tuple[int, int] | str | None
    """A box's rows and columns, as `(2, 3)` or `"2x3"`."""
    diagonals: bool
    """Both long diagonals also hold each symbol once."""
    diagonal: Literal["main", "anti"] | None
    """One of them does. The main one starts at the top left."""
    regions: str | None
    """A jigsaw's regions in place of boxes, as a letter for each cell."""
    windoku: bool
    """Windoku's windows also hold each symbol once."""
    extra_regions: str | Sequence[str]
    """One or more layouts of further regions, with `.` for a cell in none."""
    alphabet: str | None
    """The symbols in order, such as `"0-9A-F"`. By default they are detected."""


def plain(rules: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords in the one form that the native half takes."""
    unknown = rules.keys() - Rules.__optional_keys__
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    rules = dict(rules)
    if isinstance(rules.get("box"), Iterable) and not isinstance(rules["box"], str):
        rules["box"] = "x".join(map(str, rules["box"]))
    for name in "box", "regions", "alphabet":
        if not isinstance(rules.get(name), str | None):
            raise TypeError(f"{name}: expected a string, not {rules[name]!r}; see xdoku.Rules")
    if "extra_regions" in rules:
        layouts = rules["extra_regions"]
        rules["extra_regions"] = (layouts,) if isinstance(layouts, str) else tuple(layouts or ())
    return rules


def setting(
    rules: Mapping[str, Any], strategy: str | None = None, timeout: float | None = None
) -> _native.Setting:
    """Checks `plain` keywords, and readies them for the native half."""
    return _native.Setting(**rules, strategy=strategy, timeout=timeout)


def positive(name: str, number: int | None) -> int | None:
    """Checks a limit or a number of threads."""
    if number is not None and not 1 <= operator.index(number) < 2**64:
        raise ValueError(f"{name}: expected a number from 1 up, or None, not {number}")
    return number
