"""Usage: commands.py XDOKU commands|record, in a copy of the release's tree.

Tries every flag and listed value in the release's help, and compares the answers to `cases.txt`
with those that were recorded from the release.
"""

import csv
import http.client
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
HELP = Path("tests/cli/snapshots/cli__text__help.snap")
# A value for each kind of flag that does not take "4".
VALUES = {
    "RxC": "2x2",
    "LAYOUT": "aabbaabbccddccdd",
    "SYMBOLS": "1-4",
    "A,B": "auto,links",
    "NAME='COMMAND {}'": "other=solver {}",
}
# Fields whose value may change. In a route's failure, `error` is a code and `message` the wording.
WORDING = {"error", "message", "reason", "description", "warnings"}
CHOICES = {"other_solution", "clue"}


def call(xdoku: str, words: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [xdoku, *words], input="", capture_output=True, text=True, timeout=60, check=False
    )


def usages() -> Iterator[list[str]]:
    for page in HELP.read_text().split("\n$ xdoku ")[1:]:
        command = page.partition("--help")[0].split()
        yield command
        for short, long, kind, text in re.findall(
            r"^ +(?:(-\w), )?(--[\w-]+)(?: <(.+?)>)?(.*)", page, re.MULTILINE
        ):
            listed = re.search(r"\[possible values: (.*?)\]", text)
            values = listed[1].split(", ") if listed else [VALUES.get(kind, "4")]
            for flag in filter(None, [short, long, *re.findall(r"\[alias: (.*?)\]", text)]):
                yield from ([*command, f"{flag}={value}" if kind else flag] for value in values)


def run(xdoku: str, case: str) -> dict[str, Any]:
    words = shlex.split(case)
    done = call(xdoku, words)
    lines = done.stdout.splitlines()
    form = words[words.index("--format") + 1] if "--format" in words else "line"
    output: list[Any]
    if form == "csv":
        output = [{name: cell(text) for name, text in row.items()} for row in csv.DictReader(lines)]
    elif form == "jsonl":
        output = [json.loads(line) for line in lines]
    elif form == "json":
        output = [json.loads(done.stdout)]
    else:
        output = [line.partition(" ")[0] for line in lines]
    return {"exit": done.returncode, "output": output}


def cell(text: str) -> Any:
    return json.loads(text) if text.startswith(("[{", '["')) else text


def post(port: int, case: str) -> dict[str, Any]:
    route, body = case.split(" ", 1)
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST", route, body, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        kind, content = reply.getheader("Content-Type"), reply.read()
    fields = json.loads(content) if kind == "application/json" else {}
    return {"status": reply.status, "type": kind, "code": fields.get("error"), "reply": fields}


def answers(xdoku: str, cases: list[str]) -> Iterator[dict[str, Any]]:
    serve = [xdoku, "serve", "--quiet", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            [port] = re.findall(rb"http://127\.0\.0\.1:(\d+)", server.stdout.readline())
            for case in cases:
                request = case.removeprefix("~ ")
                answer = post(int(port), request) if request[0] == "/" else run(xdoku, request)
                yield {"case": case, **answer}
        finally:
            server.terminate()


def losses(old: Any, new: Any, place: str, exact: bool) -> Iterator[str]:
    """What `old` has and `new` has not. Values that need not be `exact` only keep their type."""
    if isinstance(old, dict) and isinstance(new, dict):
        free = WORDING | CHOICES | ({"solution"} if old.get("verdict") == "multiple" else set())
        for name, value in old.items():
            if name not in new:
                yield f"{place}.{name} is gone"
            else:
                is_exact = name in ("exit", "status") or (exact and name not in free)
                yield from losses(value, new[name], f"{place}.{name}", is_exact)
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new) and (exact or not new):
            yield f"{place} had {len(old)} entries, and has {len(new)}"
        for n, (before, now) in enumerate(zip(old, new, strict=False)):
            yield from losses(before, now, f"{place}[{n}]", exact)
    elif (exact and old != new) or (old is not None and type(old) is not type(new)):
        yield f"{place} was {old!r}, and is {new!r}"


def check(xdoku: str, cases: list[str]) -> bool:
    flags = list(usages())
    # Arguments are parsed in order, so `--help` succeeds only if those before it were accepted.
    lost = [f"{shlex.join(w)}: refused" for w in flags if call(xdoku, [*w, "--help"]).returncode]
    recorded = [json.loads(line) for line in (HERE / "answers.jsonl").read_text().splitlines()]
    if [answer["case"] for answer in recorded] != cases:
        sys.exit("cases.txt has changed: record the answers of the release's binary again")
    for old, new in zip(recorded, answers(xdoku, cases), strict=True):
        lost += losses(old, new, f"{old['case']}: ", not old["case"].startswith("~"))
    print(
        *lost, f"Commands: {len(lost)} breaks in {len(flags)} flags, {len(cases)} cases", sep="\n"
    )
    return bool(flags) and not lost


if __name__ == "__main__":
    binary, mode = sys.argv[1:]
    listed = re.findall(r"^[^#\n].*", (HERE / "cases.txt").read_text(), re.MULTILINE)
    if mode == "record":
        lines = [json.dumps(answer, separators=(",", ":")) for answer in answers(binary, listed)]
        (HERE / "answers.jsonl").write_text("\n".join(lines) + "\n")
    else:
        sys.exit(not check(binary, listed))
