"""Numbers in other conventions than ours get the right answer, or a refusal that says why."""

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xdoku
import xdoku.dask

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CELLS = [int(cell) for cell in PUZZLE.replace(".", "0")]
FROM_ZERO = [cell - 1 if cell else None for cell in CELLS]
GRID_FROM_ZERO = [int(cell) - 1 for cell in SOLUTION]
SOLUTION_FROM_ZERO = "".join(map(str, GRID_FROM_ZERO))


def filled(rows, blank):
    return [[blank if cell is None else cell for cell in row] for row in rows]


def squares(rows):
    return np.array(rows, object).reshape(-1, 9, 9).tolist()


def masked(rows):
    return np.ma.masked_equal(np.array(filled(rows, 99), np.uint8), 99)


# Each makes a column from rows of cells, which have None for a blank.
COLUMNS = {
    "lists": list,
    "squares": squares,
    "NA": lambda rows: filled(rows, pd.NA),
    "-1": lambda rows: filled(rows, -1),
    "dots": lambda rows: filled(rows, "."),
    "numpy -1": lambda rows: np.array(filled(rows, -1), np.int8),
    "numpy NaN": lambda rows: np.array(squares(rows), np.float32),
    "numpy objects": lambda rows: np.array(rows, object),
    "numpy masked": masked,
    "masked cells": lambda rows: [list(row) for row in masked(rows)],
    "pandas lists": pd.Series,
    "pandas arrays": lambda rows: [pd.array(row, "Int8") for row in rows],
    "pandas on arrow": lambda rows: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(rows))),
    "arrow": pa.array,
    "arrow fixed": lambda rows: pa.array(rows, pa.list_(pa.uint8(), 81)),
    "arrow squares": lambda rows: pa.array(squares(rows)),
    "polars lists": pl.Series,
    "polars arrays": lambda rows: pl.Series(rows, dtype=pl.Array(pl.Int8, 81)),
}
FRAMES = {
    "frame NaN": pd.DataFrame,
    "frame nullable": lambda rows: pd.DataFrame(rows, dtype="Int8"),
}


def each(containers):
    return pytest.mark.parametrize("container", containers.values(), ids=containers)


@each(COLUMNS | FRAMES)
def test_zero_beside_another_blank_needs_an_alphabet(container):
    doubtful, plain = xdoku.solve_many(container([FROM_ZERO, CELLS]))
    assert doubtful.verdict == "malformed" and "alphabet=, such as 1-9 or 0-8" in doubtful.error
    assert plain.solution == SOLUTION
    assert (
        xdoku.solve_many(container([FROM_ZERO]), alphabet="0-8")[0].solution == SOLUTION_FROM_ZERO
    )
    as_blanks = xdoku.validate_many(container([FROM_ZERO]), alphabet="1-9")
    assert as_blanks.tally() == {"valid": 1}


@each(COLUMNS)
def test_one_board_is_read_as_a_row_is(container):
    board = container([FROM_ZERO])[0]
    with pytest.raises(ValueError, match="alphabet=, such as 1-9 or 0-8"):
        xdoku.solve(board)
    assert xdoku.solve(board, alphabet="0-8").solution == SOLUTION_FROM_ZERO
    assert xdoku.Board(board, alphabet="1-9") == "".join(str(cell or ".") for cell in FROM_ZERO)


@each(COLUMNS | FRAMES)
def test_labels_count_from_zero_as_their_puzzles_do(container):
    wrong = [*GRID_FROM_ZERO[:2], 0, *GRID_FROM_ZERO[3:]]
    puzzles, labels = container([FROM_ZERO] * 2), container([GRID_FROM_ZERO, wrong])
    results = xdoku.audit_many(puzzles, labels, alphabet="0-8")
    assert [row.label for row in results] == ["correct", "breaks-rules"]


def test_an_array_that_counts_from_zero_is_answered_from_zero():
    no_zero = [cell or None for cell in FROM_ZERO]
    rows = filled([FROM_ZERO, no_zero, [0, 0] + [None] * 79, [9, *FROM_ZERO[1:]]], -1)
    results = xdoku.solve_many(np.array(rows), alphabet="0-8")
    assert results.solutions[0].tolist() == GRID_FROM_ZERO
    assert all(results.solutions[1][at] == cell for at, cell in enumerate(no_zero) if cell)
    assert results.solutions[2].tolist() == [-1] * 81
    assert "the alphabet counts from 0" in results[3].error
    assert results.to_arrow()["solution"][0].as_py() == SOLUTION_FROM_ZERO


def test_a_boards_own_numbers_still_count_from_one():
    board = xdoku.Board([[None] * 15 + [0]] + [[None] * 16] * 15, alphabet="0-F")
    assert board == "." * 15 + "0" + "." * 240
    assert xdoku.Board(board.tolist(), alphabet="0-F") == board
    results = xdoku.solve_many(np.array([CELLS]), alphabet="0-8")
    assert results[0].solution == SOLUTION_FROM_ZERO
    assert "".join(map(str, results.solutions[0])) == SOLUTION


def test_zero_is_a_blank_where_it_cannot_be_a_symbol():
    assert xdoku.solve([*CELLS[:2], None, *CELLS[3:]]).solution == SOLUTION


