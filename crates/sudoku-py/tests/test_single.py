import doctest
import json
import pickle
from dataclasses import asdict
from xml.etree import ElementTree

import numpy as np
import pytest
import xdoku

PUZZLE, SOLUTION = "1.3..4..2..3..2.", "1234341221434321"
ROWS = [[1, 0, 3, 0], [0, 4, 0, 0], [2, 0, 0, 3], [0, 0, 2, 0]]


@pytest.mark.parametrize(
    "puzzle",
    [
        PUZZLE,
        PUZZLE.encode(),
        "Title\n1 . | 3 .\n. 4 | . .\n----+----\n2 . | . 3\n. . | 2 .\n",
        ["1.3.", ".4..", "2..3", "..2."],
        list(PUZZLE),
        ROWS,
        [[cell or None for cell in row] for row in ROWS],
        [[str(cell or "") for cell in row] for row in ROWS],
        [np.array(row) for row in ROWS],
        np.array(ROWS),
        np.array(ROWS, float).ravel(),
        xdoku.Board(ROWS),
    ],
)
def test_every_form_is_the_same_puzzle(puzzle):
    result = xdoku.solve(puzzle)
    assert (result.verdict, str(result.solution), str(result)) == ("unique", SOLUTION, SOLUTION)
    assert xdoku.Board(puzzle).tolist() == ROWS


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (PUZZLE[:-1], "15 cells"),
        ("", "missing|no puzzle|empty"),
        (f"{PUZZLE}\n{PUZZLE}", "2 puzzles"),
        (int(SOLUTION), "read it as text"),
        (None, "NoneType"),
        ([], "0 cells"),
        ([*ROWS[:3], [0, 0, 2]], "row 4"),
        ([*ROWS[:3], [0, 0, 2, 5]], "r4c4 holds 5"),
        ([*ROWS[:3], [0, -1, 2, 0]], "r4c2 holds -1"),
        ([*ROWS[:3], [0.5, 0, 2, 0]], "r4c1 holds 0.5"),
        ([*ROWS[:3], ["", "", "21", ""]], "r4c3 holds '21'"),
    ],
)
def test_a_bad_puzzle_raises_its_cause(puzzle, cause):
    with pytest.raises(ValueError, match=cause):
        xdoku.solve(puzzle)


def test_verdicts_are_those_of_the_command_line(mixed, records):
    for puzzle, record in zip(mixed, records(mixed, "solve"), strict=True):
        if record["verdict"] != "malformed":
            result = xdoku.solve(puzzle)
            assert bool(result) == (record["verdict"] == "unique")
            for field in "verdict", "solution", "other_solution", "error":
                assert str(getattr(result, field)) == str(record.get(field))


def test_validating_and_counting():
    assert xdoku.validate("12..3.4.......1.").verdict == "valid"
    assert xdoku.validate("11" + "." * 14).error == "r1c1 r1c2 (1 in row 1 and box 1)"
    assert xdoku.count("." * 16) == 288
    assert xdoku.count("." * 16, limit=7) == 7
    assert xdoku.count("." * 16, limit=None, diagonals=True) == 48
    assert xdoku.count("." * 16, box=(1, 4)) == 576


def test_a_board_keeps_its_rules_also_through_a_pickle():
    board = pickle.loads(pickle.dumps(xdoku.generate(seed=1, size=6, box=(3, 2), diagonals=True)))
    assert xdoku.solve(board).verdict == "unique"
    assert xdoku.solve(board, diagonals=False).verdict == "multiple"
    assert xdoku.solve_many([board]).verdicts == ["unique"]
    assert eval(repr(board), vars(xdoku)).rules == board.rules
    for other in xdoku.Board(PUZZLE), PUZZLE:
        assert xdoku.solve_many([board, other]).tally() == {"unique": 2}
    assert xdoku.solve_many([xdoku.Board(PUZZLE, diagonals=False), PUZZLE]).tally() == {"unique": 2}


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"box": "3x3"}, ValueError, "9x9"),
        ({"box": "wide"}, ValueError, "box: expected"),
        ({"box": (2, 2), "regions": "aaababbbccddccdd"}, ValueError, "only one"),
        ({"regions": "aaabaabbccddccdd"}, ValueError, "regions: region"),
        ({"diagonal": "both"}, ValueError, "main"),
        ({"strategy": "magic"}, ValueError, "no strategy"),
        ({"timeout": 0}, ValueError, "above 0"),
        ({"diagonls": True}, TypeError, "diagonls"),
    ],
)
def test_bad_keywords_are_named(keywords, error, cause):
    with pytest.raises(error, match=cause):
        xdoku.solve(PUZZLE, **keywords)


