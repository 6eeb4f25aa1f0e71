"""Many puzzles in any container, as rows that the native half reads in place."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np

from ._board import Board, unpack
from ._cells import READ_AS_NUMBERS
from ._native import Rows

Puzzles: TypeAlias = Any
"""A list, a NumPy array, a pandas column, or an Arrow array."""


@dataclass(frozen=True)
class Source:
    """Rows, and how to give their answers back in the same kind of container."""

    rows: Rows
    kind: Literal["list", "numpy", "pandas", "arrow"]
    shape: tuple[int, ...] | None = None
    """The shape of one board, if they are arrays of numbers."""
    index: Any = None
    rules: dict[str, Any] = field(default_factory=dict)
    """Those that came with `Board`s."""


def source_of(puzzles: Puzzles) -> Source:
    """Neither pandas nor Arrow is imported unless the caller has done so."""
    pandas = sys.modules.get("pandas")
    if isinstance(puzzles, str | bytes | Board | Mapping):
        raise TypeError(f"expected many puzzles, not a {type(puzzles).__name__}; put one in a list")
    if pandas and isinstance(puzzles, pandas.DataFrame):
        if puzzles.shape[1] < 16:
            raise TypeError(
                'expected a column of puzzles, such as frame["puzzle"], not a data frame'
            )
        return replace(_from_numpy(puzzles.to_numpy()), index=puzzles.index)
    if pandas and isinstance(puzzles, pandas.Series | pandas.Index):
        is_arrow = isinstance(puzzles.array, pandas.arrays.ArrowExtensionArray)
        column = _from_arrow(puzzles.array) if is_arrow else _from_list(_objects(puzzles))
        return replace(column, kind="pandas", index=getattr(puzzles, "index", None))
    if isinstance(puzzles, np.ndarray):
        return _from_numpy(puzzles)
    if hasattr(puzzles, "__arrow_c_array__") or hasattr(puzzles, "__arrow_c_stream__"):
        return _from_arrow(puzzles)
    return _from_list(puzzles)


def read_as_numbers() -> ValueError:
    """The error for a column that has numbers where it should have texts."""
    return ValueError(READ_AS_NUMBERS.format("the column was", "numbers"))


def _objects(column: Any) -> list[Any]:
    return list(column.astype(object).to_numpy(na_value=None))


def _from_numpy(array: np.ndarray[Any, Any]) -> Source:
    if array.ndim == 1 and array.dtype.kind in "SU" and not np.ma.isMaskedArray(array):
        unit = np.uint8 if array.dtype.kind == "S" else np.uint32
        array = np.ascontiguousarray(array, array.dtype.newbyteorder("="))
        points = array.view(unit).reshape(len(array), array.itemsize // unit().itemsize)
        return Source(Rows.Padded(points.astype(np.uint32, copy=False)), "numpy")
    if array.ndim == 1 or array.dtype.kind not in "iuf":
        return replace(_from_list(array.tolist()), kind="numpy")
    if array.ndim not in (2, 3) or array.shape[1] != array.shape[-1]:
        raise ValueError(
            f"expected an array of shape (n, 81) or (n, 9, 9) or the like, not {array.shape}"
        )
    if np.ma.isMaskedArray(array):
        array = np.ma.filled(array.astype(np.float64), np.nan)
    is_native = array.dtype in (np.uint8, np.int32, np.int64)
    dtype = array.dtype if is_native else np.int32 if array.dtype.char in "bhH" else np.float64
    values = np.require(np.asarray(array, dtype), None, ["C", "A"]).reshape(
        len(array), math.prod(array.shape[1:])
    )
    return Source(Rows.Values(values), "numpy", shape=array.shape[1:])


def _from_arrow(array: Any) -> Source:
    import pyarrow as pa

    if hasattr(array, "__arrow_array__") or not hasattr(array, "__arrow_c_stream__"):
        array = pa.array(array)
    array = pa.chunked_array([array] if isinstance(array, pa.Array) else array)
    kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
    if pa.types.is_struct(kind):
        raise TypeError('expected a column of puzzles, such as table["puzzle"], not a table')
    if not any(word in str(kind).split("<")[0] for word in ("string", "binary")):
        return replace(_from_lists(array), kind="arrow")
    array = array.cast(pa.large_binary())
    chunks = []
    for chunk in (array.fill_null(b"") if array.null_count else array).chunks:
        if len(chunk):
            _, offsets, data = chunk.buffers()
            offsets = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
            chunks.append((np.require(offsets, None, "A"), np.frombuffer(data or b"", np.uint8)))
    return Source(Rows.Packed(chunks), "arrow")


def _from_lists(array: Any) -> Source:
    """Lists of numbers that are all of one length are read as a matrix."""
    import pyarrow.compute as pc

    if "list<" in str(array.type) and len(array) and not array.null_count:
        lengths, cells = pc.list_value_length(array).to_numpy(), pc.list_flatten(array)
        is_flat = cells.type.num_fields == 0 and not cells.null_count
        if is_flat and (lengths == lengths[0]).all() and cells.to_numpy().dtype.kind in "iuf":
            return _from_numpy(cells.to_numpy().reshape(len(array), lengths[0]))
    return _from_list(array.to_pylist())


def _from_list(puzzles: Iterable[Any]) -> Source:
    puzzles = list(puzzles)
    if set(map(type, puzzles)) <= {str}:
        return Source(Rows.Texts(puzzles, []), "list")
    present = [puzzle for puzzle in puzzles if not _is_null(puzzle)]
    if present and all(isinstance(puzzle, Real | Decimal) for puzzle in present):
        raise read_as_numbers()
    rules = [puzzle.rules for puzzle in present if isinstance(puzzle, Board)] or [{}]
    if any(other != rules[0] for other in rules):
        raise ValueError("the boards have different rules; give each kind a call of its own")
    texts, faults = [], []
    for row, puzzle in enumerate(puzzles):
        try:
            texts.append("" if _is_null(puzzle) else unpack(puzzle, {})[0])
        except ValueError as error:
            texts.append("")
            faults.append((row, str(error)))
    return Source(Rows.Texts(texts, faults), "list", rules=rules[0])


def _is_null(value: object) -> bool:
    is_nan = isinstance(value, float | np.floating) and math.isnan(value)
    return is_nan or value is None or value is getattr(sys.modules.get("pandas"), "NA", None)
