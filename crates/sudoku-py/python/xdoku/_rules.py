"""The keywords that state a puzzle's rules."""

from __future__ import annotations

import json
import math
import operator
import sys
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, Literal, TypedDict

from . import _native


class Rules(TypedDict, total=False):
    """The keywords for rules, which are named after the command line's flags.

    By default a board has the usual boxes for its size. A `Board` remembers its rules, and keywords
    add to those or replace them.

    In the functions for many puzzles, `rules` and `regions` may each be a list or a column with a
    value for each row. A null there states nothing.
    """

    box: tuple[int, int] | str | None
    """A box's rows and columns, as `(2, 3)` or `"2x3"`."""
    diagonals: bool
    """Both long diagonals also hold each symbol once."""
    diagonal: Literal["main", "anti"] | None
    """One of them does. The main one starts at the top left."""
    regions: str | Iterable[str | None] | None
    """A jigsaw's regions in place of boxes, as a letter for each cell."""
    windoku: bool
    """Windoku's windows also hold each symbol once."""
    extra_regions: str | Sequence[str]
    """One or more layouts of further regions, with `.` for a cell in none."""
    anti_knight: bool
    """Cells a knight's move apart hold different symbols."""
    anti_king: bool
    """Cells a king's move apart hold different symbols."""
    non_consecutive: bool
    """Cells that share an edge do not hold consecutive digits."""
    disjoint_groups: bool
    """The cells at the same place in each box hold different symbols."""
    constraints: Sequence[Mapping[str, Any]]
    """Cages, lines and other rules, as `{"rule": "cage", "cells": "r1c1 r1c2", "value": 5}`."""
    alphabet: str | None
    """The symbols in order, such as `"0-9A-F"`. By default they are detected."""
    blank: str | None
    """More characters that mean a blank in a text."""
    regions_column: str | None
    """The field of a text, or the column of a Dask frame, that holds a jigsaw's layout."""
    ignore_field: str | Sequence[str]
    """One or more such fields or columns that only look like rules."""
    rules: Mapping[str, Any] | str | Iterable[Any] | None
    """Any of the rules above as a mapping or as JSON, as in the field `rules` of a record."""


# These keywords say how to read a puzzle, and are no rules.
_READING = "alphabet", "blank", "regions_column", "ignore_field"


def plain(rules: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords in the one form that the native half takes."""
    rules = dict(rules)
    if not is_null(record := rules.pop("rules", None)):
        record = json.loads(record or "{}") if isinstance(record, str) else record
        if not isinstance(record, Mapping):
            raise TypeError(f"rules: expected a mapping or a JSON object, not {record!r}")
        rules = {**record, **rules}
    unknown = rules.keys() - Rules.__optional_keys__
    if unknown:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if isinstance(rules.get("box"), Iterable) and not isinstance(rules["box"], str):
        rules["box"] = "x".join(map(str, rules["box"]))
    for name in "box", "regions", "alphabet", "blank", "regions_column":
        if not isinstance(rules.get(name), str | None):
            raise TypeError(f"{name}: expected a string, not {rules[name]!r}; see xdoku.Rules")
    for name in rules.keys() & {"extra_regions", "ignore_field"}:
        texts = () if rules[name] is None else rules[name]
        rules[name] = (texts,) if isinstance(texts, str) else tuple(texts)
    return rules


def setting(
    rules: Mapping[str, Any], strategy: str | None = None, timeout: float | None = None
) -> _native.Setting:
    """Checks `plain` keywords, and readies them for the native half."""
    keywords = dict.fromkeys(_READING) | reading(rules)
    return _native.Setting(as_json(rules), keywords, strategy, timeout)


def reading(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the keywords that are no rules."""
    return {name: value for name, value in keywords.items() if name in _READING}


def as_json(rules: Mapping[str, Any]) -> str:
    """Rules as a record has them."""
    stated = {name: value for name, value in rules.items() if name not in _READING}
    return json.dumps(stated, default=_unwrap) if stated else "{}"


def from_json(text: str | None, rules: Mapping[str, Any]) -> dict[str, Any]:
    """The rules that the native half says a board has, in place of those among these keywords."""
    return plain(json.loads(text or "{}") | reading(rules))


def _unwrap(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"{value!r} is not the value of any rule; see xdoku.Rules")
    return value.tolist()


def is_null(value: object) -> bool:
    """Whether a value stands for none, as in a column of pandas or NumPy."""
    is_nan = isinstance(value, Real) and not isinstance(value, int) and math.isnan(value)
    return is_nan or value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def whole_number(name: str, number: int) -> int:
    """Checks a seed or a count."""
    if not 0 <= operator.index(number) < 2**64:
        raise ValueError(f"{name}: expected a number from 0 to 2**64 - 1, not {number}")
    return operator.index(number)


def positive(name: str, number: int | None) -> int | None:
    """Checks a limit or a number of threads."""
    if number is not None and not 1 <= operator.index(number) < 2**64:
        raise ValueError(f"{name}: expected a number from 1 up, or None, not {number}")
    return number


def count_timed_out(cause: str, found: int) -> TimeoutError:
    """The error of a count, with the solutions so far as its `lower_bound`."""
    # Python refuses to write a number of some thousands of digits.
    figure = found if found.bit_length() <= 1024 else f"2**{found.bit_length() - 1}"
    error = TimeoutError(f"{cause}; there are at least {figure} solutions" if found else cause)
    vars(error)["lower_bound"] = found
    return error
