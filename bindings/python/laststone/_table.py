"""A table of starts, as rows, as arrays and in a notebook."""

from __future__ import annotations

import html
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, overload

from . import _columns, _core
from ._answers import Answer
from ._asking import Question, limits, memory
from ._errors import InputError, LimitError
from ._frames import let_headings, series
from ._notebook import with_pngs
from ._oracle import UNKNOWN
from ._parts import GameTotals, Row, Totals
from ._record import brief, field
from ._rows import admit

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

# The most that a notebook shows: rows of a list, and the side of a grid.
_ROWS_SHOWN = 30
_SIDE_SHOWN = 25
# A loop over the rows makes this many at a time.
_ROWS_AT_ONCE = 1024


class Table(Totals, Answer):
    """Many starts at once. It is a sequence of `rows`, with the last heap running fastest.

    It saves the rows as txt, csv, md or json, and a picture as svg, png, pdf or tex.

    In a family of games, each row has the named numbers of its game as `let`, and `games` has each
    game's own `rules`, `counts` and `pattern`. A family has no picture.
    """

    games: list[GameTotals] | None = field("In a family, each game's own totals.", GameTotals)

    def __init__(self, question: Question, data: str, kept: _core.Kept | None) -> None:
        assert kept is not None
        super().__init__(question, data, kept)
        # A table of counts alone has no layout.
        layout = self._fields.pop("layout") or {}
        arrays = kept.columns() if layout else []
        stored = layout.get("stored", [])
        heap_count = len(arrays) - len(stored)
        self._heaps = arrays[:heap_count]
        self._columns = dict(zip(stored, arrays[heap_count:], strict=True))
        # The fields that were asked for. The columns may include others that those are made from.
        self._asked: list[str] = layout.get("fields", [])
        self._shape: list[int] | None = layout.get("shape")
        self._rows_a_game: list[int] = layout.get("rows_a_game") or []

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state if "version" in state else _packed_pickle(state))

    def __len__(self) -> int:
        return len(self._heaps[0]) if self._heaps else 0

    def __iter__(self) -> Iterator[Row]:
        for first in range(0, len(self), _ROWS_AT_ONCE):
            yield from self[first : first + _ROWS_AT_ONCE]

    @overload
    def __getitem__(self, key: str) -> Any: ...
    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> list[Row]: ...
    def __getitem__(self, key: str | int | slice) -> Any:
        if isinstance(key, str):
            return self.rows if key == "rows" else super().__getitem__(key)
        if isinstance(key, slice):
            return self._rows(key)
        index = range(len(self))[key]
        return self._rows(slice(index, index + 1))[0]

    def _rows(self, rows: slice) -> list[Row]:
        heaps = zip(*(heap[rows].tolist() for heap in self._heaps), strict=True)
        cells = {"let": self._lets(rows)} if self._rows_a_game else {}
        cells["heaps"] = list(map(list, heaps))
        cells |= {name: _columns.cells(self._columns, name, rows) for name in self._asked}
        each_row = zip(*cells.values(), strict=True)
        return [Row(dict(zip(cells, row, strict=True))) for row in each_row]

    @cached_property
    def _ends(self) -> list[int]:
        """In a family, the index after the last row of each game."""
        return list(accumulate(self._rows_a_game))

    def _lets(self, rows: slice) -> list[Any]:
        games = self.games or []
        return [games[bisect_right(self._ends, index)].let for index in range(len(self))[rows]]

    @cached_property
    def rows(self) -> list[Row]:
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
        No number can stand for an unknown margin, so that raises LimitError.
        """
        import numpy as np

        self._need_rows()
        field = field or next(iter(self._asked), "heaps")
        if field == "heaps":
            array = np.stack([_columns.widened(heap) for heap in self._heaps], axis=-1)
        elif field == "margin" and self.limit is not None:
            stopped = LimitError("Some margins are unknown. `rows` and `to_pandas` have the rest.")
            stopped.limit = self.limit
            raise stopped
        elif field in self._asked:
            array = _columns.array(self._columns, field)
        else:
            names = ", ".join([*self._asked, "heaps"])
            raise InputError(f"This table has no field {field!r}. It has {names}.")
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
        import pandas as pd

        self._need_rows()
        heaps = zip(self._heap_headings(), self._heaps, strict=True)
        columns = {name: pd.Series(_columns.widened(heap)) for name, heap in heaps}
        columns |= {name: _columns.in_pandas(self._columns, name) for name in self._asked}
        lets = {}
        for name, heading in self._let_headings().items():
            values = series([game.let[name] for game in self.games or []])
            lets[heading] = values.repeat(self._rows_a_game).reset_index(drop=True)
        return pd.DataFrame(lets | columns)

    def _need_rows(self) -> None:
        if not self._heaps:
            raise InputError("This table has no rows, as only its counts were asked for.")

    def _heap_headings(self) -> list[str]:
        count = len(self._heaps)
        return ["heap"] if count == 1 else [f"heap{n + 1}" for n in range(count)]

    def _let_headings(self) -> dict[str, str]:
        names = list(self.games[0].let.to_dict()) if self.games else []
        return let_headings(names, [*self._heap_headings(), *self._asked])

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
        if self._shape and len(varying) == 2 and len(self._asked) == 1 and not self.games:
            down, across = varying
            return self._grid(self._asked[0], down, across, self._shape[across])
        lets = self._let_headings()
        rows = [
            [*(row.let[name] for name in lets), *row.heaps, *(row[name] for name in self._asked)]
            for row in self[:_ROWS_SHOWN]
        ]
        header = [*lets.values(), *self._heap_headings(), *self._asked]
        return _html_table(header, rows, len(rows), len(self))

    def _grid(self, name: str, down: int, across: int, width: int) -> str:
        """One field, with the heaps at the indexes `down` and `across` along the sides."""
        shown = min(width, _SIDE_SHOWN)
        lines = [self[first : first + shown] for first in range(0, len(self), width)[:_SIDE_SHOWN]]
        grid = [[line[0].heaps[down], *(row[name] for row in line)] for line in lines]
        header = [name, *(row.heaps[across] for row in lines[0])]
        return _html_table(header, grid, shown * len(grid), len(self))


def _packed_pickle(state: dict[str, Any]) -> dict[str, Any]:
    """A pickle of version 1, which has a list for each column, as the present version has it."""
    cells = state["_columns"]
    columns = {name: _columns.packed(name, column) for name, column in cells.items()}
    if "class" in cells and "outcome" not in cells:
        outcomes = ["win" if name and name[0] == "W" else "loss" for name in cells["class"]]
        columns["outcome"] = _columns.packed("outcome", outcomes)
    rows_with = Counter(map(id, state.get("_lets") or []))
    return {name: value for name, value in state.items() if name != "_lets"} | {
        "_heaps": [_columns.packed("heaps", heap) for heap in state["_heaps"]],
        "_columns": columns,
        "_asked": list(cells),
        "_rows_a_game": [rows_with[id(game.let)] for game in state["_fields"].get("games", [])],
    }


def _html_table(header: Iterable[Any], rows: Iterable[Any], shown: int, total: int) -> str:
    def cell(tag: str, value: Any) -> str:
        text = value if isinstance(value, str) else "" if value is None else brief(value)
        return f"<{tag}>{html.escape(text)}</{tag}>"

    head = "".join(cell("th", name) for name in header)
    lines = (cell("th", first) + "".join(cell("td", it) for it in rest) for first, *rest in rows)
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    cut = f"<p>{shown:,} of {total:,} starts are shown.</p>" if shown < total else ""
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{cut}"
