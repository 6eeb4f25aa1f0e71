"""The answers for many puzzles."""

from __future__ import annotations

import json
import operator
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from ._board import trusted
from ._columns import Column, Numbers, Words
from ._records import Result, Step
from ._rules import from_json

if TYPE_CHECKING:
    import pandas as pd

_BOARDS = ("solution", "other_solution", "canon", "prediction")
_BAD_LABELS = {
    "breaks-givens": "breaks-givens",
    "breaks-rules": "breaks-rules",
    "malformed": "malformed-label",
}
# So many of the longest boards fit into the 2 GiB that 32-bit offsets reach.
_CHUNK_ROWS = 1 << 14


class Results:
    """One answer for each puzzle, in order, held as columns.

    `results[0]` is a row's `Result`, and iterating gives them all. `results["verdict"]` is a column,
    named as a field of `Result`, in the same kind of container as the puzzles came in:

    - A list has `None` where there is no value, and pandas, polars and Arrow have nulls.
    - A NumPy array has `""`, NaN for a rating, and -1 for a count.
    - If the puzzles were a NumPy array of numbers, `solution` and `canon` are `uint8` of the same
      shape, with zeros where there is none. If the puzzles counted from 0 they do too, as `int16`
      with -1 for none. Otherwise boards are text, as they always are in `to_pandas()` and `to_arrow()`.
    """

    def __init__(
        self,
        verdicts: Words,
        columns: dict[str, Column],
        kind: str,
        index: Any,
        rules: dict[str, Any],
        row_rules: Column | None = None,
    ) -> None:
        """Only xdoku makes these."""
        self._verdicts, self._columns = verdicts, {"verdict": verdicts, **columns}
        self._kind, self._index, self._rules, self._row_rules = kind, index, rules, row_rules

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    @property
    def verdicts(self) -> Any:
        """The column `verdict`."""
        return self["verdict"]

    @property
    def solutions(self) -> Any:
        """The column `solution`."""
        if "solution" not in self._columns:
            raise AttributeError("these results have no solutions")
        return self["solution"]

    def tally(self, column: str | None = None) -> dict[Any, int]:
        """The number of rows with each value that occurs in a column, such as `label` or `grade`.

        By default it counts the verdicts and any bad labels, as `breaks-givens`, `breaks-rules` and
        `malformed-label`; or the outcomes of a score.
        """
        if column is None:
            labels = self.tally("label") if "label" in self._columns else {}
            bad = {
                _BAD_LABELS[label]: rows for label, rows in labels.items() if label in _BAD_LABELS
            }
            return self.tally("outcome" if "outcome" in self._columns else "verdict") | bad
        if column != "verdict":
            return dict(Counter(self._column(column).to_list()))
        counts = np.bincount(self._verdicts.codes).tolist()
        return {word: n for word, n in zip(self._verdicts.words, counts, strict=False) if n}

    def to_arrow(self) -> Any:
        """All the columns as a `pyarrow.Table`."""
        import pyarrow as pa

        return pa.table({name: column.to_arrow() for name, column in self._columns.items()})

    def to_pandas(self) -> pd.DataFrame:
        """All the columns as a data frame, with the puzzles' index if they had one."""
        import pandas as pd

        frame = pd.DataFrame({name: self._series(name, None) for name in self._columns})
        return frame if self._index is None else frame.set_axis(self._index)

    def __len__(self) -> int:
        return len(self._verdicts.codes)

    def __iter__(self) -> Iterator[Result]:
        return map(self._row, range(len(self)))

    @overload
    def __getitem__(self, key: int) -> Result: ...
    @overload
    def __getitem__(self, key: slice) -> list[Result]: ...
    @overload
    def __getitem__(self, key: str) -> Any: ...
    def __getitem__(self, key: int | slice | str) -> Any:
        if isinstance(key, slice):
            return [self._row(row) for row in range(len(self))[key]]
        if not isinstance(key, str):
            if not -len(self) <= operator.index(key) < len(self):
                raise IndexError(f"there is no row {key} among {len(self)}")
            return self._row(operator.index(key) % len(self))
        if self._kind == "pandas":
            return self._series(key, self._index)
        if self._kind == "polars":
            return self._polars_series(key)
        return getattr(self._column(key), f"to_{self._kind}")()

    def __repr__(self) -> str:
        names = ["outcome"] if "outcome" in self._columns else ["verdict", "label"]
        tallies = (self.tally(name).items() for name in names if name in self._columns)
        words = "; labels ".join(", ".join(f"{n} {word}" for word, n in tally) for tally in tallies)
        return f"<Results: {words if len(self) else 'no puzzles'}>"

    def _column(self, name: str) -> Column:
        if name not in self._columns:
            raise KeyError(f"there is no column {name!r}; there are {', '.join(self._columns)}")
        return self._columns[name]

    def _row(self, row: int) -> Result:
        values: dict[str, Any] = {name: column.at(row) for name, column in self._columns.items()}
        own = self._row_rules.at(row) if self._row_rules else None
        rules = from_json(own, self._rules) if own else self._rules
        values |= {name: trusted(values[name], rules) for name in _BOARDS if values.get(name)}
        if values.get("steps"):
            values["steps"] = [Step(**step) for step in json.loads(values["steps"])]
        return Result(**values)

    def _rows_other_than(self, verdict: str) -> NDArray[np.intp]:
        return np.flatnonzero(self._verdicts.codes != self._verdicts.words.index(verdict))

    def _series(self, name: str, index: Any) -> pd.Series[Any]:
        import pandas as pd

        if not find_spec("pyarrow"):
            return pd.Series(self._column(name).to_list(), index, name=name)
        import pyarrow as pa

        array = self._column(name).to_arrow()
        if not pa.types.is_large_string(array.type):
            return pd.Series(pd.arrays.ArrowExtensionArray(array), index, name=name)
        if pd.__version__.startswith(("2.0.", "2.1.")):
            # These take only strings with 32-bit offsets. Concatenating makes a slice's start at 0.
            starts = range(0, len(array), _CHUNK_ROWS)
            chunks = (pa.concat_arrays([array[at : at + _CHUNK_ROWS]]) for at in starts)
            array = pa.chunked_array([chunk.cast(pa.string()) for chunk in chunks], pa.string())
        return pd.Series(pd.arrays.ArrowStringArray(array), index, name=name)

    def _polars_series(self, name: str) -> Any:
        import polars as pl

        column = self._column(name)
        if isinstance(column, Numbers):
            return pl.Series(name, column.values).scatter(np.flatnonzero(column.absent), None)
        if find_spec("pyarrow"):
            return pl.Series(name, column.to_arrow())
        return pl.Series(name, column.to_list(), pl.String)
