"""A game in progress."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ._asking import Question
from ._record import History, Move, Record, fields_of


class Match(History):
    """A game in progress, from `Game.play`. Its fields describe the position now.

    `moves` has up to 300 legal moves, each with its `outcome` for the mover. To stay quick, a
    match thinks for at most 2 seconds about a position.
    """

    heaps: list[int]
    turn: str
    over: bool
    winner: str | None
    outcome: str
    verdict: str
    moves: list[Move]
    more_moves: bool

    def __init__(self, start: Question) -> None:
        self._start = start
        self._go([])

    @property
    def history(self) -> list[str]:
        """The moves so far."""
        return list(self._path)

    def move(self, move: Move | str | int) -> Move:
        """Play one of `moves`, a text such as "take 2 from 1", or a bare amount."""
        return self._play(self._ask("move", path=self._path, typed=str(move)))

    def reply(self) -> Move:
        """Let the computer move. The move has `guess` if it was not proved best in time."""
        return self._play(self._ask("reply", path=self._path))

    def undo(self) -> None:
        """Take the last move back, if there is one."""
        self._go(self._path[:-1])

    def __str__(self) -> str:
        return self.verdict

    def __repr__(self) -> str:
        shown = {name: self[name] for name in ("heaps", "turn", "outcome", "over", "winner")}
        return repr(Record(shown)).replace("Record", "Match", 1)

    def _ask(self, name: str, **fields: Any) -> dict[str, Any]:
        return fields_of(replace(self._start, name=name).changed(**fields).ask()[0])

    def _go(self, path: list[str]) -> None:
        self._fields, self._path = self._ask("position", path=path), path

    def _play(self, move: dict[str, Any]) -> Move:
        self._go([*self._path, move["text"]])
        return Move({**move, "to": self.heaps})
