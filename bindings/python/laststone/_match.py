"""A game in progress."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Self

from . import _core
from ._asking import Question, Setting, checked, heaps_of, limits
from ._moves import AnyMove, MatchMove, Moves, step
from ._parts import Review
from ._record import History, Lazy, Outcome, Player, Record, check_version, field, fields_of
from ._setup import Setup

_PICKLE_VERSION = 1
# To stay quick, a match never thinks for longer about one question.
_MOST_SECONDS = 2.0


def _winner(state: _core.State) -> str | None:
    result = state.result()
    return None if result == "draw" else result


# The fields that a program reads at every move. Each is found without the others, and the words.
_QUICK: dict[str, Callable[[_core.State], Any]] = {
    "heaps": _core.State.heaps,
    "turn": _core.State.turn,
    "over": lambda state: state.result() is not None,
    "winner": _winner,
    "outcome": _core.State.outcome,
    "plies": _core.State.plies,
}
_HISTORY = History.__annotations__.keys()


class _Ply(NamedTuple):
    """A move's text, and the state that it left."""

    text: str
    state: _core.State


class Match(History):
    """A game in progress, from `Game.play`. Its fields describe the position now.

    To stay quick, a match thinks for at most 2 seconds about a field or a reply.
    """

    heaps: list[int] = field("The heaps.")
    turn: Player = field("Who is to move.")
    over: bool = field("Whether the game has ended.")
    winner: Player | None = field("Who has won. None while it goes on, and after a draw.")
    outcome: Outcome = field("Who wins under best play, for the player to move.")
    plies: int | None = field("The moves left under best play, where that is known.")
    scores: list[int] | None = field("In a game with scores, the first and the second player's.")
    margin: int | None = field("Where points decide, by how many the mover finishes ahead.")
    verdict: str = field("Who wins, or has won, in words.")
    why_over: str | None = field("Why the game has ended, in words.")
    review: Review | None = field("Once it has ended, where it was decided.", Review)
    players: list[str] = field("The two names.")
    in_rows: bool = field("Whether a move may take from inside a heap, as in Kayles.")
    as_coins: bool | None = field("Whether the heaps are the values of coins in a row.")
    moves: Moves[MatchMove] = field("About 300 legal moves at most, each with its `outcome`.")
    more_moves: bool = field("Whether there are more. The winning ones then come first.")

    def __init__(self, question: Question, start: _core.State) -> None:
        self._start = question
        self._first = start
        self._plies: list[_Ply] = []
        self._arrive()

    def _arrive(self) -> None:
        """Go to the position after the last ply, and forget all that was read of another."""
        self._now = self._plies[-1].state if self._plies else self._first
        self._quick: dict[str, Any] = {}
        for name in ("_fields", "_listed", "review"):
            self.__dict__.pop(name, None)

    @Lazy
    def _listed(self) -> _core.Moves:
        return self._now.board_moves()

    @Lazy
    def _fields(self) -> dict[str, Any]:
        # Only the review of a finished game looks back.
        start, path = (self._first, self.history) if self.over else (self._now, [])
        standing = fields_of(self._now.standing(start, path))
        return standing | {"moves": list(self.moves), "more_moves": self.more_moves}

    def _value(self, key: str) -> Any:
        if key in _QUICK:
            # An outcome that is unknown would take the whole time again.
            if key not in self._quick:
                self._quick[key] = _QUICK[key](self._now)
            return self._quick[key]
        if key == "moves":
            return Moves(MatchMove, self._listed)
        if key == "more_moves":
            return self._listed.is_cut()
        fields = fields_of(self._now.history()) if key in _HISTORY else self._fields
        return fields.get(key)

    @property
    def history(self) -> list[str]:
        """The moves so far."""
        return [ply.text for ply in self._plies]

    def move(self, move: AnyMove) -> MatchMove:
        """Play one of `moves`, a text such as "take 2 from 1", an amount, or the heaps left."""
        after, listed, index = step(self._now, move)
        self._plies.append(_Ply(listed.text(index), after))
        self._arrive()
        return MatchMove._at(listed.chosen(index), 0)

    def reply(self) -> MatchMove:
        """Let the computer move. The move has `guess` if it was not proved best in time."""
        chosen = MatchMove._at(self._now.reply(len(self._plies)), 0)
        self.move(chosen)
        return chosen

    def undo(self) -> None:
        """Take the last move back, if there is one."""
        del self._plies[-1:]
        self._arrive()

    def __str__(self) -> str:
        return self.verdict

    def __repr__(self) -> str:
        shown = {name: self._value(name) for name in ("heaps", "turn", "outcome", "over", "winner")}
        return repr(Record(shown)).replace("Record", "Match", 1)

    def __copy__(self) -> Self:
        copy = type(self)(self._start, self._first)
        copy._plies = list(self._plies)
        copy._arrive()
        return copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        start = self._start.changed(heaps=heaps_of((self._first.heaps(),)))
        return {"version": _PICKLE_VERSION, "_start": start, "_path": self.history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, _PICKLE_VERSION, "match")
        question: Question = state["_start"]
        setting = question.setting | hurried(question.setting)
        core = Setup.of(question, _core.Engine(), limits(setting)).core
        start, _ = core.state(question.fields["heaps"])
        Match.__init__(self, question, start)
        for text in state["_path"]:
            self.move(text)


def hurried(setting: Setting) -> Setting:
    """The time that a match has for each question."""
    return {"timeout": min(checked(setting).get("timeout") or _MOST_SECONDS, _MOST_SECONDS)}
