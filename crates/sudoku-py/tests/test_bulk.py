import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from functools import partial
from io import StringIO

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xdoku

CONTAINERS = {
    "list": list,
    "generator": iter,
    "numpy objects": lambda rows: np.array(rows, object),
    "numpy str": lambda rows: np.array([row or "" for row in rows]),
    "numpy strided": lambda rows: np.repeat(np.array([row or "" for row in rows]), 2)[::2],
    "pandas": pd.Series,
    "pandas objects": lambda rows: pd.Series(rows, dtype=object),
    "pandas python strings": lambda rows: pd.Series(rows, dtype="string[python]"),
    "pandas categories": lambda rows: pd.Series(rows, dtype="category"),
    "arrow": pa.array,
    "arrow slice": lambda rows: pa.array(["x", *rows], pa.large_string())[1:],
    "arrow chunks": lambda rows: pa.chunked_array([rows[:7], [], rows[7:]], pa.string()),
    "arrow dictionary": lambda rows: pa.array(rows).dictionary_encode(),
    "arrow views": lambda rows: pa.array(rows, pa.string_view()),
    "polars": pl.Series,
    "polars categories": lambda rows: pl.Series(rows, dtype=pl.Categorical),
    "polars enum": lambda rows: pl.Series(rows, dtype=pl.Enum(sorted(set(rows) - {None}))),
    "polars objects": lambda rows: pl.Series(rows, dtype=pl.Object),
}


def plain(column):
    values = column.to_pylist() if isinstance(column, pa.Array) else list(column)
    return [None if pd.isna(value) or value == "" else value for value in values]


def digits(lines):
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in lines])


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
def test_every_container_gets_the_answers_of_the_command_line(container, mixed, records):
    results, expected = xdoku.solve_many(container(mixed)), records(mixed, "solve")
    for field in "verdict", "solution", "other_solution":
        assert plain(results[field]) == [record.get(field) for record in expected]
        assert plain(results.to_pandas()[field]) == results.to_arrow()[field].to_pylist()
    assert [row.verdict for row in results] == plain(results.verdicts)
    assert plain(results["error"])[104:107] == [row.error for row in results[104:107]]
    assert results[104].error == "80 cells, expected 81"


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("validate", ["verdict"]),
        ("count", ["verdict", "count", "exact"]),
        ("canon", ["canon"]),
        ("rate", ["verdict", "rating", "lower_bound", "grade", "technique"]),
    ],
)
@pytest.mark.parametrize("container", [list, pa.array, pd.Series])
def test_the_siblings_agree_with_the_command_line(command, fields, container, mixed, records):
    results, expected = getattr(xdoku, f"{command}_many")(container(mixed)), records(mixed, command)
    for field in fields:
        assert plain(results[field]) == [record.get(field) for record in expected]


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "i4", ">i4", "i8", "u8", "f4", "f8"])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_numbers_come_back_in_their_shape(dtype, shape, sample, cli):
    puzzles = np.asfortranarray(digits(sample[:50]).astype(dtype).reshape(-1, *shape))
    puzzles[3].flat[10], puzzles[4].flat[:2] = 10, 1
    results = xdoku.solve_many(puzzles)
    expected = digits(cli("solve", text="\n".join(sample[:50])).split())
    expected[3:5] = 0
    assert np.array_equal(results.solutions, expected.reshape(puzzles.shape))
    assert results.tally() == {"unique": 48, "invalid": 1, "malformed": 1}
    assert results[3].error.startswith("r2c2 holds 10") and results[3].solution is None
    assert np.array_equal(np.array(results[-1].solution).ravel(), expected[-1])


@pytest.mark.parametrize("value", [257, -255, 1.5, np.nan, np.inf])
def test_a_number_is_never_wrapped_or_rounded_into_a_symbol(value):
    assert xdoku.validate_many(np.array([[value] + [0] * 15]))[0].verdict == "malformed"


