import itertools
import random
import signal

import numpy as np
import pandas as pd
import pytest
import xdoku


def queens(n):
    squares = itertools.product(range(n), repeat=2)
    options = {
        (r, c): [("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r, c in squares
    }
    return options, [(way, k) for way in ("up", "down") for k in range(-n, 2 * n)]


def dominoes(rows, columns):
    cells = set(itertools.product(range(rows), range(columns)))
    return [[(r, c), b] for r, c in sorted(cells) for b in [(r, c + 1), (r + 1, c)] if b in cells]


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
        items, costs = list("abcde"), [dice.randrange(20) for _ in options]
        for strategy in "auto", "links", "bitset", "learn":
            listed = xdoku.cover(options, items=items, strategy=strategy)
            assert sorted(listed) == sorted(expected)
            assert list(xdoku.iter_covers(options, items=items, strategy=strategy)) == listed
        parts = [xdoku.cover(options, items=items, part=(k, 2)) for k in (1, 2)]
        assert sorted(parts[0] + parts[1]) == sorted(expected)
        cheapest = xdoku.cheapest_covers(options, costs, 3, items=items)
        prices = sorted(sum(costs[o] for o in solution) for solution in expected)
        assert cheapest.proved and [cost for cost, _ in cheapest] == prices[:3]
        samples = xdoku.sample_covers(options, 300, seed=1, items=items)
        assert set(map(tuple, samples)) == set(map(tuple, expected))
        matrix = [[int(item in option) for item in items] for option in options]
        for form in matrix, np.array(matrix), np.array(matrix, bool), pd.DataFrame(matrix):
            assert sorted(xdoku.cover(form)) == sorted(expected)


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
        ([[1]], {"part": (3, 2)}, "from 1 to 2"),
        ([[1]], {"strategy": "lanes"}, "for Sudoku only"),
        (pd.DataFrame({"a": [1, 2]}), {}, "only 0s and 1s"),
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


def test_an_empty_option_is_dropped_with_a_warning():
    with pytest.warns(UserWarning, match="option 0 has no items.* and so are 1 more") as warned:
        assert xdoku.cheapest_covers([[], [], [1]], [1, 2, 3]) == [(3, [2])]
    assert warned[0].filename == __file__


def test_a_matrix_keeps_its_empty_columns_and_its_labels():
    assert xdoku.count_covers(np.array([[1, 1, 0]])) == 0
    assert xdoku.count_covers(np.array([[1, 1, 0]]), secondary=[2]) == 1
    assert xdoku.cover(pd.DataFrame({"x": [1, 0], "y": [0, 1]}, ["A", "B"])) == [["A", "B"]]


def test_rows_that_may_be_lists_of_items_stay_so():
    assert xdoku.cover([[0, 1], [1, 0]]) == [[0], [1]]
    assert xdoku.cover(np.array([[0, 1], [2, 3]])) == xdoku.cover(np.eye(2, dtype=bool)) == [[0, 1]]
    with pytest.warns(UserWarning, match="give it as booleans"):
        assert xdoku.cover(np.eye(2, dtype=int)) == [[0], [1]]


@pytest.mark.parametrize(
    ("costs", "cause"),
    [
        ([1], "1 costs for 2 options"),
        ({"a": 1}, "'b' has no cost"),
        ({"a": 1, "b": 1, "c": 1}, "'c' has a cost"),
        ([1, -1], "'b' costs -1"),
        ([0.5, 1], "'a' costs 0.5"),
    ],
)
def test_bad_costs_name_their_option(costs, cause):
    with pytest.raises(ValueError, match=cause):
        xdoku.cheapest_covers({"a": [1], "b": [1]}, costs)


def test_a_count_has_any_size():
    assert xdoku.count_covers([[item] for item in range(300)] * 3) == 3**300


def test_a_timeout_leaves_a_lower_bound_or_the_best_so_far():
    options, diagonals = queens(24)
    for count in [
        lambda: xdoku.count_covers(options, secondary=diagonals, timeout=0.3),
        lambda: xdoku.count("." * 144, limit=None, timeout=0.3),
    ]:
        with pytest.raises(TimeoutError, match="at least") as raised:
            count()
        assert raised.value.lower_bound > 0
    costs = {square: hash(square) % 1000 for square in options}
    best = xdoku.cheapest_covers(options, costs, 10**6, secondary=diagonals, timeout=0.3)
    assert best and not best.proved and repr(best).endswith("(not proved cheapest)")


def test_the_first_of_billions_of_solutions_come_without_the_rest():
    tilings = xdoku.iter_covers(dominoes(10, 10))
    assert list(itertools.islice(tilings, 3)) == xdoku.cover(dominoes(10, 10), limit=3)


def test_ctrl_c_stops_the_wait_for_a_solution():
    pigeons = [[("pigeon", p), hole] for p in range(20) for hole in range(19)]
    solutions = xdoku.iter_covers(pigeons, secondary=range(19), strategy="links", timeout=60)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            next(solutions)
    finally:
        signal.signal(signal.SIGALRM, before)
