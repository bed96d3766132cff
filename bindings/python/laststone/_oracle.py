"""Arrays of positions in, and arrays of outcomes, numbers or moves out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Final, cast

from . import _core
from ._asking import USUAL_SECONDS, ArraySetting, Setting, memory, whole
from ._errors import InputError, warn
from ._rows import Rows, Slab, admit
from ._setup import Setups

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

WIN: Final = 1
LOSS: Final = -1
DRAW: Final = 0
UNKNOWN: Final = -128
CODES = {"win": WIN, "loss": LOSS, "draw": DRAW, "unknown": UNKNOWN}

_HISTORY = ("turn", "prev", "own_prev", "prev_heap", "used")


def _has_rows(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


class Oracle:
    """One call about an array of positions."""

    def __init__(self, setups: Setups, positions: ArrayLike, keywords: ArraySetting) -> None:
        given: dict[str, Any] = dict(keywords)
        each_row = {name: given.pop(name) for name in _HISTORY if _has_rows(given.get(name))}
        self._core, question = setups.get(cast(Setting, given))
        self._setting = question.setting
        self._rows = Rows(positions, each_row)

    def _slabs(self) -> Iterator[Slab]:
        shared = {name: self._setting.get(name) for name in (*_HISTORY, "points")}
        return self._rows.slabs(shared, self._setting.get("timeout", USUAL_SECONDS))

    def outcomes(self) -> NDArray[np.int8]:
        """As `Game.outcomes`."""
        import numpy as np

        admit(self._rows.shape, 1, memory(self._setting))
        codes, cause = np.empty(len(self._rows), np.int8), None
        for slab in self._slabs():
            cause = self._core.outcomes(slab, codes[slab.rows]) or cause
        if cause:
            warn(f"Some outcomes are UNKNOWN. {cause}")
        return codes.reshape(self._rows.shape)

    def numbers(
        self, ask: Callable[[_core.Setup, Slab], tuple[NDArray[Any], str | None]]
    ) -> NDArray[Any]:
        """The number that the engine's method `ask` gives for each row."""
        import numpy as np

        admit(self._rows.shape, 8, memory(self._setting))
        numbers: NDArray[Any] = np.empty(len(self._rows), np.int64)
        first_warning = None
        for slab in self._slabs():
            found, warning = ask(self._core, slab)
            if found.dtype == object:
                numbers = numbers.astype(object, copy=False)
            numbers[slab.rows] = found
            first_warning = first_warning or warning
        if first_warning:
            warn(first_warning)
        return numbers.reshape(self._rows.shape)

    def takes(self, best: bool, amounts: int | None) -> NDArray[np.bool_]:
        """As `Game.optimal` if `best`, and else as `Game.legal`."""
        import numpy as np

        rows = self._rows
        admit((*rows.shape, rows.heaps), 1, memory(self._setting))
        bound = self._core.most_taken()
        if amounts is None:
            amounts = rows.largest() if bound is None else min(bound, rows.largest())
        elif (amounts := whole(amounts)) < 0:
            raise InputError(f"amounts cannot be {amounts}.")
        shape = (*rows.shape, rows.heaps, amounts)
        admit(shape, 1, memory(self._setting))
        marks = np.zeros((len(rows), rows.heaps * amounts), np.bool_)
        for slab in self._slabs():
            self._core.takes(slab, best, marks[slab.rows].reshape(-1))
        return marks.reshape(shape)
