"""Solve, prove unique, rate and generate Sudoku puzzles, one or millions; and exact cover.

>>> import xdoku
>>> result = xdoku.solve("1.3..4..2..3..2.")
>>> result.verdict, str(result.solution)
('unique', '1234341221434321')
>>> xdoku.solve_many(["1.3..4..2..3..2.", "11..............", None]).verdicts
['unique', 'invalid', 'malformed']

Every function takes the keywords of `Rules`. `xdoku.dask` works on Dask data frames.
"""

from . import _native
from ._augment import augment_many
from ._board import Board
from ._bulk import (
    audit_many,
    canon_many,
    count_many,
    explain_many,
    rate_many,
    score_many,
    solve_many,
    validate_many,
)
from ._cover import (
    Cheapest,
    PricedCover,
    cheapest_covers,
    count_covers,
    cover,
    iter_covers,
    sample_covers,
)
from ._dataset import dedupe, split
from ._generate import generate, generate_many
from ._records import Difficulty, Explanation, Result, Step
from ._results import Results
from ._rules import Rules
from ._single import canon, count, explain, hint, minimize, rate, solve, validate

__version__: str = _native.VERSION

__all__ = [
    "Board",
    "Cheapest",
    "Difficulty",
    "Explanation",
    "PricedCover",
    "Result",
    "Results",
    "Rules",
    "Step",
    "audit_many",
    "augment_many",
    "canon",
    "canon_many",
    "cheapest_covers",
    "count",
    "count_covers",
    "count_many",
    "cover",
    "dedupe",
    "explain",
    "explain_many",
    "generate",
    "generate_many",
    "hint",
    "iter_covers",
    "minimize",
    "rate",
    "rate_many",
    "sample_covers",
    "score_many",
    "solve",
    "solve_many",
    "split",
    "validate",
    "validate_many",
]
