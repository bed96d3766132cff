"""The periods or the misère quotients of a whole family of games."""

from __future__ import annotations

import csv
import json
import pathlib
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from . import _core
from ._asking import Lets, Path, Setting, as_json, checked, lets_of, memory, threads
from ._record import Record
from ._spread import spread
from ._table import data_frame

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

# Every other field of a row is a number, a truth value or null.
_TEXTS = ("game", "play", "limit")
_WORDS = {"": None, "true": True, "false": False}
# In a CSV file, the named numbers follow so many columns, and so many come after them.
_BEFORE_LETS, _AFTER_LETS = 4, 7


class Survey(list[Record]):
    """A row for each game, with the fields of `laststone survey --json`."""

    def to_pandas(self) -> pd.DataFrame:
        """The rows, with a column for each named number. It needs pandas."""
        rows = [row.to_dict() for row in self]
        lets = [row.pop("let", {}) for row in rows]
        fields = dict.fromkeys(field for row in rows for field in row)
        columns = {field: [row.get(field) for row in rows] for field in fields}
        names = dict.fromkeys(name for values in lets for name in values)
        for name in names:
            # As in the CSV file, a name that would repeat a heading gets a prefix.
            heading = name
            while heading in columns or (heading != name and heading in names):
                heading = f"let_{heading}"
            columns[heading] = [values.get(name) for values in lets]
        return data_frame(columns)


@dataclass(frozen=True)
class _Job:
    """What a worker needs to study any of the games."""

    survey: tuple[str, str, bool, str | None, float | None]
    max_memory: int
    format: str = "json"

    def study(self, limits: _core.Limits | None, games: range) -> list[tuple[str, str]]:
        """Each game's row in JSON, and its line for the file."""
        limits = limits or _core.Limits(None, self.max_memory, 1)
        return _core.Survey(*self.survey).study(games.start, games.stop, self.format, limits)


def _row(fields: dict[str, Any]) -> Record:
    """A row from JSON or CSV, in which a number may be a text."""

    def value(name: str, cell: Any) -> Any:
        if isinstance(cell, dict):
            return Record({inner: value("", it) for inner, it in cell.items()})
        if not isinstance(cell, str):
            return cell
        if name in _TEXTS:
            return cell or None
        return _WORDS[cell] if cell in _WORDS else int(Decimal(cell))

    return Record({name: value(name, cell) for name, cell in fields.items()})


def _stored_rows(path: Path, format: str) -> Generator[Record, None, None]:
    """The rows of a file that the engine has checked. Those of a text file are for people only."""
    with pathlib.Path(path).open(encoding="utf-8-sig", newline="") as file:
        if format == "json":
            yield from (_row(json.loads(line)) for line in file)
        elif format == "csv":
            lines = csv.reader(file)
            names = next(lines)
            for line in lines:
                cells = list(zip(names, line, strict=True))
                lets = dict(cells[_BEFORE_LETS:-_AFTER_LETS])
                named = {"let": lets} if lets else {}
                yield _row(dict(cells[:_BEFORE_LETS]) | named | dict(cells[-_AFTER_LETS:]))


class _Options(TypedDict, total=False):
    let: Lets | None
    to: int | None
    misere: bool
    output: Path | None
    format: Literal["text", "csv", "json"] | None
    shard: str | None
    client: Client | None
    timeout: float | None
    max_memory: int
    threads: int
    lang: Literal["en", "pl", "ru"]


def iter_survey(
    pattern: str,
    *,
    let: Lets | None = None,
    to: int | None = None,
    misere: bool = False,
    output: Path | None = None,
    format: Literal["text", "csv", "json"] | None = None,
    shard: str | None = None,
    client: Client | None = None,
    **setting: Unpack[Setting],
) -> Generator[Record, None, None]:
    """As `survey`, but it yields each row as it arrives. Closing it stops the work."""
    if not isinstance(pattern, str) or not isinstance(shard, str | None):
        raise TypeError('pattern and shard must be texts, such as "0.1??" and "2/8"')
    if client is not None and not hasattr(client, "get_executor"):
        raise TypeError(f"client must be a dask.distributed Client, not {client!r}")
    fields = as_json({**checked(setting), "let": lets_of(let), "to": to})
    job = _Job((pattern, fields, misere, shard, setting.get("timeout")), memory(setting))
    family, ledger = _core.Survey(*job.survey), None
    with ExitStack() as stack:
        if output is not None:
            ledger = stack.enter_context(closing(family.open(output, format)))
            job = replace(job, format=ledger.format)
            if ledger.done:
                yield from _stored_rows(output, ledger.format)
        games = range(ledger.done if ledger else 0, family.games())
        for row, line in _studied(job, games, client, threads(setting), stack):
            if ledger:
                ledger.append(line)
            yield _row(json.loads(row))


def _studied(
    job: _Job, games: range, client: Client | None, own_threads: int, stack: ExitStack
) -> Iterator[tuple[str, str]]:
    """Each game's row and line. Closing `stack` cancels those that are still to come."""
    if client is None:
        pool, shared = ThreadPoolExecutor(own_threads), _core.Limits(None, job.max_memory, 1)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(shared.cancel)
        return spread(partial(job.study, shared), games, pool, own_threads)
    # Dask runs again any task whose worker dies.
    cluster = client.get_executor(pure=False)
    stack.callback(cluster.shutdown, wait=False)
    return spread(partial(job.study, None), games, cluster, sum(client.nthreads().values()) or 1)


def survey(pattern: str, **options: Unpack[_Options]) -> Survey:
    """Look for the period of each game of a family, or with `misere` build each one's quotient.

    `pattern` is an octal code with ? for any digit, such as "0.1???", or rules with names, such
    as "take 1,m" with `let={"m": range(2, 51)}`. `to` is the last heap, and `timeout` is for each
    game. `shard="2/8"` does every eighth game.

    `client` is a dask.distributed Client. Without one, `threads` of this machine do the work.

    Rows are added to the file `output` as they arrive, and a run goes on after those that it has.
    It is the file of `laststone survey -o`, in the `format` that its ending says. The result
    includes the earlier rows, unless that format is text.
    """
    return Survey(iter_survey(pattern, **options))
