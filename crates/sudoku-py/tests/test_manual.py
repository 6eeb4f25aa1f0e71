import re
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "page", ["docs/python.md", "docs/datasets.md", "crates/sudoku-py/README.md"]
)
def test_each_example_runs_and_prints_what_its_comments_say(root, tmp_path, page):
    examples = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.py").write_text(example)
        done = subprocess.run(
            [sys.executable, "example.py"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        assert done.stdout.splitlines() == re.findall(r"print\(.*\)  # (.*)", example)
