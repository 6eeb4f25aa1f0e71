"""Augmenting, scoring, deduplicating and splitting, against the command line."""

import json
import multiprocessing

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xdoku


def numbers(lines):
    return np.array(
        [[0 if cell == "." else int(cell) for cell in line] for line in lines], np.uint8
    )


CONTAINERS = [
    list,
    iter,
    np.array,
    numbers,
    pd.Series,
    pl.Series,
    pa.array,
    lambda lines: pa.chunked_array([lines[:7], lines[7:]]),
    lambda lines: [xdoku.Board(line) for line in lines],
    lambda lines: numbers(lines).reshape(-1, 9, 9).tolist(),
]


def lines_of(boards):
    rows = boards.to_pylist() if hasattr(boards, "to_pylist") else boards
    return [str(xdoku.Board(row)) for row in rows]


@pytest.fixture(scope="module")
def leaky(sample):
    """Puzzles, isomorphs of some, and for others a puzzle with the same solution."""
    easier = ["." + solution[1:] for solution in xdoku.solve_many(sample[20:40]).solutions]
    return sample[:60] + xdoku.augment_many(sample[:20], seed=1) + easier


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_gives_what_the_command_line_does(container, leaky, cli, tmp_path):
    text, kind = "\n".join(leaky), list if container is iter else type(container(leaky))
    moved = xdoku.augment_many(container(leaky), seed=3)
    assert lines_of(moved) == cli("augment", "--seed", 3, text=text).split()
    kept = xdoku.dedupe(container(leaky), same_solution=True)
    assert (
        isinstance(kept, kind)
        and lines_of(kept) == cli("dedupe", "--same-solution", text=text).split()
    )
    sets = xdoku.split(container(leaky), test=0.3, validation=0.1, seed=5)
    cli("split", "--test", 0.3, "--validation", 0.1, "--seed", 5, "-o", tmp_path, text=text)
    assert {name: lines_of(rows) for name, rows in sets.items()} == {
        path.stem: path.read_text().split() for path in tmp_path.iterdir()
    }
    solutions = xdoku.solve_many(leaky).solutions
    assert xdoku.score_many(
        container(leaky), container(solutions), container(solutions)
    ).tally() == {"exact": 100}


def test_dedupe_drops_what_it_is_compared_against_and_keeps_what_it_cannot_read(leaky):
    assert list(xdoku.dedupe(leaky, against=leaky[:50], indices=True)) == [
        *range(50, 60),
        *range(80, 100),
    ]
    assert len(xdoku.dedupe(leaky, against=numbers(leaky[:50]), same_solution=True)) == 10
    with pytest.warns(UserWarning, match="2 rows that could not be used were kept; row 1"):
        assert xdoku.dedupe([leaky[0], None, None, leaky[0]]) == [leaky[0], None, None]


def test_a_split_is_stratified_and_checks_its_arguments(sample):
    rows = xdoku.split(sample, test=0.2, group_by=["a"] * 100 + ["b"] * 900, indices=True)
    assert list(rows) == ["train", "test"] and len(rows["test"]) == 200
    assert (rows["test"] < 100).sum() == 20
    for keywords, cause in [
        ({"test": 1}, "less than 1"),
        ({"group_by": [1]}, "1 values"),
        ({"seed": -1}, "seed"),
    ]:
        with pytest.raises(ValueError, match=cause):
            xdoku.split(sample, **keywords)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int64, np.float32])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_keep_their_shape_and_type_and_labels_move_too(sample, dtype, shape):
    puzzles = numbers(sample).reshape(shape).astype(dtype)
    labels = xdoku.solve_many(puzzles).solutions.reshape(-1, 81).astype(np.int32)
    moved, moved_labels = xdoku.augment_many(puzzles, labels, seed=1)
    assert (moved.shape, moved.dtype, moved_labels.shape, moved_labels.dtype) == (
        puzzles.shape,
        dtype,
        labels.shape,
        np.int32,
    )
    assert xdoku.audit_many(moved, moved_labels).tally("label") == {"correct": 1000}
    assert not np.array_equal(moved, puzzles)


