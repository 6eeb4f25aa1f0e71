import itertools
import random

import pytest
import xdoku


def queens(n):
    squares = itertools.product(range(n), repeat=2)
    options = {
        (r, c): [("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r, c in squares
    }
    return options, [(way, k) for way in ("up", "down") for k in range(-n, 2 * n)]


def test_eight_queens_have_the_published_count():
    options, diagonals = queens(8)
    solutions = xdoku.cover(options, secondary=diagonals)
    assert len(set(map(tuple, solutions))) == xdoku.count_covers(options, secondary=diagonals) == 92
    assert xdoku.cover(options, secondary=diagonals, limit=3, threads=1) == solutions[:3]


def test_random_problems_agree_with_brute_force():
    dice = random.Random(1)
    for _ in range(50):
        options = [dice.sample("abcde", dice.randint(1, 3)) for _ in range(9)]
        subsets = (s for n in range(6) for s in itertools.combinations(range(9), n))
        expected = [
            list(s) for s in subsets if sorted(i for o in s for i in options[o]) == list("abcde")
        ]
        assert sorted(xdoku.cover(options, items=list("abcde"))) == sorted(expected)


def test_colours_and_multiplicities():
    options = {"a": {1: None, "x": "red"}, "b": {2: None, "x": "red"}, "c": {2: None, "x": "blue"}}
    assert xdoku.cover(options, secondary=["x"]) == [["a", "b"]]
    assert xdoku.count_covers([["seat"]] * 5, items={"seat": (2, 3)}) == 20


@pytest.mark.parametrize(
    ("options", "keywords", "cause"),
    [
        ({"a": [1, 1]}, {}, "'a' has 1 twice"),
        ([[1, 2]], {"items": [1]}, "0 has 2, which is not among"),
        ([[1], [2]], {"secondary": [2]}, "1 has no item that must"),
        ([{1: "red"}], {}, "not secondary"),
        ([[1]], {"items": [1], "secondary": [1]}, "both"),
        ([[1]], {"items": {1: (2, 1)}}, "from 2 to 1"),
        ([[1]], {"limit": 0}, "limit"),
    ],
)
def test_a_bad_problem_names_its_fault(options, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        xdoku.cover(options, **keywords)


def test_a_lone_item_is_not_taken_for_its_letters():
    with pytest.raises(TypeError, match="in a list"):
        xdoku.cover([["r1"], ["r1", "sec"]], secondary="sec")
