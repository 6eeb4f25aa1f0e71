"""Many puzzles in any container, as rows that the native half reads in place."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from importlib.util import find_spec
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np

from ._board import Board, unpack
from ._cells import READ_AS_NUMBERS, tensor_order
from ._columns import GridLayout
from ._numbers import read_boards, refuse_one_hot, refuse_planes
from ._rules import as_json, is_null, reading

Puzzles: TypeAlias = Any
"""A list, a NumPy array, a pandas or polars column, or an Arrow array."""

_NOT_A_COLUMN = 'expected a column of puzzles, such as table["puzzle"], not a table'


@dataclass(frozen=True)
class Source:
    """Rows, and how to give their answers back in the same kind of container."""

    rows: dict[str, Any]
    """The fields of one variant of the native half's `Rows`."""
    kind: Literal["list", "numpy", "pandas", "polars", "arrow"]
    layout: GridLayout | None = None
    """Set if boards are to be given back as numbers."""
    index: Any = None
    rules: dict[str, Any] | None = None
    """Those of the `Board`s in a list, with the caller's on top."""
    row_rules: list[tuple[str, list[str]]] | None = None
    """The same for each row, as `rules_by_row` gives them, if they differ."""


def source_of(puzzles: Puzzles, rules: Mapping[str, Any]) -> Source:
    """A library is imported only for a container that needs it."""
    pandas, polars = sys.modules.get("pandas"), sys.modules.get("polars")
    if isinstance(puzzles, str | bytes | Board | Mapping):
        raise TypeError(f"expected many puzzles, not a {type(puzzles).__name__}; put one in a list")
    if pandas and isinstance(puzzles, pandas.DataFrame):
        if puzzles.shape[1] < 16:
            raise TypeError(_NOT_A_COLUMN)
        cells = _from_numpy(puzzles.to_numpy(), rules, wants_text=True)
        return replace(cells, kind="pandas", index=puzzles.index)
    if pandas and isinstance(puzzles, pandas.Series | pandas.Index):
        if isinstance(puzzles.array, pandas.arrays.ArrowExtensionArray):
            column = _from_arrow(puzzles.array, rules)
        else:
            column = _from_list(puzzles.astype(object).to_numpy(na_value=None), rules)
        return replace(column, kind="pandas", index=getattr(puzzles, "index", None))
    if polars and isinstance(puzzles, polars.Series | polars.DataFrame | polars.LazyFrame):
        if not isinstance(puzzles, polars.Series) or puzzles.dtype == polars.Struct:
            raise TypeError(_NOT_A_COLUMN)
        # Arrow would be handed the addresses of objects.
        if find_spec("pyarrow") and puzzles.dtype != polars.Object:
            return replace(_from_arrow(puzzles.to_arrow(), rules), kind="polars")
        if isinstance(puzzles.dtype, getattr(polars, "BaseExtension", ())):
            raise TypeError(
                f"a column of type {puzzles.dtype} can be read only with pyarrow; install it"
            )
        return replace(_from_list(puzzles.to_list(), rules), kind="polars")
    if isinstance(puzzles, np.ndarray):
        return _from_numpy(puzzles, rules, wants_text=False)
    if hasattr(puzzles, "__arrow_c_array__") or hasattr(puzzles, "__arrow_c_stream__"):
        return _from_arrow(puzzles, rules)
    return _from_list(puzzles, rules, is_loose=True)


def read_as_numbers() -> ValueError:
    """The error for a column that has numbers where it should have texts."""
    return ValueError(READ_AS_NUMBERS.format("the column was", "numbers"))


