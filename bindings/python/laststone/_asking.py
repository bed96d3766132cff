"""Python's values, as the fields of a request and as its limits."""

import json
import math
import numbers
import operator
import os
import pathlib
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypedDict

from . import _core
from ._errors import InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    EachRow: TypeAlias = ArrayLike | Sequence[int | str | None] | None

Path: TypeAlias = str | os.PathLike[str]
Heap: TypeAlias = SupportsIndex | str | range
Heaps: TypeAlias = Heap | Iterable[Heap]
Names: TypeAlias = str | Iterable[str]
Lets: TypeAlias = Mapping[str, Heap] | Names

USUAL_SECONDS = 60.0
USUAL_BYTES = 2 << 30
# The keywords that make up `limits`.
LIMITS = ("timeout", "max_memory", "threads", "verbose")
# The engine refuses over 10,000 digits. Far longer numbers are not even spelt out for it.
_MOST_BITS = 40_000


class _Manner(TypedDict, total=False):
    timeout: float | None
    max_memory: int
    threads: int
    verbose: bool
    lang: Literal["en", "pl", "ru"]
    players: Names
    pieces: Literal["stones", "sticks", "matches", "coins"]
    title: str
    method: Literal["auto", "search"]
    points: Sequence[int] | None


class Setting(_Manner, total=False):
    """The keywords that a Game and each of its questions take.

    timeout: seconds, or None. By default 60, but None for grundy and quotient.
    max_memory: bytes, 2 GiB by default.
    threads: by default, all the cores that this process may use.
    verbose: print on sys.stderr which methods are tried, and how each attempt ends. With it or
        without, the same lines go to the logger "laststone" at the level DEBUG.
    lang, players, pieces, title: the language, the two names, what the heaps are made of, and the
        title of a picture or a handout.
    method: "search" answers by plain search, with no theorem.
    points: in a game with scores, those of the player to move and of the opponent so far.
    turn: who is to move.
    prev, own_prev: the opponent's last move and the mover's own, as "add 2", or 2 for a take.
        0 is a `move` or a `pass`; in a game that has neither, it is the start, as None always is.
    prev_heap: the heap, from 1, that the opponent has just used.
    used: every `once:` clause is spent.
    """

    turn: Literal["first", "second"]
    prev: int | str | None
    own_prev: int | str | None
    prev_heap: int | None
    used: bool


class ArraySetting(_Manner, total=False):
    """As Setting, but each of these may also be an array, with a value for each row."""

    turn: "EachRow"
    prev: "EachRow"
    own_prev: "EachRow"
    prev_heap: "EachRow"
    used: "EachRow"


def absolute(*paths: Path | None) -> tuple[str, ...]:
    """Those paths that are given, spelt so that they hold in any working folder."""
    return tuple(str(pathlib.Path(path).absolute()) for path in paths if path is not None)


def checked(setting: Setting) -> Setting:
    """The setting, once its names and its limits are found good."""
    for name in setting.keys() - Setting.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    for name, example in [("timeout", "120"), ("max_memory", "4 * 2**30"), ("threads", "2")]:
        value = setting.get(name)
        if value is not None and not (isinstance(value, numbers.Real) and float(value) > 0):
            raise InputError(f"{name} must be a number above 0, such as {example}, not {value!r}.")
    return setting


def restated(rules: str, lets: list[str], setting: Setting) -> tuple[str, list[str], Setting]:
    """A game that release 0.1 pickled, spelt so that it is accepted with the same meaning."""
    rules, lets, lost_pieces = _core.restated(rules, lets)
    if lost_pieces and not setting.get("pieces"):
        setting = setting | {"pieces": lost_pieces}
    return rules, lets, setting


def memory(setting: Setting) -> int:
    """The bytes allowed."""
    return int(min(setting.get("max_memory") or USUAL_BYTES, 2**62))


def threads(setting: Setting) -> int:
    """The threads allowed."""
    return int(min(setting.get("threads") or _core.cores(), 2**12))


def is_verbose(setting: Setting) -> bool:
    """Whether the methods that are tried are to be printed."""
    return bool(setting.get("verbose"))


def limits(setting: Setting, usual_seconds: float | None = USUAL_SECONDS) -> _core.Limits:
    """The limits of a call."""
    seconds = setting.get("timeout", usual_seconds)
    return _core.Limits(
        seconds,
        memory(setting),
        threads(setting),
        verbose=is_verbose(setting),
        is_chosen="timeout" in setting,
    )


def whole(number: object) -> int:
    """The int that a number of any type is exactly equal to."""
    if type(number) is int:
        return number
    if hasattr(number, "__index__") and not isinstance(number, bool):
        with suppress(TypeError):
            return operator.index(number)
    if not isinstance(number, numbers.Real) or isinstance(number, bool):
        raise InputError(f"Expected a whole number, not {number!r}.")
    if not math.isfinite(number) or number != math.floor(number):
        raise InputError(f"{number} is not a whole number.")
    # Where floats are more than 1 apart, this one may stand for another number.
    if abs(number + 1 - number) != 1:
        raise InputError(f"{number} is a float, and may be rounded. Write an int, as in 10**18.")
    return operator.index(round(number))


