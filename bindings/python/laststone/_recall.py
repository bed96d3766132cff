"""The position of an answer, a match, a state or a move, as what `Game.state` takes."""

from typing import Any, NamedTuple, TypeAlias, cast

from ._asking import Setting
from ._errors import InputError
from ._moves import LegalMove, MatchMove
from ._record import History, Move, Record, ShownMove, fields_of
from ._state import State

Placed: TypeAlias = History | State

_KEYWORDS = ("turn", "prev", "own_prev", "prev_heap", "used", "points")


class Marks(NamedTuple):
    """The parts of a history that no keyword takes as a list."""

    prev_heap: list[int]
    used: list[int]
    origins: list[int]


def _position(source: Record | State) -> tuple[list[int], dict[str, Any]]:
    """The heaps and the history."""
    if isinstance(source, State):
        return source.heaps, source.memory | {"turn": source.turn}
    if isinstance(source, LegalMove) and source._place is not None:
        listed, index = source._place
        left = listed.left(index)
        return left.heaps(), fields_of(left.history()) | {"turn": left.turn()}
    if isinstance(source, ShownMove | MatchMove):
        raise InputError("This move does not say what the rules remember. Use state.after(move).")
    heaps = source.to if isinstance(source, Move) else getattr(source, "heaps", None)
    if not isinstance(source, History) or not isinstance(heaps, list):
        raise InputError(f"This {type(source).__name__} is not one whole position. Give the heaps.")
    return heaps, {name: getattr(source, name) for name in History.__annotations__}


def recalled(source: Record | State, given: Setting) -> tuple[list[int], Setting, Marks]:
    """The heaps, keywords and marks of the `source`. The keywords that are `given` prevail."""
    heaps, history = _position(source)
    history = {name: value for name, value in history.items() if name not in given}
    lists = {name: history[name] for name in Marks._fields if isinstance(history.get(name), list)}
    # A None is passed on too, as it must override what the Game itself was given.
    keywords = {name: None if name in lists else history.get(name) for name in _KEYWORDS}
    marks = Marks(*(lists.get(name, []) for name in Marks._fields))
    return heaps, cast(Setting, keywords) | given, marks
