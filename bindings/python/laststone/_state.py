"""A position that remembers all that the rules can ask about."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, final

from . import _core
from ._asking import Setting
from ._moves import AnyMove, Judgement, LegalMove, Moves, judgement, step
from ._record import Move, Outcome, Player, brief, check_version, fields_of

if TYPE_CHECKING:
    from ._game import Game

_PICKLE_VERSION = 1
# Few positions have more moves, and a longer list is made only if it is read.
_FIRST_LISTED = 1024


@final
class State:
    """A position, with all that the rules remember. `Game.state` makes one, and it never changes.

    States are equal, and hash alike, if they have the same rules, the same heaps in the same
    places, and the same `memory`, even a `prev` that happens to forbid nothing. Each question about
    a state has the limits and the language that `Game.state` was given.
    """

    __slots__ = ("_core", "_origin")

    def __init__(self, core: _core.State, origin: tuple[Game, Setting]) -> None:
        self._core = core
        # The call that began the game, from which a pickle makes the state again.
        self._origin = origin

    @property
    def game(self) -> Game:
        """The game that it is a position of."""
        return self._origin[0]

    @property
    def heaps(self) -> list[int]:
        """The heaps, in their order. An emptied heap stays, as 0."""
        return self._core.heaps()

    @property
    def turn(self) -> Player:
        """Who is to move. Equal states may differ in this, if the rules treat both alike."""
        return self._core.turn()

    @property
    def memory(self) -> dict[str, Any]:
        """Those of `turn`, `prev`, `points` and the like that matter here.

        They are as in an answer, so each is left out while it is as in a new game.
        """
        return fields_of(self._core.history())

    @property
    def prev(self) -> int | str | None:
        """The last move, as "add 2", or 2 for a take, if the rules can see it."""
        return self.memory.get("prev")

    @property
    def over(self) -> bool:
        """Whether the game has ended. `outcome` then says how."""
        return self._core.result() is not None

    @property
    def outcome(self) -> Outcome:
        """Who wins under best play, for the player to move."""
        return self._core.outcome()

    @property
    def plies(self) -> int | None:
        """The moves left under best play. None for a draw, and where that is slow to find."""
        return self._core.plies()

    @property
    def grundy(self) -> int | None:
        """The Grundy value, or None if there is none. It raises LimitError if it is not found."""
        return self._core.grundy()

    @property
    def points(self) -> list[int]:
        """The points so far: of the player to move, and of the opponent."""
        return self._core.points()

    @property
    def margin(self) -> int | None:
        """By how many points the mover finishes ahead, or None unless points alone decide.

        It raises LimitError if it is not found.
        """
        return self._core.margin()

    def moves(self) -> Moves[LegalMove]:
        """Every legal move, also those that mirror another. A finished game has none."""
        return Moves(LegalMove, self._core.legal_moves(_FIRST_LISTED), self._core)

    def best_move(self) -> Move | None:
        """The move of a perfect player, or None if the game is over.

        It raises LimitError if the outcome is unknown.
        """
        best = self._core.best_move()
        return None if best is None else LegalMove._at(best, 0)

    def after(self, move: AnyMove) -> State:
        """The state after a Move, a text such as "take 2 from 1", an amount, or the heaps left.

        It raises InputError, with the reason, unless that is exactly one legal move. A Move of
        another position or game is legal only if it leaves the same heaps here, its `to`.
        """
        return State(step(self._core, move)[0], self._origin)

    def judge(self, move: object) -> Judgement:
        """How good a move is. It is read as by `after`.

        best: no move is better. It wins fastest, holds a draw, loses slowest, or keeps the margin.
        good: it keeps the outcome, but is not proved best.
        mistake: it throws a win or a draw away.
        illegal: the rules do not allow it here.
        ambiguous: it could mean several moves that leave different positions.
        unreadable: it is no move, as "banana" and None are not.

        It raises LimitError if a limit leaves that unknown.
        """
        return judgement(self._core, move)

    def __eq__(self, other: object) -> bool:
        return self._core == other._core if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._core)

    def __repr__(self) -> str:
        memory = "".join(f", {name}={brief(value)}" for name, value in self.memory.items())
        return f"State({brief(self.heaps)}{memory})"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        game, setting = self._origin
        position = self._core.stored()
        return {"version": _PICKLE_VERSION, "game": game, "setting": setting, "position": position}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state, _PICKLE_VERSION, "state")
        game, setting = self._origin = state["game"], state["setting"]
        self._core = game._setups.get(setting).core.restored(state["position"])
