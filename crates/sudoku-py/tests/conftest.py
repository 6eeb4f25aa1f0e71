"""The command line is the reference that these tests compare with."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def cli():
    """Runs the binary that XDOKU names, or else the one that `cargo test` has built."""
    binary = os.environ.get("XDOKU", ROOT / "target/debug/xdoku")

    def run(*arguments, text=""):
        done = subprocess.run(
            [binary, *map(str, arguments)], input=text, capture_output=True, text=True, check=False
        )
        assert done.returncode < 2, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def records(cli):
    """The JSON records of a command for some puzzles, as the rows of a table."""

    def run(puzzles, *arguments):
        table = "id,puzzle\n" + "".join(f'{n},"{p or ""}"\n' for n, p in enumerate(puzzles))
        lines = cli(*arguments, "--format", "jsonl", text=table).splitlines()
        return [json.loads(line) for line in lines]

    return run


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample():
    return (ROOT / "examples/puzzles/sample.txt").read_text().splitlines()[1:]


@pytest.fixture(scope="session")
def mixed(sample):
    """Every verdict, several sizes, damage and a null."""
    odd = [
        "1.3..4..2..3..2.",
        "." * 81,
        "11" + "." * 79,
        "12..3.4.......1.",
        sample[0][:-1],
        "not a puzzle: \u00e9",
        None,
        (ROOT / "examples/puzzles/16x16.txt").read_text().splitlines()[1],
    ]
    return sample[:100] + odd + sample[100:200]