def test_the_other_answers_are_those_of_the_command_line(cli, sample):
    for puzzle in sample[:20]:
        assert f"{xdoku.canon(puzzle)}\n" == cli("canon", puzzle)
        assert f"{xdoku.rate(puzzle)}\n" == cli("rate", puzzle)
        assert f"{xdoku.minimize(xdoku.solve(puzzle).solution)}\n" == cli(
            "minimize", cli("solve", puzzle).strip()
        )
        explanation, record = (
            xdoku.explain(puzzle),
            json.loads(cli("explain", "--format=json", puzzle)),
        )
        assert [asdict(step) for step in explanation] == record["steps"]
        assert cli("explain", puzzle).startswith(f"{explanation}\nsolution: {explanation.solution}")
        assert (xdoku.hint(puzzle), explanation.difficulty) == (explanation[0], xdoku.rate(puzzle))


@pytest.mark.parametrize("ask", [xdoku.rate, xdoku.explain, xdoku.hint, xdoku.minimize])
def test_an_improper_puzzle_has_no_rating_or_steps(ask):
    with pytest.raises(ValueError, match="multiple"):
        ask("." * 16)


def test_a_timeout_is_a_verdict_or_an_error(root):
    hard = (root / "tests/fixtures/hard-25x25.txt").read_text()
    assert xdoku.solve(hard, timeout=1e-6).verdict == "unknown"
    assert xdoku.solve_many([hard, PUZZLE], timeout=1e-6).verdicts[0] == "unknown"
    for ask in xdoku.count, xdoku.rate, xdoku.explain, xdoku.minimize:
        with pytest.raises(TimeoutError):
            ask(hard, timeout=1e-6)


def test_generating_gives_the_puzzles_of_the_command_line(cli):
    made = xdoku.generate_many(300, seed=4, symmetry="mirror", clues=(28, 32))
    flags = "--count 300 --seed 4 --symmetry mirror --clues 28..32"
    assert list(map(str, made)) == cli("generate", *flags.split()).split()
    assert xdoku.rate(xdoku.generate(difficulty="hard")).grade == "hard"
    assert xdoku.generate() != xdoku.generate()
    for keywords, cause in [
        ({"clues": 16}, "at least 17"),
        ({"size": 7}, "boxes"),
        ({"seed": -1}, "seed"),
    ]:
        with pytest.raises(ValueError, match=cause):
            xdoku.generate(**keywords)


def test_alphabets_survive():
    board = xdoku.generate(seed=1, size=16, difficulty="easy", alphabet="0-F")
    solution = xdoku.solve(board).solution
    assert set(str(solution)) == set("0123456789ABCDEF")
    assert xdoku.solve(board.tolist()).solution.tolist() == solution.tolist()
    with pytest.warns(UserWarning, match="0 could be a blank"):
        minimal = xdoku.minimize(str(solution))
    assert minimal.rules == {"alphabet": "0123456789ABCDEF"}
    assert xdoku.solve(minimal).solution == solution
    assert str(xdoku.canon("P" + "." * 254 + "O")) == "." * 15 + "A" + "." * 224 + "B" + "." * 15


def test_a_board_draws_itself():
    for drawn, text in (xdoku.Board(PUZZLE), PUZZLE), (xdoku.solve(PUZZLE), SOLUTION):
        picture = ElementTree.fromstring(drawn._repr_svg_())
        symbols = [element.text for element in picture.iterfind(".//{*}text")]
        assert sorted(symbols) == sorted(text.replace(".", ""))
    assert np.array(xdoku.Board(PUZZLE)).tolist() == ROWS


@pytest.mark.parametrize("module", [xdoku, xdoku._cover])
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_messages_name_keywords_that_work():
    with pytest.raises(ValueError, match="blank="):
        xdoku.solve(PUZZLE.replace(".", "+"))
    assert xdoku.solve(PUZZLE.replace(".", "+"), blank="+").solution == SOLUTION
    assert xdoku.solve_many([PUZZLE.replace(".", "+")], blank="+").solutions == [SOLUTION]

    caged = json.dumps({"puzzle": PUZZLE, "cages": [[3, 0, 1]]})
    with pytest.raises(ValueError, match="ignore_field="):
        xdoku.solve(caged)
    assert xdoku.solve(caged, ignore_field="cages").solution == SOLUTION

    jigsaw = json.dumps({"puzzle": "..43...1.2......", "map": "aaababbbccddccdd"})
    with pytest.raises(ValueError, match="regions_column="):
        xdoku.solve(jigsaw)
    assert xdoku.solve(jigsaw, regions_column="map").verdict == "unique"


def test_nested_chains_settle_a_lower_bound():
    inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    assert xdoku.rate(inkala).lower_bound
    rated = xdoku.rate(inkala, nested=True)
    assert not rated.lower_bound
    assert 10.5 <= rated.rating <= 10.9
    assert xdoku.explain(inkala, nested=True).difficulty == rated
    assert xdoku.rate_many([inkala], nested=True)[0].diamond == rated.diamond


def test_a_count_may_pass_64_bits_where_no_column_must_hold_it():
    assert xdoku.count("." * 81, limit=None) == 6670903752021072936960
    row = xdoku.count_many(["." * 81], limit=None)[0]
    assert (row.count, row.exact) == (2**63 - 1, False)
