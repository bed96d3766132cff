"""A table of starts, as rows, as arrays and in a notebook."""

from __future__ import annotations

import html
import math
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from ._answers import Answer
from ._asking import Question, limits, memory
from ._errors import InputError
from ._notebook import with_pngs
from ._oracle import CODES, UNKNOWN, admit
from ._record import Record, brief

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

# The most that a notebook shows: rows of a list, and the side of a grid.
_ROWS_SHOWN = 30
_SIDE_SHOWN = 25


class Table(Answer):
    """Many starts at once. It is a sequence of `rows`, with the last heap running fastest.

    It saves the rows as txt, csv, md or json, and a picture as svg, png, pdf or tex.

    In a family of games, each row has the named numbers of its game as `let`, and `games` has each
    game's own `rules`, `counts` and `pattern`. A family has no picture.
    """

    counts: Record
    matched: int
    pattern: Record | None
    sum: int | None
    games: list[Record] | None

    # In a family, the named numbers of each row.
    _lets: list[Record] | None = None

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        columns: Record | None = self._fields.pop("columns")
        self._shape: list[int] | None = self._fields.pop("shape")
        self._columns: dict[str, list[Any]] = dict(columns._fields) if columns else {}
        self._heaps: list[list[int]] = self._columns.pop("heaps", [])
        if rows_a_game := self._columns.pop("rows_a_game", None):
            games = zip(self["games"], rows_a_game, strict=True)
            self._lets = [game.let for game, rows in games for _ in range(rows)]

    def __len__(self) -> int:
        return len(self._heaps[0]) if self._heaps else 0

    def __iter__(self) -> Iterator[Record]:
        return map(self._row, range(len(self)))

    def __getitem__(self, key: str | int | slice) -> Any:
        if isinstance(key, str):
            return self.rows if key == "rows" else super().__getitem__(key)
        picked = range(len(self))[key]
        return list(map(self._row, picked)) if isinstance(picked, range) else self._row(picked)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.to_dict() == other.to_dict()

    def _row(self, index: int) -> Record:
        cells = {name: column[index] for name, column in self._columns.items()}
        let = {"let": self._lets[index]} if self._lets else {}
        return Record({**let, "heaps": [heap[index] for heap in self._heaps], **cells})

    @cached_property
    def rows(self) -> list[Record]:
        """Each row, with its `heaps` and its fields. Arrays are far quicker for a large table."""
        return list(self)

    def to_dict(self) -> dict[str, Any]:
        """The command's `--json`, with exact ints."""
        rows = {"rows": [row.to_dict() for row in self]} if self._heaps else {}
        return rows | super().to_dict()

    def to_numpy(self, field: str | None = None) -> NDArray[Any]:
        """One field, by default the first, with an axis for each range.

        In a family, an axis for each named number comes before those.

        After `only`, `where` or `sorted` it has one axis, for the rows. Outcomes are numbered as
        in `Game.outcomes`, and a number that is missing is -1. "heaps" has a last axis of heaps.
        """
        import numpy as np

        self._need_rows()
        field = field or next(iter(self._columns), "heaps")
        if field == "heaps":
            array = np.stack([_integers(heap) for heap in self._heaps], axis=-1)
        elif field not in self._columns:
            names = ", ".join([*self._columns, "heaps"])
            raise InputError(f"This table has no field {field!r}. It has {names}.")
        elif field == "outcome":
            array = np.array([CODES[it] for it in self._columns[field]], np.int8)
        elif field == "class":
            array = np.array([it or "" for it in self._columns[field]], str)
        else:
            array = _integers([-1 if it is None else it for it in self._columns[field]])
        if self._shape is None:
            return array
        # A limit may have come before the last rows.
        whole_shape = (math.prod(self._shape), *array.shape[1:])
        if len(array) < whole_shape[0]:
            admit(whole_shape, array.itemsize, memory(self._question.setting))
            missing = {"outcome": UNKNOWN, "class": ""}.get(field, -1)
            reached, array = array, np.full(whole_shape, missing, array.dtype)
            array[: len(reached)] = reached
        return array.reshape(*self._shape, *array.shape[1:])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        array = self.to_numpy()
        return array if dtype is None else array.astype(dtype)

    def to_pandas(self) -> pd.DataFrame:
        """The rows, with the columns of the CSV file. It needs pandas."""
        self._need_rows()
        return data_frame(self._named_columns())

    def _need_rows(self) -> None:
        if not self._heaps:
            raise InputError("This table has no rows, as only its counts were asked for.")

    def _named_columns(self) -> dict[str, list[Any]]:
        count = len(self._heaps)
        names = ["heap"] if count == 1 else [f"heap{n + 1}" for n in range(count)]
        columns = dict(zip(names, self._heaps, strict=True)) | self._columns
        if self.games is None:
            return columns
        headings = let_headings(list(self.games[0].let.to_dict()), columns)
        lets = self._lets or []
        return {headings[name]: [let[name] for let in lets] for name in headings} | columns

    def _repr_html_(self) -> str:
        counts = ", ".join(f"{name} {brief(n)}" for name, n in self.counts.to_dict().items() if n)
        asked = {"matched": self._question.fields["only"], "sum": "sum" in self}
        facts = [counts, *(f"{name} {brief(self[name])}" for name in asked if asked[name])]
        caption = html.escape("; ".join(facts))
        return f"<p><code>{html.escape(self.rules)}</code>: {caption}</p>{self._shown()}"

    def _repr_png_(self) -> bytes | None:
        return self._png()

    def _shown(self) -> str:
        """The picture if there is one, a grid for one field of two heaps, and else a list."""
        try:
            picture = self.render("svg").decode()
            return f"<div>{with_pngs(picture, limits(self._question.setting))}</div>"
        except InputError:
            if not len(self):
                return ""
        varying = [index for index, side in enumerate(self._shape or ()) if side > 1]
        if self._shape and len(varying) == 2 and len(self._columns) == 1 and not self._lets:
            (cells,), (down, across) = self._columns.values(), (self._heaps[i] for i in varying)
            width = self._shape[varying[1]]
            shown = min(width, _SIDE_SHOWN)
            firsts = range(0, len(self), width)[:_SIDE_SHOWN]
            grid = [[down[first], *cells[first : first + shown]] for first in firsts]
            return _html_table(
                [*self._columns, *across[:shown]], grid, shown * len(grid), len(self)
            )
        columns = self._named_columns()
        rows = list(islice(zip(*columns.values(), strict=True), _ROWS_SHOWN))
        return _html_table(columns, rows, len(rows), len(self))


