"""A table's columns, which the engine gives as arrays of whole numbers.

Outcomes are numbered as in `Game.outcomes`. A blunder is 0 or 1, a class is its number, such as 2
for "W2", and a missing cell is -1. A margin is missing where the outcome is unknown.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._frames import series
from ._oracle import CODES, UNKNOWN, WIN

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

MISSING = -1
_WORDS = {code: word for word, code in CODES.items()}


def missing(columns: dict[str, NDArray[Any]], field: str, rows: slice) -> NDArray[Any]:
    """Whether each of some rows has no value in a field of numbers."""
    column, mark = ("outcome", UNKNOWN) if field == "margin" else (field, MISSING)
    is_missing: NDArray[Any] = columns[column][rows] == mark
    return is_missing


def cells(columns: dict[str, NDArray[Any]], field: str, rows: slice) -> list[Any]:
    """Some rows of a field, as the JSON has them."""
    numbers = columns[field][rows].tolist()
    if field == "outcome":
        return [_WORDS[code] for code in numbers]
    if field == "class":
        letters = ("W" if code == WIN else "L" for code in columns["outcome"][rows].tolist())
        pairs = zip(letters, numbers, strict=True)
        return [None if moves == MISSING else f"{letter}{moves}" for letter, moves in pairs]
    kind = bool if field == "blunder" else int
    gaps = missing(columns, field, rows).tolist()
    return [None if gap else kind(number) for number, gap in zip(numbers, gaps, strict=True)]


def widened(column: NDArray[Any]) -> NDArray[Any]:
    """A copy in int64, or of Python's ints if some are too large."""
    return column.astype(object if column.dtype == object else "int64")


def array(columns: dict[str, NDArray[Any]], field: str) -> NDArray[Any]:
    """A field for numpy."""
    import numpy as np

    if field == "outcome":
        return columns[field].copy()
    if field != "class":
        return widened(columns[field])
    # There are few classes, so each is spelt once.
    keys = 2 * widened(columns[field]) + (columns["outcome"] == WIN)
    _, firsts, picks = np.unique(keys, return_index=True, return_inverse=True)
    names = [cells(columns, field, slice(first, first + 1))[0] or "" for first in firsts]
    return np.array(names, str)[picks]


def in_pandas(columns: dict[str, NDArray[Any]], field: str) -> pd.Series[Any]:
    """A field for pandas, with the type that `series` would give its cells."""
    import numpy as np
    import pandas as pd

    column = columns[field]
    if field == "outcome":
        words = series([_WORDS[code] for code in sorted(_WORDS)])
        return words.take(np.searchsorted(sorted(_WORDS), column)).reset_index(drop=True)
    is_missing = missing(columns, field, slice(None))
    if field == "class" or column.dtype == object or is_missing.all():
        return series(cells(columns, field, slice(None)))
    values = column.astype(bool) if field == "blunder" else widened(column)
    if not is_missing.any():
        return pd.Series(values)
    masked = pd.arrays.BooleanArray if field == "blunder" else pd.arrays.IntegerArray
    return pd.Series(masked(values, is_missing))


def packed(field: str, cells: list[Any]) -> NDArray[Any]:
    """The column that has these cells."""
    import numpy as np

    if field == "outcome":
        return np.array([CODES[word] for word in cells], np.int8)
    if field == "class":
        cells = [name and name[1:] for name in cells]
    numbers = [MISSING if cell is None else int(cell) for cell in cells]
    return np.array(numbers, np.int64 if max(numbers, default=0) < 2**63 else object)