def test_augmenting_keeps_the_way_that_symbols_and_blanks_are_written(sample):
    from_zero, expected = (
        numbers(sample).astype(np.int16) - 1,
        xdoku.augment_many(numbers(sample), seed=1),
    )
    assert np.array_equal(xdoku.augment_many(from_zero, seed=1, alphabet="0-8") + 1, expected)
    with_zeros = xdoku.augment_many([line.replace(".", "0") for line in sample], seed=1)
    assert with_zeros == ["".join(map(str, row)) for row in expected]


@pytest.mark.parametrize("container", [list, pd.Series, np.array])
def test_a_row_that_cannot_be_read_stays_as_it_is(sample, container):
    with pytest.warns(UserWarning, match="left as they are; row 1"):
        moved = list(xdoku.augment_many(container([sample[0], "oops"]), seed=1))
    assert moved[0] != sample[0] and moved[1] == "oops"


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_can_augment_and_do_not_repeat_each_other(sample, method):
    puzzles = numbers(sample)
    xdoku.augment_many(puzzles, threads=2)
    with multiprocessing.get_context(method).Pool(2) as pool:
        first, second = pool.map_async(xdoku.augment_many, [puzzles] * 2, 1).get(60)
    assert not np.array_equal(first, second)
    assert np.array_equal(*(xdoku.canon_many(moved)["canon"] for moved in (first, second)))


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pa.array])
def test_responses_are_scored_as_on_the_command_line(root, container):
    rows = (root / "tests/fixtures/faults/model-answers.jsonl").read_text().splitlines()
    puzzles, responses, labels = (
        [json.loads(row)[name] for row in rows] for name in ("question", "response", "answer")
    )
    scores = xdoku.score_many(container(puzzles), container(responses), labels=container(labels))
    assert scores.tally() == {"exact": 13, "wrong": 1, "malformed": 1}
    assert scores[2].prediction == labels[2] and scores[2] and not scores[13]
    assert scores[13].right_cells == scores[13].blank_cells - 2


def test_explanations_and_statistics_equal_those_of_one_puzzle(sample, records):
    explained, stats = (
        xdoku.explain_many([*sample[:5], None]),
        xdoku.solve_many(sample[:5], stats=True),
    )
    assert explained[5].verdict == "malformed"
    for at, record in enumerate(records(sample[:5], "solve", "--stats")):
        assert explained[at].steps == xdoku.explain(sample[at]).steps
        assert stats[at] == xdoku.solve(sample[at], stats=True)
        assert (stats[at].guesses, stats[at].nodes) == (record["guesses"], record["nodes"])
    assert xdoku.explain_many(sample[:1], hint=True)[0].steps == [xdoku.hint(sample[0])]


def test_the_tally_of_an_audit_shows_bad_labels(sample):
    solutions = xdoku.solve_many(sample[:3]).solutions
    assert xdoku.audit_many(sample[:3], solutions).tally() == {"unique": 3}
    audit = xdoku.audit_many(sample[:3], [*solutions[1:], "oops"])
    assert audit.tally() == {"unique": 3, "breaks-givens": 2, "malformed-label": 1}
    assert audit.tally("verdict") == {"unique": 3}


def test_distinct_puzzles_and_automorphisms():
    assert len(xdoku.dedupe(xdoku.generate_many(20, size=4, seed=1, distinct=True))) == 20
    with pytest.raises(ValueError, match="after 36, no more distinct"):
        xdoku.generate_many(37, size=4, seed=1, distinct=True)
    assert xdoku.canon_many(["." * 16], automorphisms=True)["automorphisms"] == [128]


def test_labels_of_another_size_stay_as_they_are_with_a_warning():
    puzzles, labels = np.eye(2, 81, dtype=np.uint8), np.ones((2, 4, 4), np.int64)
    with pytest.warns(UserWarning, match="2 rows .* left as they are; row 0: the label"):
        moved = xdoku.augment_many(puzzles, labels)
    assert np.array_equal(moved[0], puzzles) and np.array_equal(moved[1], labels)
