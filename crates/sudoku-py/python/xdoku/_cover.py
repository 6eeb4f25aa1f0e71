"""Exact cover over the caller's own items."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ._problem import Costs, Items, Options, Part, Problem, problem
from ._rules import count_timed_out, positive, whole_number


class PricedCover(NamedTuple):
    """A solution, and what its options cost together."""

    cost: int
    options: list[Any]


class Cheapest(list[PricedCover]):
    """Solutions with their costs, cheapest first.

    Attributes:
        proved: Whether no other solution costs less. It is false after a timeout.
    """

    proved: bool = False

    def __repr__(self) -> str:
        return super().__repr__() + ("" if self.proved else " (not proved cheapest)")


def cover(
    options: Options,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    limit: int | None = None,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    part: Part | None = None,
) -> list[list[Any]]:
    """Lists the sets of options that hold each item exactly once.

    >>> cover({"A": [1, 2], "B": [2, 3], "C": [3]})
    [['A', 'C']]

    Args:
        options: A mapping from each option's name to its items, which may be anything hashable; or
            a list, whose options are named by their positions; or a matrix of 0s and 1s with a row for
            each option and a column for each item. An option may map its items to colours, with
            `None` for no colour. An empty one is dropped with a warning.
        items: The items that must be covered; by default all but the secondary ones. A mapping
            gives how many times each must be, as a number or as the fewest and the most.
        secondary: Items that may be covered at most once, or by any options of the same colour.
        limit: Stop at this many solutions.
        strategy: `auto`, `links`, `bitset` or `learn`.
        threads: By default one for each core. The order of the solutions is the same.
        part: `(k, n)` or `"k/n"` keeps to the kth of n disjoint parts of the search, from 1.

    Returns:
        Each solution as its options' names, in the order that those were given.

    Raises:
        ValueError: An option repeats an item, has an unknown one, or has only secondary ones.
        TimeoutError: It took more than `timeout` seconds.
    """
    stated, limit = problem(options, items, secondary), positive("limit", limit)
    return list(map(stated.named, stated.search(strategy, timeout, threads, part).all(limit)))


def iter_covers(
    options: Options,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    limit: int | None = None,
    strategy: str = "auto",
    timeout: float | None = None,
    part: Part | None = None,
) -> Iterator[list[Any]]:
    """The solutions of `cover` in its order, each found when it is asked for.

    Raises:
        TimeoutError: Any one solution took more than `timeout` seconds.
    """
    stated, limit = problem(options, items, secondary), positive("limit", limit)
    solutions = stated.search(strategy, timeout, 1, part).solutions()
    return map(stated.named, islice(iter(solutions.next_solution, None), limit))


def count_covers(
    options: Options,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    limit: int | None = None,
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    part: Part | None = None,
) -> int:
    """The number of solutions that `cover` would list, found much faster and of any size.

    Raises:
        TimeoutError: It took more than `timeout` seconds. Its `lower_bound` is the count so far.
    """
    return count(problem(options, items, secondary), limit, strategy, timeout, threads, part)


def count(
    stated: Problem,
    limit: int | None,
    strategy: str,
    timeout: float | None,
    threads: int | None,
    part: Part | None,
) -> int:
    digits, has_ended = stated.search(strategy, timeout, threads, part).count(
        positive("limit", limit)
    )
    found = int.from_bytes(digits, "little")
    if not has_ended:
        raise count_timed_out("timed out", found)
    return found


def sample_covers(
    options: Options,
    n: int = 1,
    *,
    seed: int = 0,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    part: Part | None = None,
) -> list[list[Any]]:
    """`n` of the solutions of `cover`, drawn uniformly and independently; none if there are none.

    The same seed gives the same samples. It takes about as long as to count the solutions.
    """
    n, seed = whole_number("n", n), whole_number("seed", seed)
    stated = problem(options, items, secondary)
    return list(map(stated.named, stated.search(strategy, timeout, threads, part).sample(n, seed)))


def cheapest_covers(
    options: Options,
    costs: Costs,
    k: int = 1,
    *,
    items: Items | None = None,
    secondary: Iterable[Hashable] = (),
    strategy: str = "auto",
    timeout: float | None = None,
    threads: int | None = None,
    part: Part | None = None,
) -> Cheapest:
    """The `k` solutions of `cover` that cost least, each as its cost and its options' names.

    >>> cheapest_covers({"A": [1, 2], "B": [1], "C": [2]}, {"A": 5, "B": 1, "C": 3})
    [PricedCover(cost=4, options=['B', 'C'])]

    Args:
        costs: A whole number from 0 up for each option, by its name or in the options' order.
        timeout: After so many seconds the best so far are returned, with `proved` false.
    """
    stated, wanted = problem(options, items, secondary, costs), positive("k", operator.index(k))
    solutions, proved = stated.search(strategy, timeout, threads, part).cheapest(wanted or 1)
    cheapest = Cheapest(PricedCover(cost, stated.named(solution)) for cost, solution in solutions)
    cheapest.proved = proved
    return cheapest