def _html_table(header: Iterable[Any], rows: Iterable[Any], shown: int, total: int) -> str:
    def cell(tag: str, value: Any) -> str:
        text = value if isinstance(value, str) else "" if value is None else brief(value)
        return f"<{tag}>{html.escape(text)}</{tag}>"

    head = "".join(cell("th", name) for name in header)
    lines = (cell("th", first) + "".join(cell("td", it) for it in rest) for first, *rest in rows)
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    cut = f"<p>{shown:,} of {total:,} starts are shown.</p>" if shown < total else ""
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{cut}"


def _integers(column: list[int]) -> NDArray[Any]:
    """An array of int64, or of Python's ints if some are too large."""
    import numpy as np

    return np.array(column, np.int64 if max(column, default=0) < 2**63 else object)


def let_headings(names: list[str], taken: Collection[str]) -> dict[str, str]:
    """The heading of each named number. As in a CSV file, one that is `taken` gets a prefix."""
    headings: dict[str, str] = {}
    for name in names:
        heading = name
        if name.lower() in taken:
            while heading in names or heading in headings.values():
                heading = f"let_{heading}"
        headings[name] = heading
    return headings


def data_frame(columns: dict[str, list[Any]]) -> pd.DataFrame:
    """The columns in pandas. No number becomes a float, even beside missing ones."""
    import pandas as pd

    def series(column: list[Any]) -> pd.Series[Any]:
        known = [cell for cell in column if cell is not None]
        kind, has_gaps = type(known[0]) if known else None, len(known) < len(column)
        if kind is int and max(known) < 2**63:
            return pd.Series(column, dtype="Int64" if has_gaps else "int64")
        if kind is bool:
            return pd.Series(column, dtype="boolean" if has_gaps else "bool")
        return pd.Series(column) if kind is str else pd.Series(column, dtype=object)

    return pd.DataFrame({name: series(column) for name, column in columns.items()})
