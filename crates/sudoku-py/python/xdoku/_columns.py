"""The columns of bulk answers, each of which can become a list, a NumPy array or an Arrow array."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native


@dataclass
class Words:
    codes: NDArray[np.uint8]
    words: Sequence[str]

    def at(self, row: int) -> str:
        return self.words[int(self.codes[row])]

    def to_list(self) -> list[Any]:
        return [self.words[code] for code in self.codes.tobytes()]

    def to_numpy(self) -> NDArray[Any]:
        return np.array(self.words)[self.codes]

    def to_arrow(self) -> Any:
        import pyarrow as pa

        return pa.array(self.words, pa.large_string()).take(self.codes)


@dataclass
class Texts:
    """UTF-8 texts, end to end. An empty one is absent."""

    lengths: NDArray[np.uint32]
    data: NDArray[np.uint8]

    @classmethod
    def of(cls, texts: Sequence[str | None]) -> Texts:
        parts = [(text or "").encode(errors="replace") for text in texts]
        return cls(
            np.array([*map(len, parts)], np.uint32), np.frombuffer(b"".join(parts), np.uint8)
        )

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        offsets = np.zeros(len(self.lengths) + 1, np.int64)
        np.cumsum(self.lengths, dtype=np.int64, out=offsets[1:])
        return offsets

    def at(self, row: int) -> str | None:
        return self.data[self.offsets[row] : self.offsets[row + 1]].tobytes().decode() or None

    def to_list(self) -> list[Any]:
        data, offsets = self.data.tobytes(), self.offsets.tolist()
        return [data[start:end].decode() or None for start, end in pairwise(offsets)]

    def to_numpy(self) -> NDArray[Any]:
        if self.data.max(initial=0) > 127:
            return np.array([text or "" for text in self.to_list()])
        width = int(self.lengths.max(initial=1))
        padded = self.data
        if len(padded) != width * len(self.lengths):
            padded = np.zeros(len(self.lengths) * width, np.uint8)
            padded[(np.arange(width, dtype=np.uint32) < self.lengths[:, None]).ravel()] = self.data
        return padded.astype(np.uint32).view(f"U{width}")

    def to_arrow(self) -> Any:
        import pyarrow as pa

        present = np.packbits(self.lengths > 0, bitorder="little")
        buffers = [pa.py_buffer(array) for array in (present, self.offsets, self.data)]
        return pa.Array.from_buffers(pa.large_string(), len(self.lengths), buffers)


@dataclass(frozen=True)
class GridLayout:
    """How an array of numbers held the puzzles, so that boards can be given back alike."""

    shape: tuple[int, ...]
    from_zero: NDArray[np.bool_] | None
    """The rows whose symbols counted from 0, if any did."""


@dataclass
class Grids:
    """Boards as numbers from 1. One that is absent is all zeros, and has the length 0."""

    lengths: NDArray[np.uint32]
    data: NDArray[np.uint8]
    layout: GridLayout
    alphabet: str | None

    @property
    def rows(self) -> NDArray[np.uint8]:
        return self.data.reshape(len(self.lengths), math.prod(self.layout.shape))

    def at(self, row: int) -> str | None:
        values = self.rows[row].tobytes()
        return _native.spell(values, self.alphabet) if self.lengths[row] else None

    def to_list(self) -> list[Any]:
        return [self.at(row) for row in range(len(self.lengths))]

    def to_numpy(self) -> NDArray[Any]:
        from_zero = self.layout.from_zero
        rows = self.rows if from_zero is None else self.rows - from_zero[:, None].astype(np.int16)
        return rows.reshape(len(rows), *self.layout.shape)

    def to_arrow(self) -> Any:
        import pyarrow as pa

        if self.alphabet or self.rows.shape[1] > 81:
            return pa.array(self.to_list(), pa.large_string())
        digits = np.frombuffer(b".123456789", np.uint8)[self.rows[self.lengths > 0]]
        return Texts(self.lengths, digits.ravel()).to_arrow()


@dataclass
class Numbers:
    values: NDArray[Any]
    absent: NDArray[np.bool_]

    def at(self, row: int) -> Any:
        return None if self.absent[row] else self.values[row].item()

    def to_list(self) -> list[Any]:
        pairs = zip(self.values.tolist(), self.absent.tolist(), strict=True)
        return [None if is_absent else value for value, is_absent in pairs]

    def to_numpy(self) -> NDArray[Any]:
        return self.values

    def to_arrow(self) -> Any:
        import pyarrow as pa

        return pa.array(self.values, mask=self.absent)


Column: TypeAlias = Words | Texts | Grids | Numbers
"""Each has `to_list`, `to_numpy`, `to_arrow`, and `at` for one row's string, number or `None`."""


def column_of(
    kind: str,
    lengths: NDArray[np.uint32],
    data: NDArray[np.uint8],
    layout: GridLayout | None,
    alphabet: str | None,
) -> Column:
    """A column that the native half made. The layout and the alphabet are for boards as numbers."""
    if kind == "text":
        return Texts(lengths, data)
    if kind == "grid" and layout:
        return Grids(lengths, data, layout, alphabet)
    values, absent = data.view(kind), lengths == 0
    values[absent] = {"int64": -1, "float64": np.nan, "bool": False}[kind]
    return Numbers(values, absent)
