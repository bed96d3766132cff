from os import PathLike
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
_Cells: TypeAlias = NDArray[np.uint64] | list[int]

__all__ = [
    "VERSION",
    "Kept",
    "Ledger",
    "Limits",
    "Oracle",
    "Survey",
    "ask",
    "read_rules",
    "run_program",
]

VERSION: str

def ask(
    question: str, fields: str, file: _Path | None, limits: Limits
) -> tuple[str, Kept | None]: ...
def read_rules(path: _Path) -> str: ...
def run_program(arguments: list[str]) -> int: ...

@final
class Limits:
    def __new__(cls, seconds: float | None, bytes: int, threads: int) -> Limits: ...
    def cancel(self) -> None: ...

@final
class Kept:
    def render(self, part: str, format: str, limits: Limits) -> bytes: ...
    def save(self, part: str, format: str, path: _Path, limits: Limits) -> None: ...

@final
class Oracle:
    def __new__(cls, fields: str, limits: Limits) -> Oracle: ...
    def most_taken(self) -> int | None: ...
    def outcomes(
        self, cells: _Cells, heaps: int, seconds: float | None, codes: NDArray[np.int8]
    ) -> str | None: ...
    def takes(
        self, cells: _Cells, heaps: int, seconds: float | None, best: bool, marks: NDArray[np.bool_]
    ) -> None: ...

@final
class Survey:
    def __new__(
        cls, pattern: str, fields: str, misere: bool, shard: str | None, seconds_each: float | None
    ) -> Survey: ...
    def games(self) -> int: ...
    def study(
        self, start: int, stop: int, format: str, limits: Limits
    ) -> list[tuple[str, str]]: ...
    def open(self, path: _Path, format: str | None) -> Ledger: ...

@final
class Ledger:
    @property
    def format(self) -> str: ...
    @property
    def done(self) -> int: ...
    def append(self, line: str) -> None: ...
    def close(self) -> None: ...
