"""An object of the JSON, with its fields as attributes."""

import inspect
import json
import keyword
from collections.abc import Mapping
from typing import Any


class Record:
    """The fields of a JSON object, as `record.outcome` or `record["outcome"]`.

    A field that is named as a keyword of Python gains an underscore as an attribute: `class_`.
    """

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = dict(fields)

    def __getattr__(self, name: str) -> Any:
        field = name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name
        if not name.startswith("_"):
            if field in self._fields:
                return self._fields[field]
            # JSON leaves out what was not asked for, or does not apply.
            if any(name in inspect.get_annotations(kind) for kind in type(self).__mro__):
                return None
        raise AttributeError(f"this {type(self).__name__} has no field {name!r}")

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    # Otherwise Python would iterate by asking for the fields 0, 1, 2 and so on.
    __iter__: Any = None

    def __dir__(self) -> list[str]:
        names = (name + "_" * keyword.iskeyword(name) for name in self._fields)
        return [*super().__dir__(), *names]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._fields == other._fields

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={brief(value)}" for name, value in self._fields.items())
        return f"{type(self).__name__}({fields})"

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dicts and lists: the command's `--json`, with exact ints."""
        return {name: _plain(value) for name, value in self._fields.items()}


class History(Record):
    """What a position has beside its heaps, under the names of the keywords that give it.

    Each is None if the rules cannot see it, or if it is as in a new game. `prev_heap` is a list
    after a move on several heaps, and so is `used` while only some `once:` clauses are spent.
    """

    turn: str | None
    prev: int | str | None
    own_prev: int | str | None
    prev_heap: int | list[int] | None
    used: bool | list[int] | None


class Move(Record):
    """A move. `heap` counts from 1, and `to` is the heaps that it leaves.

    A winning move of `Game.solve` also has the `prev` and the like of the position that it leaves.
    """

    text: str
    op: str
    heap: int | None
    amount: int | None
    to: list[int]

    def __str__(self) -> str:
        return self.text


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value


def brief(value: Any) -> str:
    """As `repr`, but short. Python refuses to print an int of over 4,300 digits."""
    if isinstance(value, list):
        return f"[{', '.join(map(brief, value[:8]))}{', ...' * (len(value) > 8)}]"
    if isinstance(value, int) and value.bit_length() > 256:
        return f"<int of {value.bit_length()} bits>"
    return repr(value[:200] + "..." if isinstance(value, str) and len(value) > 200 else value)


def _from_object(fields: dict[str, Any]) -> Any:
    if "$int" in fields:
        return int(fields["$int"], 16)
    # In a tree's edge, `to` is a node.
    return (Move if "op" in fields and "from" not in fields else Record)(fields)


def fields_of(text: str) -> dict[str, Any]:
    """Read the engine's JSON, in which a large number is `{"$int": HEX}`."""
    record: Record = json.loads(text, object_hook=_from_object)
    return record._fields
