from collections.abc import Mapping
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "CoverIterator",
    "CoverSearch",
    "Setting",
    "alphabet",
    "generate",
    "grid",
    "line",
    "many",
    "one",
    "spell",
    "split",
    "svg",
    "values",
    "verdicts",
]

VERSION: str

_Column: TypeAlias = tuple[str, NDArray[np.uint32], NDArray[np.uint8]]

@final
class Setting:
    def __new__(
        cls, rules: str, reading: Mapping[str, object], strategy: str | None, timeout: float | None
    ) -> Setting: ...
    def holds_rules(self, column: str) -> bool: ...

@final
class CoverSearch:
    def __new__(
        cls,
        items: list[tuple[int, int] | None],
        options: list[list[tuple[int, int | None]]],
        costs: list[int],
        part: str | None,
        threads: int | None,
        setting: Setting,
    ) -> CoverSearch: ...
    def all(self, limit: int | None) -> list[list[int]]: ...
    def count(self, limit: int | None) -> tuple[bytes, bool]: ...
    def sample(self, samples: int, seed: int) -> list[list[int]]: ...
    def cheapest(self, wanted: int) -> tuple[list[tuple[int, list[int]]], bool]: ...
    def solutions(self) -> CoverIterator: ...

@final
class CoverIterator:
    def next_solution(self) -> list[int] | None: ...

def line(text: str, setting: Setting) -> tuple[str, str | None]: ...
def spell(values: bytes, alphabet: str | None) -> str: ...
def values(text: str, setting: Setting) -> bytes: ...
def grid(text: str, setting: Setting) -> str: ...
def svg(text: str, setting: Setting) -> str: ...
def alphabet(text: str, setting: Setting) -> str | None: ...
def verdicts() -> list[str]: ...
def split(
    links: list[NDArray[np.int64]],
    strata: NDArray[np.uint16],
    validation: float,
    test: float,
    seed: int,
) -> NDArray[np.uint8]: ...
def generate(request: Mapping[str, object], setting: Setting) -> list[tuple[str, str | None]]: ...
def one(task: str, limit: int | None, text: str, setting: Setting) -> dict[str, Any]: ...
def many(
    request: Mapping[str, object], setting: Setting
) -> tuple[NDArray[np.uint8], list[_Column]]: ...
