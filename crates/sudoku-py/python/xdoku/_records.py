"""What is found out about one puzzle. The names are those of the command line's JSON fields."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields

from ._board import Board


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Result:
    """The answer for one puzzle. A field that does not apply is `None`.

    It is true if the verdict is `unique`, `solved`, `valid` or `read`, and no label or prediction is bad. `str()`
    gives the solution on one line, or else the verdict and what explains it.
    """

    verdict: str
    """`unique`, `multiple`, `unsolvable`, `invalid` (clues clash), `malformed` or `unknown` (timed
    out); `solved` with `first=True`; `valid` from validating; `read` from `canon_many`."""
    solution: Board | None = None
    """The solution, or one of several."""
    other_solution: Board | None = None
    """A second solution."""
    error: str | None = None
    """The clashes, or why the row is malformed or unknown."""
    label: str | None = None
    """From `audit_many`: `correct`, `breaks-givens`, `breaks-rules`, `malformed` or `absent`."""
    count: int | None = None
    """From `count_many`: the number of solutions."""
    exact: bool | None = None
    """From `count_many`: false if the limit was reached."""
    canon: Board | None = None
    """From `canon_many`: the minlex form."""
    rating: float | None = None
    """From `rate_many`, with the next three: see `Difficulty`."""
    lower_bound: bool | None = None
    grade: str | None = None
    technique: str | None = None
    pearl: float | None = None
    """With `nested=True`, as is the next: see `Difficulty`."""
    diamond: float | None = None
    steps: list[Step] | None = None
    """From `explain_many`."""
    clues: int | None = None
    """With `stats=True`, as are the guesses and the nodes that Algorithm X takes."""
    guesses: int | None = None
    nodes: int | None = None
    automorphisms: int | None = None
    """From `canon_many`: the symmetries that map the board to itself."""
    outcome: str | None = None
    """From `score_many`: `exact`, `valid`, `wrong` or `malformed`."""
    prediction: Board | None = None
    """The board that was judged."""
    blank_cells: int | None = None
    right_cells: int | None = None
    """The blank cells that the prediction filled rightly."""

    def __bool__(self) -> bool:
        is_sound = self.verdict in ("unique", "solved", "valid", "read")
        is_solved = self.outcome in (None, "exact", "valid")
        return is_sound and is_solved and self.label in (None, "correct", "absent")

    def __str__(self) -> str:
        if self.outcome:
            return " ".join(filter(None, (self.outcome, self.error)))
        if self.steps:
            return "\n".join(map(str, self.steps))
        if self.solution and not self.other_solution and not self.label:
            return str(self.solution)
        values = (getattr(self, field.name) for field in fields(self))
        return " ".join(
            str(value) for value in values if value is not None and not isinstance(value, bool)
        )

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return f"Result({', '.join(f'{name}={value!r}' for name, value in values if value is not None)})"

    def _repr_svg_(self) -> str | None:
        return self.solution.svg() if self and self.solution else None


def _spell(rating: float, lower_bound: bool) -> str:
    return f"{rating:.1f}{'+' if lower_bound else ''}"


@dataclass(frozen=True, slots=True, kw_only=True, order=True)
class Difficulty:
    """How hard a puzzle is. `str()` gives `7.2 forcing chain`, and `float()` the rating."""

    rating: float
    """The hardest step, on the scale of Sudoku Explainer 1.2.1."""
    lower_bound: bool
    """Whether the true rating may be higher, since it took a case split."""
    grade: str
    """`easy`, `medium`, `hard` or `diabolical`."""
    technique: str | None
    """The technique of the hardest step; `None` for a full board."""
    pearl: float | None = None
    """With `nested=True`: the hardest step up to the first placement, known as EP."""
    diamond: float | None = None
    """With `nested=True`: the first step, known as ED."""

    def __float__(self) -> float:
        return self.rating

    def __str__(self) -> str:
        return f"{_spell(self.rating, self.lower_bound)} {self.technique or 'none'}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One deduction. `str()` gives it on one line."""

    technique: str
    rating: float
    lower_bound: bool
    reason: str
    """Why the effects hold, in plain words."""
    cells: list[str]
    """The cells that the reasoning rests on, as `r1c2`."""
    candidates: list[str]
    """The candidates that it rests on, as `r1c2#3`."""
    effects: list[str]
    """One placement, as `r2c8=3`, or at least one removal, as `r1c6<>4`."""

    def __str__(self) -> str:
        rating, effects = _spell(self.rating, self.lower_bound), " ".join(self.effects)
        return f"{self.technique} ({rating}): {self.reason} => {effects}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """A walk from the clues to the solution. Iterating gives the steps, and `str()` numbers them."""

    steps: list[Step]
    solution: Board
    difficulty: Difficulty

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1))