def one_hot(side, places):
    cells = CELLS if side == 9 else [1, 0, 3, 0, 0, 4, 0, 0, 2, 0, 0, 3, 0, 0, 2, 0]
    return np.eye(side + 1, dtype=np.uint8)[cells][:, -places:]


ONE_HOT = [
    *(one_hot(9, 9).reshape(shape) for shape in [(729,), (81, 9), (9, 9, 9), (27, 27)]),
    *(one_hot(9, 10).reshape(shape) for shape in [(810,), (81, 10), (9, 9, 10)]),
    *(one_hot(9, 9).T.reshape(shape) for shape in [(729,), (9, 81), (9, 9, 9)]),
    *(one_hot(4, 4).reshape(shape) for shape in [(64,), (16, 4), (4, 4, 4)]),
    one_hot(9, 10).T.reshape(10, 9, 9),
]


def tensors(array, shape=None, permutation=None):
    kind = pa.fixed_shape_tensor(
        pa.from_numpy_dtype(array.dtype), shape or array.shape[1:], permutation=permutation
    )
    rows = array.reshape(len(array), -1).tolist()
    return pa.ExtensionArray.from_storage(kind, pa.array(rows, kind.storage_type))


def refusal(puzzles, **keywords):
    """Why the call or its first row is refused."""
    try:
        result = xdoku.solve_many(puzzles, **keywords)[0]
    except ValueError as error:
        return str(error)
    assert result.verdict == "malformed"
    return result.error


@pytest.mark.parametrize("board", ONE_HOT, ids=lambda board: str(board.shape))
@pytest.mark.parametrize("dtype", [np.uint8, np.float32, bool])
def test_one_hot_boards_are_refused(board, dtype):
    boards = np.array([board, board], dtype)
    lists = boards.tolist()
    for column in boards, lists, boards.astype(object), pa.array(lists), pl.Series(lists):
        assert "one-hot" in refusal(column)
    assert "one-hot" in refusal(tensors(boards))
    assert "one-hot" in refusal(boards, alphabet="0-8")
    with pytest.raises(ValueError, match="one-hot"):
        xdoku.solve(boards[0])


def test_one_hot_is_told_from_a_large_board():
    cube = one_hot(9, 9).reshape(9, 9, 9)
    assert "one-hot" in refusal(cube)
    assert "one-hot" in refusal(cube.reshape(1, 729).astype(str))
    assert xdoku.solve((cube.argmax(-1) + 1) * cube.any(-1)).solution == SOLUTION
    assert "one-hot" in refusal(np.array([[0] * 729, cube.ravel()]))
    large = np.zeros((3, 729), int)
    large[1, :2], large[2, [0, -1]] = (1, 2), 1
    assert xdoku.validate_many(large).verdicts.tolist() == ["valid", "valid", "malformed"]
    assert xdoku.validate_many(large, box=(3, 9)).tally() == {"valid": 3}


@pytest.mark.parametrize(
    ("shape", "permutation"),
    [((9, 9), None), ((9, 9), [0, 1]), ((9, 9), [1, 0]), ((9, 1, 9), [1, 2, 0])],
)
def test_a_tensor_is_read_in_its_logical_order(shape, permutation):
    board = np.array(CELLS).reshape(9, 9)
    column = tensors(
        np.array([board.T if permutation and permutation[0] else board] * 2), shape, permutation
    )
    with_null = pa.chunked_array([column[1:], column.take(pa.array([None], pa.int8()))])
    for puzzles in column, with_null, pd.Series(pd.arrays.ArrowExtensionArray(column)):
        assert xdoku.solve_many(puzzles)[0].solution == SOLUTION
    assert xdoku.solve_many(with_null)[1].verdict == "malformed"
    assert xdoku.solve(column[0]).solution == SOLUTION


def on_dask(column, **keywords):
    frame = dd.from_pandas(pd.DataFrame({"puzzle": column}), 2)
    return xdoku.dask.solve(frame, errors=True, **keywords).compute(scheduler="sync")


@each({name: COLUMNS[name] for name in ("pandas lists", "pandas on arrow")})
def test_dask_reads_lists_by_the_same_rules(container):
    column = container([FROM_ZERO, one_hot(9, 9).ravel().tolist(), CELLS])
    solved = on_dask(column)
    assert "alphabet=" in solved["error"][0] and "one-hot" in solved["error"][1]
    assert solved["solution"][2] == SOLUTION
    assert on_dask(column, alphabet="0-8")["solution"][0] == SOLUTION_FROM_ZERO


def test_dask_reads_tensors_in_their_logical_order():
    column = tensors(np.array([np.reshape(CELLS, (9, 9)).T] * 2), permutation=[1, 0])
    assert list(on_dask(pd.arrays.ArrowExtensionArray(column))["solution"]) == [SOLUTION] * 2


def test_dask_audits_and_dedupes_with_any_version_of_pandas():
    rows = pd.DataFrame({"puzzle": [PUZZLE, "x", PUZZLE[::-1]], "solution": SOLUTION})
    kept = xdoku.dask.audit(xdoku.dask.dedupe(dd.from_pandas(rows, 2))).compute(scheduler="sync")
    assert list(kept["verdict"]) == ["unique", "malformed"] and kept["label"][0] == "correct"