def _from_numpy(array: np.ndarray[Any, Any], rules: Mapping[str, Any], wants_text: bool) -> Source:
    if array.ndim == 1 and array.dtype.kind in "SU" and not np.ma.isMaskedArray(array):
        unit = np.uint8 if array.dtype.kind == "S" else np.uint32
        array = np.ascontiguousarray(array, array.dtype.newbyteorder("="))
        points = array.view(unit).reshape(len(array), array.itemsize // unit().itemsize)
        return Source({"points": points.astype(np.uint32, copy=False)}, "numpy")
    if array.dtype.kind in "biuf":
        refuse_one_hot(array.shape[1:])
        refuse_planes(array)
    if array.ndim == 1 or array.dtype.kind not in "iuf":
        return replace(_from_list(array.tolist(), rules), kind="numpy")
    if array.ndim not in (2, 3) or array.shape[1] != array.shape[-1]:
        raise ValueError(
            f"expected an array of shape (n, 81) or (n, 9, 9) or the like, not {array.shape}"
        )
    if array.ndim == 2 and array.shape[1] < 16:
        raise ValueError(f"an array of shape {array.shape} is not many boards; put one in a list")
    matrix = array.reshape(len(array), math.prod(array.shape[1:]))
    boards = read_boards(np.asarray(matrix), np.ma.getmask(matrix), rules)
    dtype = boards.values.dtype
    if dtype not in (np.uint8, np.int32, np.int64):
        dtype = np.dtype(np.int32 if dtype.char in "bhH" else np.float64)
    values = np.require(np.asarray(boards.values, dtype), None, ["C", "A"])
    rows = {"values": values, "faults": sorted(boards.faults.items()), "wants_text": wants_text}
    layout = GridLayout(array.shape[1:], boards.from_zero)
    return Source(rows, "numpy", None if wants_text else layout)


def _from_arrow(array: Any, rules: Mapping[str, Any]) -> Source:
    import pyarrow as pa

    if hasattr(array, "__arrow_array__") or not hasattr(array, "__arrow_c_stream__"):
        array = pa.array(array)
    array = pa.chunked_array([array] if isinstance(array, pa.Array) else array)
    kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
    if pa.types.is_struct(kind):
        raise TypeError(_NOT_A_COLUMN)
    if not any(word in str(kind).split("<")[0] for word in ("string", "binary")):
        return replace(_from_lists(array, rules), kind="arrow")
    try:
        array = array.cast(pa.large_binary())
    except pa.ArrowNotImplementedError:
        # Older versions of pyarrow cannot cast views of strings.
        return replace(_from_list(array.to_pylist(), rules), kind="arrow")
    chunks = []
    for chunk in (array.fill_null(b"") if array.null_count else array).chunks:
        if len(chunk):
            _, offsets, data = chunk.buffers()
            offsets = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
            chunks.append((np.require(offsets, None, "A"), np.frombuffer(data or b"", np.uint8)))
    return Source({"chunks": chunks}, "arrow")


def _from_lists(array: Any, rules: Mapping[str, Any]) -> Source:
    """Tensors, and lists of numbers that are all of one length, are read as a matrix."""
    import pyarrow as pa
    import pyarrow.compute as pc

    order = tensor_order(array.type)
    if order is not None:
        array = pa.chunked_array([chunk.storage for chunk in array.chunks], array.type.storage_type)
    is_list = any(
        str(array.type).startswith(f"{kind}list<") for kind in ("", "large_", "fixed_size_")
    )
    if is_list and len(array) and not array.null_count:
        lengths, cells = pc.list_value_length(array).to_numpy(), pc.list_flatten(array)
        is_numeric = pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)
        if is_numeric and (lengths == lengths[0]).all():
            if cells.null_count:
                values = np.ma.array(cells.fill_null(0).to_numpy(), mask=cells.is_null().to_numpy())
            else:
                values = cells.to_numpy()
            values = values.reshape(len(array), lengths[0])
            return _from_numpy(
                values if order is None else values[:, order], rules, wants_text=True
            )
    rows = array.to_pylist()
    return _from_list(
        rows if order is None else [row and [row[at] for at in order] for row in rows], rules
    )


def _from_list(puzzles: Iterable[Any], rules: Mapping[str, Any], is_loose: bool = False) -> Source:
    puzzles = list(puzzles)
    if set(map(type, puzzles)) <= {str}:
        return Source({"texts": puzzles, "faults": [], "is_loose": is_loose}, "list")
    present = [puzzle for puzzle in puzzles if not is_null(puzzle)]
    if present and all(isinstance(puzzle, Real | Decimal) for puzzle in present):
        raise read_as_numbers()
    own = [(puzzle.rules if isinstance(puzzle, Board) else {}) | dict(rules) for puzzle in puzzles]
    own = [{name: value for name, value in each.items() if value} for each in own]
    kinds = [each for each, puzzle in zip(own, puzzles, strict=True) if not is_null(puzzle)]
    shared, row_rules = kinds[0] if kinds else dict(rules), None
    if any(each.get("alphabet") != shared.get("alphabet") for each in kinds):
        raise ValueError("the puzzles have different alphabets; give each kind a call of its own")
    if any(each != shared for each in kinds):
        shared, row_rules = reading(shared), [("rules", [as_json(each) for each in own])]
    texts, faults = [], []
    for row, puzzle in enumerate(puzzles):
        try:
            texts.append("" if is_null(puzzle) else unpack(puzzle, shared)[0])
        except ValueError as error:
            texts.append("")
            faults.append((row, str(error)))
    rows = {"texts": texts, "faults": faults, "is_loose": is_loose}
    return Source(rows, "list", rules=shared, row_rules=row_rules)


class RuleColumns(dict[str, Any]):
    """A table's columns of rules by their names, as a value of the keyword `rules`."""


def rules_by_row(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], list[tuple[str, list[str]]]]:
    """The keywords that hold for all rows, and the name and texts of each column of rules."""
    shared = dict(keywords)
    columns: dict[str, Any] = {}
    for name in "regions", "rules":
        if isinstance(value := shared.get(name), RuleColumns):
            columns |= shared.pop(name)
        elif isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
            columns[name] = shared.pop(name)
    return shared, [(name, _texts_of_rules(column)) for name, column in columns.items()]


def _texts_of_rules(column: Any) -> list[str]:
    return list(map(_text_of_rules, column.to_pylist() if hasattr(column, "to_pylist") else column))


def _text_of_rules(value: Any) -> str:
    if isinstance(value, Mapping):
        return as_json(value)
    return "" if is_null(value) else str(value.tolist() if hasattr(value, "tolist") else value)
