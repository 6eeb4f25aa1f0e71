"""Random isomorphs of many puzzles, in the form that those came in."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._board import Board, trusted
from ._bulk import run
from ._columns import Column, Grids, Texts
from ._dataset import kept_whole, warn_of_faults
from ._results import Results
from ._rows import Puzzles, source_of
from ._rules import Rules, is_null, whole_number

if TYPE_CHECKING:
    from typing_extensions import Unpack


def augment_many(
    puzzles: Puzzles,
    labels: Puzzles = None,
    *,
    seed: int | None = None,
    threads: int | None = 1,
    **rules: Unpack[Rules],
) -> Any:
    """A random isomorph of each puzzle; with labels, the pair of those and the labels moved alike.

    NumPy arrays keep their shape and type, and so do the boards in a list. Other columns keep their kind,
    and hold text. A row that cannot be read stays as it is, with a warning.

    Args:
        puzzles: As for `solve_many`, and so are the `labels`.
        seed: With a row's position, this decides its isomorph, as on the command line. By default each
            call draws one from the system, so forked workers do not repeat each other.
        threads: By default one, which suits the workers of a data loader.
    """
    seed = secrets.randbits(64) if seed is None else whole_number("seed", seed)
    puzzles, labels = kept_whole(puzzles), kept_whole(labels)
    results = run("augment", puzzles, rules, threads, number=seed, labels=labels)
    faults = warn_of_faults(results, "were left as they are")
    moved = _like(puzzles, results, "puzzle", faults, rules)
    return moved if labels is None else (moved, _like(labels, results, "solution", faults, rules))


def _like(given: Any, results: Results, name: str, faults: NDArray[np.intp], rules: Any) -> Any:
    """A column of the results in the form of what was `given`, which the rows with faults are taken from."""
    column = results._column(name)
    if isinstance(given, np.ndarray) and given.dtype.kind in "iuf":
        # Labels of another size than the puzzles are all faults, and do not fit the column.
        if len(faults) == len(given):
            return given.copy()
        moved = _numbers_like(given, column, rules.get("alphabet"))
        moved[faults] = given[faults]
        return moved
    if results._kind not in ("list", "numpy") and not isinstance(given, list | tuple | np.ndarray):
        return _column_like(given, results, name, faults)
    rows = [_row_like(own, text, rules) for own, text in zip(given, column.to_list(), strict=True)]
    if not isinstance(given, np.ndarray):
        return rows
    moved = given.copy()
    for at, row in enumerate(rows):
        moved[at] = row
    return moved


def _numbers_like(given: NDArray[Any], column: Column, alphabet: str | None) -> NDArray[Any]:
    if isinstance(column, Grids):
        values = column.rows.reshape(given.shape)
    else:
        boards = (
            Board(text, alphabet=alphabet).tolist() if text else 0 for text in column.to_list()
        )
        values = np.zeros(given.shape, np.uint8)
        for at, board in enumerate(boards):
            values[at] = np.reshape(board, given.shape[1:]) if board else 0
    moved = values.astype(given.dtype, copy=False)
    if alphabet is None and not np.ma.isMaskedArray(given):
        return moved
    layout = source_of(given, {"alphabet": alphabet}).layout
    if layout and layout.from_zero is not None:
        moved = moved - layout.from_zero.reshape(-1, *[1] * (given.ndim - 1)).astype(given.dtype)
    if np.ma.isMaskedArray(given):
        return np.ma.array(moved, mask=(values == 0) & np.ma.is_masked(given))
    blank = np.nan if np.isnan(given).any() else -1 if (given == -1).any() else None
    return moved if blank is None else np.where(values == 0, blank, moved).astype(given.dtype)


def _row_like(own: Any, text: str | None, rules: Any) -> Any:
    if text is None or is_null(own):
        return own
    if isinstance(own, Board):
        return trusted(text, own.rules)
    if isinstance(own, str | bytes):
        written = own.decode(errors="replace") if isinstance(own, bytes) else own
        has_zeros = len(text) <= 81 and "0" in written and "." not in written and "0" not in text
        text = text.replace(".", "0") if has_zeros else text
        return text.encode() if isinstance(own, bytes) else text
    cells = np.reshape(trusted(text, {"alphabet": rules.get("alphabet")}).tolist(), np.shape(own))
    return cells.astype(own.dtype) if isinstance(own, np.ndarray) else cells.tolist()


def _column_like(given: Any, results: Results, name: str, faults: NDArray[np.intp]) -> Any:
    if len(faults):
        # Only a text can stay as it is in a column of texts.
        own = given.to_pylist() if hasattr(given, "to_pylist") else list(given)
        texts = results._column(name).to_list()
        for row in faults.tolist():
            texts[row] = own[row] if isinstance(own[row], str) else None
        results._columns[name] = Texts.of(texts)
    column = results[name]
    return (
        column.rename(given.name)
        if hasattr(column, "rename") and hasattr(given, "name")
        else column
    )
