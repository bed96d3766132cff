from os import PathLike
from typing import Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
_Pieces: TypeAlias = Literal["stones", "sticks", "matches", "coins"]
_Cells: TypeAlias = NDArray[np.uint64] | list[int]

__all__ = [
    "VERSION",
    "Kept",
    "Ledger",
    "Limits",
    "Oracle",
    "Survey",
    "ask",
    "cores",
    "has_rows",
    "is_open_ended",
    "png",
    "read_rules",
    "restated",
    "run_program",
]

VERSION: str

def ask(
    question: str, fields: str, file: _Path | None, limits: Limits
) -> tuple[str, Kept | None]: ...
def cores() -> int: ...
def has_rows(path: _Path) -> bool: ...
def is_open_ended(question: str) -> bool: ...
def png(svg: str, size: tuple[float, float], limits: Limits) -> bytes: ...
def read_rules(path: _Path) -> str: ...
def restated(rules: str, lets: list[str]) -> tuple[str, list[str], _Pieces | None]: ...
def run_program(arguments: list[str]) -> int: ...

@final
class Limits:
    def __new__(
        cls,
        seconds: float | None,
        bytes: int,
        threads: int,
        *,
        verbose: bool = False,
        is_chosen: bool = False,
    ) -> Limits: ...
    def cancel(self) -> None: ...

@final
class Kept:
    def render(self, part: str, format: str, limits: Limits) -> bytes: ...
    def save(
        self, files: list[tuple[str, str, _Path]], inputs: list[str], limits: Limits
    ) -> str | None: ...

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
        cls,
        pattern: str,
        fields: str,
        misere: bool,
        shard: str | None,
        seconds_each: float | None,
        is_stored: bool,
    ) -> Survey: ...
    def games(self) -> int: ...
    def name(self, index: int) -> str: ...
    def study(self, games: list[int], format: str, limits: Limits) -> list[tuple[str, str]]: ...
    def open(self, path: _Path, format: str | None) -> Ledger: ...

@final
class Ledger:
    @property
    def format(self) -> str: ...
    @property
    def done(self) -> int: ...
    @property
    def cut_short(self) -> list[int]: ...
    def next_stored(self) -> list[tuple[int, str]]: ...
    def record(self, index: int, line: str) -> bool: ...
    def close(self) -> None: ...
