"""Moves that the engine has listed. Their fields are fetched only when they are read."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, repeat
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, TypeVar, cast, overload

from . import _core
from ._asking import digits, whole
from ._errors import InputError
from ._parts import Mark
from ._record import Lazy, Move, Outcome, brief, field, fields_of

AnyMove: TypeAlias = Move | str | SupportsIndex | Sequence[SupportsIndex]
Judgement: TypeAlias = Literal["best", "good", "mistake", "illegal", "ambiguous", "unreadable"]

# A move that was not listed at first is fetched with its neighbours, so many in all.
_PAGE = 4096
# A loop fetches ever longer pages, up to this length, as each takes a walk from the first move.
_LONGEST_PAGE = 1 << 17
_MOVES_SHOWN = 8


class LegalMove(Move):
    """A move of one State or one position of a Match."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        super().__init__(fields)
        # The engine's list that has the move, and its index there. A pickled move has neither.
        self._place: tuple[_core.Moves, int] | None = None

    @classmethod
    def _at(cls, listed: _core.Moves, index: int) -> Self:
        move = cls.__new__(cls)
        move._place = (listed, index)
        return move

    @Lazy
    def _fields(self) -> dict[str, Any]:
        assert self._place is not None
        listed, index = self._place
        return fields_of(listed.json(index))

    def _value(self, key: str) -> Any:
        if key == "text" and self._place is not None:
            listed, index = self._place
            return listed.text(index)
        return self._fields.get(key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fields,)


class MatchMove(LegalMove):
    """A move of a Match. Those in its `moves` say how good they are."""

    label: str = field("Its name in the match's language.")
    guess: bool | None = field("True if the computer played it without proving it best in time.")
    outcome: Outcome | None = field("Who wins after it, for the player who makes it.")
    plies: int | None = field("The moves left under best play, counting this one.")
    margin: int | None = field("Where points decide, by how many its player then finishes ahead.")
    mark: Mark | None = field("How good it is, if that is proved.")
    hint: str | None = field("The same in words.")
    picked: list[int] | None = field("The indexes of the heaps that it replaces.")
    parts: list[int] | None = field("The heaps that replace them.")

    def _value(self, key: str) -> Any:
        # A program often reads just this of every move, and the hint takes far longer to make.
        if key == "outcome" and self._place is not None:
            listed, index = self._place
            return listed.outcome(index)
        return super()._value(key)


_Move = TypeVar("_Move", bound=LegalMove, covariant=True)