def digits(number: object) -> str:
    """A whole number, written out."""
    exact = whole(number)
    if exact.bit_length() <= 64:
        return str(exact)
    if exact.bit_length() > _MOST_BITS:
        raise InputError("A number may have at most 10,000 digits.")
    # Unlike str, Decimal has no limit of 4,300 digits.
    return f"{Decimal(exact):f}"


def typed(heap: object, step_advice: str = "") -> str:
    """A heap or a range of heaps, as it would be typed."""
    if type(heap) is int and heap.bit_length() <= 64:
        return str(heap)
    if isinstance(heap, range):
        if not heap:
            raise InputError(f"{heap} is empty.")
        if heap.step != 1:
            raise InputError(f"{heap} must go in steps of 1.{step_advice}")
        return f"{digits(heap.start)}..{digits(heap[-1])}"
    return heap if isinstance(heap, str) else digits(heap)


def heaps_of(given: tuple[Heaps, ...], *, has_where: bool = False) -> list[str]:
    """The heaps of `solve(3, 4)`, `solve([3, 4])` and `solve("3 4")` alike.

    `has_where` says that the question has that keyword, which an error may then recommend.
    """
    heaps: Iterable[object] = given
    match given:
        case [list(several) | tuple(several)]:
            heaps = several
        case [int() | str() | bytes() | bytearray() | range() | Mapping() | set()]:
            pass
        case [array] if getattr(array, "ndim", 1) > 1:
            raise InputError("Give the heaps of one position. `outcomes` takes rows of them.")
        case [Iterable() as several] if getattr(several, "ndim", 1) > 0:
            heaps = several
    advice = ' To skip some starts, write a condition: where="n%2 == 0".' if has_where else ""
    return [typed(heap, advice) for heap in heaps]


def lets_of(lets: Lets | None) -> list[str]:
    """The named numbers, each as `m=3` or `m=2..9`."""
    if isinstance(lets, Mapping):
        if any(isinstance(value, list | tuple | set) for value in lets.values()):
            raise InputError("In let, a name has one number or a range, as in range(2, 10).")
        return [f"{name}={typed(value)}" for name, value in lets.items()]
    return [lets] if isinstance(lets, str) else list(lets or ())


def overridden(lets: list[str], changes: Lets | None) -> list[str]:
    """The named numbers `lets`, with other values for the names in `changes`."""
    if changes is None:
        return lets
    by_name = {}
    for text in lets + lets_of(changes):
        for one in re.split(r",(?=[^,=]*=)", text):
            by_name[one.partition("=")[0].strip().lower()] = one
    return list(by_name.values())


def _for_json(value: object) -> object:
    if callable(value):
        raise InputError('Write a condition or an expression as a text, such as "a == b".')
    return list(value) if isinstance(value, Iterable) else whole(value)


def _pair_of_points(points: object) -> str:
    match list(points) if isinstance(points, Iterable) and not isinstance(points, str) else points:
        case [mover, other] if not isinstance(mover, Iterable):
            return f"{digits(mover)},{digits(other)}"
    raise InputError("points must be two numbers, the mover's and the opponent's, as in (3, 0).")


def as_json(fields: Mapping[str, Any]) -> str:
    """A request. None leaves a field at its usual value, and limits travel on their own."""
    given = {name: it for name, it in fields.items() if it is not None and name not in LIMITS}
    for name in given.keys() & {"to", "prev", "own_prev"}:
        # As a text, "-1" would be the move that takes 1.
        if not isinstance(given[name], str | range) and whole(given[name]) < 0:
            raise InputError(f"{name} cannot be negative.")
        given[name] = typed(given[name])
    if "points" in given:
        given["points"] = _pair_of_points(given["points"])
    return json.dumps(given, default=_for_json)


@dataclass(frozen=True)
class Question:
    """All that is needed to ask again."""

    name: str
    setting: Setting
    fields: dict[str, Any] = field(default_factory=dict)
    file: Path | None = None
    # The absolute paths of the files that it was read from, which no answer may be saved over.
    inputs: tuple[str, ...] = ()

    def ask(self, engine: _core.Engine | None = None) -> tuple[str, _core.Kept | None]:
        """The answer's JSON, and the answer itself if it has text or files.

        What the game's `engine` keeps counts against the memory.
        """
        seconds = None if _core.is_open_ended(self.name) else USUAL_SECONDS
        request = as_json({**self.setting, **self.fields})
        engine = engine or _core.Engine()
        return _core.ask(self.name, request, self.file, engine, limits(self.setting, seconds))

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Release 0.1 kept no `inputs`, and its rules may have two readings.
        if "inputs" not in state and "rules" in state["fields"]:
            fields = state["fields"]
            rules, lets, setting = restated(fields["rules"], fields["let"], state["setting"])
            state = state | {"fields": fields | {"rules": rules, "let": lets}, "setting": setting}
        self.__dict__.update(state)

    def changed(self, **fields: Any) -> "Question":
        """The same question with other values for some fields."""
        return Question(self.name, self.setting, self.fields | fields, self.file, self.inputs)
