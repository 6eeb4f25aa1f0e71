from collections.abc import Mapping
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Setting",
    "alphabet",
    "cover",
    "generate",
    "grid",
    "line",
    "many",
    "one",
    "spell",
    "svg",
    "values",
    "verdicts",
]

VERSION: str

_Column: TypeAlias = tuple[str, str, NDArray[np.uint32], NDArray[np.uint8]]

@final
class Setting:
    def __new__(
        cls, rules: str, reading: Mapping[str, object], strategy: str | None, timeout: float | None
    ) -> Setting: ...
    def holds_rules(self, column: str) -> bool: ...

def line(text: str, setting: Setting) -> tuple[str, str | None]: ...
def spell(values: bytes, alphabet: str | None) -> str: ...
def values(text: str, setting: Setting) -> bytes: ...
def grid(text: str, setting: Setting) -> str: ...
def svg(text: str, setting: Setting) -> str: ...
def alphabet(text: str, setting: Setting) -> str | None: ...
def verdicts() -> list[str]: ...
def cover(
    items: list[tuple[int, int] | None],
    options: list[list[tuple[int, int | None]]],
    lists: bool,
    limit: int | None,
    threads: int | None,
    setting: Setting,
) -> tuple[int, list[list[int]]]: ...
def generate(request: Mapping[str, object], setting: Setting) -> list[str]: ...
def one(task: str, limit: int | None, text: str, setting: Setting) -> dict[str, Any]: ...
def many(
    request: Mapping[str, object], setting: Setting
) -> tuple[NDArray[np.uint8], list[_Column]]: ...
