"""Times `solve_many` on each kind of container against the command line.

Usage: python against_cli.py XDOKU PUZZLES

PUZZLES has one 9x9 on each line. Its isomorphs are taken until there are a million. The time for
Python includes getting the verdicts' tally and the solutions, and the contestants take turns.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import xdoku

COUNT, ROUNDS = 1_000_000, 7


def solve(puzzles: object) -> None:
    results = xdoku.solve_many(puzzles)
    if sum(results.tally().values()) != len(results.solutions):
        raise SystemExit("rows were lost")


def main(binary: str, source: str, folder: Path) -> None:
    copies = -(-COUNT // len(Path(source).read_text().splitlines()))
    augment = [binary, "augment", "--quiet", "--copies", str(copies), source]
    rows = subprocess.run(augment, capture_output=True, text=True, check=True).stdout.splitlines()
    lines = [row[:81].replace(".", "0") for row in rows if row[0] != "#"][:COUNT]
    (folder / "in.txt").write_text("\n".join(lines))
    values = np.frombuffer("".join(lines).encode(), np.uint8).reshape(-1, 81) - ord("0")
    containers = {
        "NumPy uint8": values,
        "NumPy int64": values.astype(np.int64).reshape(-1, 9, 9),
        "NumPy str": np.array(lines),
        "Arrow": pa.array(lines),
        "pandas": pd.Series(lines, dtype="string[pyarrow]"),
        "list": lines,
    }
    command = [binary, "solve", "--quiet", str(folder / "in.txt"), "-o", str(folder / "out.txt")]
    runs: dict[str, Callable[[], object]] = {"command line": partial(subprocess.run, command)}
    runs |= {name: partial(solve, puzzles) for name, puzzles in containers.items()}
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        (folder / "out.txt").unlink(missing_ok=True)
        for name, run in runs.items():
            started = time.perf_counter()
            run()
            best[name] = min(best[name], time.perf_counter() - started)
    for name, seconds in best.items():
        print(f"{name:14}{seconds:7.3f} s{seconds / best['command line']:6.2f}x")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2], Path(scratch))
