"""Variant rules as plain data."""

import pytest
import xdoku

TEXT = ".Shape~4x4.~R3C1_2~R4C4_1.Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4.Thermo~R2C1~R2C2"
GIVENS = "........2......1"
SOLUTION = "1234341221434321"
CONSTRAINTS = [
    {"rule": "cage", "cells": "r1c1 r1c2", "value": 3},
    {"rule": "thermo", "cells": "r1c3 r1c4"},
    {"rule": "thermo", "cells": "r2c1 r2c2"},
]


def test_a_notation_and_keywords_state_the_same_puzzle():
    board = xdoku.Board(TEXT)
    assert (str(board), board.rules) == (GIVENS, {"constraints": CONSTRAINTS})
    assert xdoku.solve(board).solution == SOLUTION
    assert xdoku.solve(GIVENS, constraints=CONSTRAINTS).solution == SOLUTION
    assert xdoku.solve(GIVENS).verdict == "multiple"
    assert "thermometer" in board.svg()


def test_each_row_keeps_its_own_rules():
    expected = ["unique", "multiple"]
    assert list(xdoku.solve_many([TEXT, GIVENS]).verdicts) == expected
    assert list(xdoku.solve_many([xdoku.Board(TEXT), xdoku.Board(GIVENS)]).verdicts) == expected
    rules = [{"constraints": CONSTRAINTS}, None]
    assert list(xdoku.solve_many([GIVENS, GIVENS], rules=rules).verdicts) == expected


def test_the_flags_are_keywords():
    assert xdoku.count("." * 81, anti_knight=True, anti_king=True, non_consecutive=True) == 72


def test_a_rule_that_is_unknown_or_unrated_is_refused_by_name():
    with pytest.raises(ValueError, match="teleport"):
        xdoku.solve(GIVENS, constraints=[{"rule": "teleport"}])
    with pytest.raises(ValueError, match="r5c1 is off the 4x4 board"):
        xdoku.solve(GIVENS, constraints=[{"rule": "odd", "cells": "r5c1"}])
    with pytest.raises(ValueError, match="cage"):
        xdoku.rate(TEXT)


def test_generated_boards_remember_what_was_drawn():
    for board in xdoku.generate_many(3, seed=1, size=6, variant=["killer", "thermo"], jigsaw=True):
        assert {it["rule"] for it in board.rules["constraints"]} == {"cage", "thermo"}
        assert "regions" in board.rules
        assert xdoku.solve(board).verdict == "unique"
    assert 2.0 <= xdoku.rate(xdoku.generate(seed=1, rating=(2.0, 2.4))).rating <= 2.4