def test_numbers_outside_numpy_are_answered_as_text_that_parquet_keeps(sample, tmp_path):
    rows, expected = digits(sample[:3]), xdoku.solve_many(sample[:3]).solutions
    for puzzles in pa.array(rows.tolist()), pd.DataFrame(rows), rows.reshape(3, 9, 9).tolist():
        assert plain(xdoku.solve_many(puzzles).solutions) == expected
    assert plain(xdoku.solve_many(pa.array([rows[0].tolist(), None])).solutions) == [
        expected[0],
        None,
    ]
    rows[1, :2] = 1
    xdoku.solve_many(np.ma.masked_equal(rows, 0)).to_pandas().to_parquet(tmp_path / "solved")
    assert plain(pd.read_parquet(tmp_path / "solved")["solution"]) == [
        expected[0],
        None,
        expected[2],
    ]


def test_a_list_may_hold_any_layout_and_any_damage(sample):
    lines = [
        f"{sample[0]} 7.2\n",
        f"{sample[0]} # mine",
        xdoku.Board(sample[0]).grid(),
        "\ud800",
        5,
    ]
    assert xdoku.solve_many(lines).verdicts == ["unique"] * 3 + ["malformed"] * 2


def test_numbers_count_from_one_whatever_the_alphabet():
    rows = xdoku.Board("1.3..4..2..3..2.").tolist()
    answers = [
        xdoku.solve_many(puzzles, alphabet="DCBA")[0] for puzzles in (np.array([rows]), [rows])
    ]
    assert [str(answer) for answer in [*answers, xdoku.solve(rows, alphabet="DCBA")]] == [
        "DCBABADCCDABABCD"
    ] * 3


@pytest.mark.parametrize(
    "empty", [[], np.empty((0, 81)), np.array([], str), pa.array([], pa.string()), pd.Series([])]
)
def test_no_puzzles_give_no_rows(empty):
    results = xdoku.solve_many(empty)
    assert (len(results), len(results.solutions), results.to_pandas().shape) == (0, 0, (0, 4))


def test_a_pandas_column_keeps_its_index(sample):
    frame = pd.DataFrame({"puzzle": sample[:3]}, index=[7, 7, 2])
    frame["solution"] = xdoku.solve_many(frame["puzzle"]).solutions
    assert list(frame["solution"]) == xdoku.solve_many(sample[:3]).solutions


def test_a_column_of_numbers_says_how_to_read_it_as_text():
    text = "puzzle\n1030040020030020\n0030040020030020\n"
    column = pd.read_csv(StringIO(text))["puzzle"]
    for numbers in (
        column,
        column.astype(float),
        column.to_numpy(),
        pa.array(column),
        pl.Series(column.tolist()),
        [10**80, None],
    ):
        with pytest.raises(ValueError, match="dtype=str"):
            xdoku.solve_many(numbers)
    assert xdoku.solve_many(pd.read_csv(StringIO(text), dtype=str)["puzzle"])[0].verdict == "unique"
    assert xdoku.solve_many(pd.Series([np.nan])).tally() == {"malformed": 1}


@pytest.mark.parametrize(
    ("puzzles", "error"),
    [
        ("." * 16, TypeError),
        (pd.DataFrame({"puzzle": []}), TypeError),
        (pa.table({"puzzle": ["x"]}), TypeError),
        (pl.DataFrame({"puzzle": ["x"]}), TypeError),
        (pl.Series([{"puzzle": "x"}]), TypeError),
        (np.zeros((2, 80)), ValueError),
        (np.zeros((2, 3, 27)), ValueError),
        (np.zeros((9, 9)), ValueError),
    ],
)
def test_what_is_no_column_of_puzzles_is_refused(puzzles, error):
    with pytest.raises(error):
        xdoku.solve_many(puzzles)


