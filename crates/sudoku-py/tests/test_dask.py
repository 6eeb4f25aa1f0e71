"""On a real cluster of two worker processes."""

import os
import signal
from io import StringIO

import dask.dataframe as dd
import pandas as pd
import pytest
import xdoku.dask
from dask.distributed import Client, LocalCluster, WorkerPlugin


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def table(tmp_path_factory, cli, mixed, sample):
    """Labelled rows, whose isomorphs lie far from them, with some labels wrong or missing."""
    puzzles = (
        mixed + cli("augment", "--copies", 2, text="\n".join(sample[:600])).split() + mixed[100:108]
    )
    labels = xdoku.solve_many(puzzles).solutions
    labels[1:4] = labels[0], None, labels[3][:-1]
    path = tmp_path_factory.mktemp("table") / "table.csv"
    pd.DataFrame({"id": range(len(puzzles)), "puzzle": puzzles, "answer": labels}).to_csv(
        path, index=False
    )
    return path


def read(path):
    frame = dd.read_csv(path, dtype=str, blocksize=20_000)
    assert frame.npartitions > 8
    return frame


def same(frame, text, columns):
    expected = pd.read_csv(StringIO(text), dtype=str)
    assert (
        frame[columns].fillna("").to_numpy().tolist()
        == expected[columns].fillna("").to_numpy().tolist()
    )


def kill_a_worker_once(part, flag, partition_info=None):
    if partition_info and partition_info["number"] == 5 and not flag.exists():
        flag.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return part


@pytest.mark.parametrize("kills", [False, True])
@pytest.mark.parametrize(
    ("command", "keywords", "columns"),
    [
        ("solve", {}, ["id", "verdict", "solution"]),
        ("audit", {"label_column": "answer"}, ["id", "verdict", "label"]),
        ("dedupe", {}, ["id", "puzzle", "answer"]),
    ],
)
def test_results_equal_the_command_lines(
    client, cli, table, tmp_path, command, keywords, columns, kills
):
    client.wait_for_workers(2)
    frame, flag = read(table), tmp_path / "killed"
    if kills:
        frame = frame.map_partitions(kill_a_worker_once, flag, meta=frame._meta)
    result = getattr(xdoku.dask, command)(frame, **keywords)
    assert not flag.exists()
    same(result.compute(), cli(command, table, "--format", "csv"), columns)
    assert flag.exists() == kills


def test_a_count_of_covers_is_right_though_a_worker_dies_midway(client, tmp_path):
    flag = tmp_path / "killed"

    class KillOnce(WorkerPlugin):
        """Kills the first worker to start its fifth part."""

        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing" and str(key).startswith("_count_part")
            if self.started == 5 and not flag.exists():
                flag.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    client.wait_for_workers(2)
    client.register_plugin(KillOnce(), name="kill-once")
    queens = [[("row", r), ("column", c), r + c, r - c - 12] for r in range(12) for c in range(12)]
    total = xdoku.dask.count_covers(queens, secondary=range(-23, 23), parts=16, whole_for=1e-6)
    assert not flag.exists()
    assert total.compute() == 14_200 and flag.exists()
    assert xdoku.dask.count_covers([[item] for item in range(200)] * 2).compute() == 2**200
    with pytest.raises(ValueError, match="number of parts"):
        xdoku.dask.count_covers(queens, parts=0)


def test_scores_and_ratings_equal_the_command_lines(client, cli, table):
    scored = xdoku.dask.score(read(table), prediction_column="answer").compute()
    same(
        scored,
        cli("score", table, "--prediction-column", "answer", "--format", "csv"),
        ["id", "outcome", "prediction"],
    )
    same(
        xdoku.dask.rate(read(table)).compute(),
        cli("rate", table, "--format", "csv"),
        ["id", "verdict", "grade"],
    )


def test_parquet_goes_in_and_out(client, cli, table, tmp_path):
    read(table).to_parquet(tmp_path / "in")
    frame = dd.read_parquet(tmp_path / "in", columns=["id", "puzzle"])
    xdoku.dask.solve(xdoku.dask.dedupe(frame)).to_parquet(tmp_path / "out")
    expected = cli("solve", "--format", "csv", text=cli("dedupe", table))
    same(dd.read_parquet(tmp_path / "out").compute(), expected, ["id", "verdict", "solution"])


def test_the_index_and_the_frames_own_columns_are_kept(client, sample):
    own = pd.DataFrame(
        {"grid": sample[:4] * 2, "solution": "mine"}, index=pd.Index(list("hgfedcba"), name="key")
    )
    frame = dd.from_pandas(own, npartitions=3, sort=False)
    solved = xdoku.dask.solve(xdoku.dask.dedupe(frame, "grid"), "grid").compute()
    assert list(solved.columns) == ["grid", "solution", "verdict", "xdoku_solution"]
    assert (solved.index.name, list(solved.index), set(solved["solution"])) == (
        "key",
        list("hgfe"),
        {"mine"},
    )


def test_mistakes_are_refused_before_any_work(table):
    frame = dd.read_csv(table, dtype={"puzzle": str, "answer": str})
    for keywords, cause in [
        ({"column": "id"}, "dtype=str"),
        ({"column": "grid"}, "no column"),
        ({"box": "2"}, "box"),
    ]:
        for function in xdoku.dask.solve, xdoku.dask.dedupe:
            with pytest.raises(ValueError, match=cause):
                function(frame, **keywords)


def test_a_csv_that_was_read_as_integers_says_how_to_read_it(client, root):
    path = root / "tests/fixtures/formats/kaggle-1m.csv"
    for function in xdoku.dask.solve, xdoku.dask.dedupe:
        with pytest.raises(ValueError, match="dtype=str"):
            function(dd.read_csv(path), "quizzes").compute()
    solved = xdoku.dask.solve(dd.read_csv(path, dtype=str), "quizzes", errors=True).compute()
    assert set(solved["verdict"]) == {"unique"} and solved["error"].isna().all()


def test_columns_of_rules_are_read_as_the_command_line_reads_them():
    rows = {
        "puzzle": ["....42....1....."] * 3,
        "Rules": ['{"diagonals": true}', '{"box": "1x4"}', None],
        "xdoku_rules": [None, '{"diagonals": true}', None],
    }
    solved = xdoku.dask.solve(dd.from_pandas(pd.DataFrame(rows), 2)).compute(scheduler="sync")
    assert list(solved["verdict"]) == ["unique", "unique", "multiple"]


def test_no_column_of_rules_is_ignored():
    def verdicts(name, values, **keywords):
        frame = dd.from_pandas(pd.DataFrame({"puzzle": ["..43...1.2......"] * 2, name: values}), 2)
        return list(xdoku.dask.solve(frame, **keywords).compute(scheduler="sync")["verdict"])

    layouts, cages = ["aaababbbccddccdd", None], ["[[3, 0, 1]]", None]
    assert verdicts("areas", layouts) == ["unique", "multiple"]
    assert verdicts("map", layouts, regions_column="map") == ["unique", "multiple"]
    assert verdicts("cages", cages) == ["malformed", "multiple"]
    assert verdicts("cages", cages, ignore_field="cages") == ["multiple", "multiple"]
    assert verdicts("region", ["Europe", "Asia"]) == ["multiple", "multiple"]
    with pytest.raises(ValueError, match="no column 'plan'"):
        verdicts("map", layouts, regions_column="plan")
