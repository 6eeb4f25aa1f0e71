from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

__all__ = [
    "VERSION",
    "Cover",
    "Rows",
    "Setting",
    "alphabet",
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
        cls, rules: str, alphabet: str | None, strategy: str | None, timeout: float | None
    ) -> Setting: ...

@disjoint_base
class Rows:
    @final
    class Texts(Rows):
        __match_args__ = ("texts", "faults", "is_loose")
        texts: Final[list[str]]
        faults: Final[list[tuple[int, str]]]
        is_loose: Final[bool]
        def __new__(
            cls, texts: list[str], faults: list[tuple[int, str]], is_loose: bool
        ) -> Rows.Texts: ...

    @final
    class Packed(Rows):
        __match_args__ = ("chunks",)
        chunks: Final[list[tuple[NDArray[np.int64], NDArray[np.uint8]]]]
        def __new__(
            cls, chunks: list[tuple[NDArray[np.int64], NDArray[np.uint8]]]
        ) -> Rows.Packed: ...

    @final
    class Padded(Rows):
        __match_args__ = ("points",)
        points: Final[NDArray[np.uint32]]
        def __new__(cls, points: NDArray[np.uint32]) -> Rows.Padded: ...

    @final
    class Values(Rows):
        __match_args__ = ("values", "wants_text")
        values: Final[NDArray[Any]]
        wants_text: Final[bool]
        def __new__(cls, values: NDArray[Any], wants_text: bool) -> Rows.Values: ...

@final
class Cover:
    def __new__(
        cls,
        items: list[tuple[int, int] | None],
        options: list[list[tuple[int, int | None]]],
        threads: int | None,
        setting: Setting,
    ) -> Cover: ...
    def solutions(self, limit: int | None) -> Sequence[Sequence[int]]: ...
    def count(self, limit: int | None) -> int: ...

def line(text: str, setting: Setting) -> tuple[str, str | None]: ...
def spell(values: bytes, alphabet: str | None) -> str: ...
def values(text: str, setting: Setting) -> bytes: ...
def grid(text: str, setting: Setting) -> str: ...
def svg(text: str, setting: Setting) -> str: ...
def alphabet(text: str, setting: Setting) -> str | None: ...
def verdicts() -> list[str]: ...
def generate(request: Mapping[str, object], setting: Setting) -> list[str]: ...
def one(task: str, limit: int | None, text: str, setting: Setting) -> dict[str, Any]: ...
def many(
    request: Mapping[str, object], setting: Setting
) -> tuple[NDArray[np.uint8], list[_Column]]: ...