def test_labels_are_judged_as_on_the_command_line(root, cli):
    path = root / "tests/fixtures/cases/invalid-labels.csv"
    frame = pd.read_csv(path, dtype=str)
    results = xdoku.audit_many(frame.iloc[:, 0], frame.iloc[:, 1])
    expected = [line.split()[:2] for line in cli("audit", path).splitlines()]
    assert [[row.verdict, row.label] for row in results] == expected
    assert [bool(row) for row in results] == [pair == ["unique", "correct"] for pair in expected]
    assert "2 breaks-givens" in repr(results) and results.tally("label")["breaks-rules"] == 1
    assert xdoku.audit_many(["." * 16], ["." * 16])[0].error == "the label has a blank cell"
    with pytest.raises(ValueError, match="different indexes"):
        xdoku.audit_many(frame.iloc[:, 0], frame.iloc[::-1, 1])
    with pytest.raises(ValueError, match="but 1 labels"):
        xdoku.audit_many(frame.iloc[:, 0], [None])


@pytest.mark.parametrize(
    "container",
    [digits, np.array, pa.array, partial(pd.Series, dtype="string[pyarrow]"), pl.Series],
)
def test_arrays_make_no_python_object_for_each_puzzle(container, sample):
    puzzles = container(sample * 20)
    xdoku.solve_many(puzzles[:1]).to_pandas()
    tracemalloc.start()
    results = xdoku.solve_many(puzzles)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # A pointer to an object would alone take 8 bytes.
    assert peak < 4 * len(results)


def test_other_threads_run_during_a_search():
    search = threading.Thread(target=lambda: xdoku.count_many(["." * 144], limit=None, timeout=0.5))
    search.start()
    turns = 0
    while search.is_alive():
        search.join(0.001)
        turns += 1
    assert turns > 5


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "endless",
    [
        "xdoku.count_many(['.' * 144] * 9, limit=None)",
        "xdoku.count('.' * 144, limit=None)",
        "xdoku.generate_many(10**9, size=16)",
        "xdoku.count_covers([[('r', r), ('c', c), r + c, r - c - 99] for r in range(40) for c in range(40)], secondary=range(-199, 99))",
    ],
)
def test_ctrl_c_ends_a_search_that_would_never_end(endless):
    alarm = "threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()"
    script = f"import os, signal, threading, xdoku; signal.signal(2, signal.default_int_handler); {alarm}; {endless}"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=False
    )
    assert done.returncode == -signal.SIGINT and "KeyboardInterrupt" in done.stderr


@pytest.mark.parametrize("container", ["list", "pandas", "polars", "arrow"])
def test_each_row_may_have_rules_of_its_own(container):
    wrap, empty = CONTAINERS[container], "." * 16
    rules = [None, '{"diagonals": true}', '{"box": "1x4"}', '{"killer": []}']
    results = xdoku.count_many(wrap([empty] * 4), rules=wrap(rules))
    assert plain(results["count"]) == [288, 48, 576, None]
    assert "killer" in plain(results["error"])[3]
    rows_as_regions = wrap([None, "aaaabbbbccccdddd"])
    results = xdoku.count_many(wrap([empty] * 2), regions=rows_as_regions)
    assert plain(results["count"]) == [288, 576]
    with pytest.raises(ValueError, match="2 puzzles, but 4 rules"):
        xdoku.count_many([empty] * 2, rules=rules)


def test_records_are_solved_under_their_rules(cli):
    text = cli(
        "generate", "--windoku", "--solutions", "--seed", 1, "--count", 3, "--format", "jsonl"
    )
    frame = pd.read_json(StringIO(text), lines=True, dtype=False)
    results = xdoku.solve_many(frame["puzzle"], rules=frame["rules"])
    assert list(results.solutions) == list(frame["solution"])
    assert results.tally() == {"unique": 3}
    assert xdoku.solve(frame["puzzle"][0], rules=frame["rules"][0]).verdict == "unique"
    assert xdoku.solve(frame["puzzle"][0]).verdict == "multiple"