class Moves(Sequence[_Move]):
    """A position's moves, which read as a list.

    A long list is never kept whole, so a loop can begin on a heap of any size. `len` and a late
    index go through the earlier moves, and raise LimitError if those are over 20 million.
    """

    def __init__(
        self, kind: type[_Move], listed: _core.Moves, state: _core.State | None = None
    ) -> None:
        self._kind = kind
        self._listed = listed
        # The state to ask for the moves that come after those `listed`, if there are any.
        self._state = state if listed.is_cut() else None
        self._count = listed.count() if self._state is None else None
        # The moves that an index last fetched, after the place of their first.
        self._page = (0, listed)

    def _at(self, place: int) -> _Move | None:
        """The move at a place from 0, or None if there are not so many."""
        if place < self._listed.count():
            return self._kind._at(self._listed, place)
        if self._state is None or (self._count is not None and place >= self._count):
            return None
        first, page = self._page
        if not first <= place < first + page.count():
            first = min(place - place % _PAGE, sys.maxsize)
            page = self._state.later_moves(first, _PAGE)
            self._page = (first, page)
        return self._kind._at(page, place - first) if place - first < page.count() else None

    def __len__(self) -> int:
        if self._count is None:
            assert self._state is not None
            self._count = self._state.move_count()
        return self._count

    def __bool__(self) -> bool:
        return self._listed.count() > 0

    def __iter__(self) -> Iterator[_Move]:
        page, done = self._listed, 0
        while True:
            yield from map(self._kind._at, repeat(page), range(page.count()))
            if self._state is None or not page.is_cut():
                return
            done += page.count()
            page = self._state.later_moves(done, min(done, _LONGEST_PAGE))

    @overload
    def __getitem__(self, index: SupportsIndex) -> _Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Move]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> _Move | list[_Move]:
        if isinstance(index, slice):
            is_forward = (index.start or 0) >= 0 and (index.step or 1) > 0
            has_end = is_forward and index.stop is not None and index.stop >= 0
            places = range(index.stop if has_end else len(self))[index]
            if places.step == 1 and places.start == 0:
                return list(islice(self, min(places.stop, sys.maxsize)))
            moves = []
            for place in places:
                if (move := self._at(place)) is None:
                    break
                moves.append(move)
            return moves
        given = operator.index(index)
        place = given if given >= 0 else given + len(self)
        if place < 0 or (move := self._at(place)) is None:
            raise IndexError(f"there is no move {given}, as the position has {len(self)}")
        return move

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        texts = [repr(move.text) for move in islice(self, _MOVES_SHOWN + 1)]
        return f"Moves({', '.join(texts[:_MOVES_SHOWN] + ['...'] * (len(texts) > _MOVES_SHOWN))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _size(number: object) -> str:
    """An amount or a heap, written out."""
    try:
        exact = whole(number)
    except InputError:
        raise TypeError(
            'a move is a Move, a text such as "take 2", an amount, or a list of the heaps that it '
            f"leaves; {number!r} is no whole number"
        ) from None
    # As a text, "-1" would be the move that takes 1.
    if exact < 0:
        raise InputError("A move cannot have a negative amount, or leave a negative heap.")
    return digits(exact)


def _leaving(heaps: Iterable[object]) -> str:
    return f"({', '.join(map(_size, heaps))})"


def _own(state: _core.State, move: object) -> tuple[_core.State, _core.Moves, int] | None:
    """As `step`, if the move was listed for this state."""
    if isinstance(move, LegalMove) and move._place is not None:
        listed, index = move._place
        if (after := state.after(listed, index)) is not None:
            return after, listed, index
    return None


def _text(move: object) -> str:
    """A move as it would be typed.

    It raises TypeError for what is no move, and InputError for one that no rules would allow.
    """
    if isinstance(move, Move):
        # Where it was listed for other heaps, the same words would make another move.
        return f"{move.text} -> {_leaving(move.to)}" if move.to else move.text
    if isinstance(move, str):
        # A model's output may have half of a surrogate pair, which the engine's UTF-8 cannot hold.
        return move if move.isascii() else move.encode(errors="replace").decode()
    if isinstance(move, list | tuple) or getattr(move, "ndim", 0) == 1:
        return f"leave {_leaving(cast(Iterable[object], move))}"
    return _size(move)


def judgement(state: _core.State, move: object) -> Judgement:
    """As `State.judge`."""
    if own := _own(state, move):
        _, listed, index = own
        return state.judge(listed.text(index))
    try:
        text = _text(move)
    except TypeError:
        return "unreadable"
    except InputError:
        return "illegal"
    word = state.judge(text)
    return "illegal" if isinstance(move, Move) and word in ("ambiguous", "unreadable") else word


def step(state: _core.State, move: AnyMove) -> tuple[_core.State, _core.Moves, int]:
    """The state after a move, and the engine's list and index for that move.

    A Move that was not listed for this state must leave the same heaps here as it did there.
    """
    if own := _own(state, move):
        return own
    try:
        listed = state.read(_text(move))
    except InputError as error:
        if not isinstance(move, Move):
            raise
        raise InputError(
            f'"{move.text}", which leaves {brief(move.to)}, is not a move of this position. '
            "To play the same words here, pass move.text."
        ) from error
    return listed.left(0), listed, 0
