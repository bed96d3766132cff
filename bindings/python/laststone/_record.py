"""An object of the engine's JSON, with its fields as typed attributes."""

import dataclasses
import json
import keyword
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from ._errors import InputError

Outcome: TypeAlias = Literal["win", "loss", "draw", "unknown"]
Player: TypeAlias = Literal["first", "second"]

_Value = TypeVar("_Value")


class Lazy(Generic[_Value]):
    """As `functools.cached_property`, which before Python 3.12 makes all threads take turns."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            raise AttributeError(self._compute.__name__)
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value

    if TYPE_CHECKING:

        def __set__(self, instance: object, value: _Value) -> None: ...


class _Field:
    """The attribute for one key of the JSON. `help` shows its text."""

    def __init__(self, doc: str, kind: "type[Record] | None") -> None:
        self.__doc__ = doc
        self._kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        self._key = name.removesuffix("_")

    def __get__(self, record: "Record | None", owner: type | None = None) -> Any:
        if record is None:
            return self
        value = record._value(self._key)
        if self._kind is not None:
            # It is kept, so that indexing a long list in a loop does not make the list each time.
            value = vars(record)[self._name] = _as_records(value, self._kind)
        return value

    def __repr__(self) -> str:
        return f"<field {self._name}>"


def field(doc: str, kind: "type[Record] | None" = None) -> Any:
    """Declare a field of a Record. `kind` is the class for the objects in it, if it has any."""
    return _Field(doc, kind)


def _attribute(key: str) -> str:
    return key + "_" * keyword.iskeyword(key)


class Record:
    """The fields of a JSON object, as `record.outcome` or `record["outcome"]`.

    A field that is named as a keyword of Python gains an underscore as an attribute: `class_`. One
    that was not asked for, or does not apply, is None. Each kind of record is a dataclass.
    `laststone.to_pandas` makes a DataFrame of a list of them.
    """

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = dict(fields)

    def __init_subclass__(cls) -> None:
        kind: Any = dataclasses.dataclass(cls, init=False, repr=False, eq=False, match_args=False)
        # A dataclass lists inherited fields first, but a class's own are the ones that matter most.
        declared = kind.__dataclass_fields__
        bases = [vars(base) for base in cls.__mro__]
        names = [name for base in bases for name in base if name in declared]
        kind.__dataclass_fields__ = {name: declared[name] for name in names}

    def _value(self, key: str) -> Any:
        """The value for this key of the JSON, or None if it has none."""
        return self._fields.get(key)

    # A type checker must not see this, or it would accept any name.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # Some fields cannot be declared, such as the named numbers in `let`.
            if not name.startswith("_"):
                for key in (name, name.removesuffix("_")):
                    if key in self._fields and name == _attribute(key):
                        return _as_records(self._fields[key], Record)
            raise AttributeError(f"this {type(self).__name__} has no field {name!r}")

    def __getitem__(self, name: str) -> Any:
        value = self._fields[name]
        if isinstance(getattr(type(self), _attribute(name), None), _Field):
            return getattr(self, _attribute(name))
        return _as_records(value, Record)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    # Otherwise Python would iterate by asking for the fields 0, 1, 2 and so on.
    __iter__: Any = None

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *map(_attribute, self._fields)})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={brief(self[name])}" for name in self._fields)
        return f"{type(self).__name__}({fields})"

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts and lists: the command's `--json`, with exact ints."""
        return {name: _plain(value) for name, value in self._fields.items()}


class History(Record):
    """What a position has beside its heaps, under the names of the keywords that give it.

    Each is None if the rules cannot see it, or if it is as in a new game.
    """

    turn: Player | None = field("Who is to move.")
    prev: int | str | None = field('The last move, as "add 2", or 2 for a take.')
    own_prev: int | str | None = field("The mover's own last move.")
    prev_heap: int | list[int] | None = field("The heap or heaps of the last move, from 1.")
    used: bool | list[int] | None = field("True if all `once:` clauses are spent, or else which.")
    origins: list[int] | None = field("After splits, the heap of the start that each comes from.")
    points: list[int] | None = field("The points of the player to move, and of the opponent.")


class Move(History):
    """A move. One from `Game.solve` or a State has the history of the position that it leaves."""

    text: str = field('Its name, always in English, such as "take 2 from 1".')
    op: Literal["take", "add", "multiply", "divide", "move"] = field("The kind of its clause.")
    heap: int | None = field("The heap that it changes, from 1, or None for several.")
    amount: int | None = field('What it takes, adds, multiplies or divides by. None for "move".')
    to: list[int] = field("The heaps that it leaves.")
    score: int | None = field("The points that it gives, if its clause has a score.")

    def __str__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.text)


class ShownMove(Move):
    """A move in an exercise or a line of play. It has no history."""


def _as_records(value: Any, kind: type[Record]) -> Any:
    if isinstance(value, list):
        return [_as_records(item, kind) for item in value]
    return kind(value) if isinstance(value, dict) else value


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return value.to_dict() if isinstance(value, Record) else value


def brief(value: Any) -> str:
    """As `repr`, but short. Python refuses to print an int of over 4,300 digits."""
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value[:8]))}{', ...' * (len(value) > 8)}]"
    if isinstance(value, int) and value.bit_length() > 256:
        return f"<int of {value.bit_length()} bits>"
    return repr(value[:200] + "..." if isinstance(value, str) and len(value) > 200 else value)


def _exact(fields: dict[str, Any]) -> Any:
    return int(fields["$int"], 16) if "$int" in fields else fields


_PLAIN = json.JSONDecoder()
_EXACT = json.JSONDecoder(object_hook=_exact)


def fields_of(text: str) -> dict[str, Any]:
    """Read the engine's JSON, in which a large number is `{"$int": HEX}`."""
    # The hook would double the time, and few answers need it.
    decoder = _EXACT if '"$int"' in text else _PLAIN
    fields: dict[str, Any] = decoder.raw_decode(text)[0]
    return fields


def check_version(pickled: Mapping[str, Any], latest: int, what: str) -> int:
    """The version of a pickle's format, which is refused if it is after the `latest`."""
    version: int = pickled.get("version", 1)
    if version > latest:
        raise InputError(f"This {what} was pickled by a later version of laststone.")
    return version
