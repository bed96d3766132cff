"""Arrays of positions in, and arrays of outcomes or moves out."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Final

from . import _core
from ._asking import USUAL_SECONDS, Setting, as_json, is_verbose, limits, memory, threads, whole
from ._errors import InputError, TooLargeError, warn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

WIN: Final = 1
LOSS: Final = -1
DRAW: Final = 0
UNKNOWN: Final = -128
CODES = {"win": WIN, "loss": LOSS, "draw": DRAW, "unknown": UNKNOWN}

# The heaps that go to the engine at once, so that another type or layout needs only a small copy.
_SLAB = 1 << 20


def admit(shape: tuple[int, ...], item_bytes: int, most_bytes: int) -> None:
    """Refuse an array that is too large."""
    if math.prod(shape) * item_bytes > most_bytes or max(shape, default=0) >= 2**63:
        sides = " by ".join(f"{side:,}" if side < 10**30 else "over 10^30" for side in shape)
        raise TooLargeError(
            f"An array of {sides} would not fit in the memory limit of {most_bytes:,} bytes. "
            "Ask for less at a time, or allow more with max_memory=BYTES."
        )


class _Positions:
    """An array whose last axis is the heaps. Its size is known before any heap is read."""

    def __init__(self, positions: ArrayLike) -> None:
        import numpy as np

        try:
            array = np.asarray(positions)
        except ValueError:
            raise InputError(
                "Every row must have as many heaps. Ask about the rows of each length apart: "
                "an empty heap can change a game."
            ) from None
        # numpy would round a list's large ints to floats.
        if array.dtype.kind == "f" and isinstance(positions, list | tuple):
            array = np.array(positions, object)
        if array.dtype.kind not in "iufO":
            raise InputError(f"Heaps must be whole numbers, not {array.dtype}.")
        if array.ndim == 0 or array.shape[-1] == 0:
            raise InputError("Give an array or a list of rows of heaps, as in [[3, 4], [1, 2]].")
        if isinstance(positions, np.ma.MaskedArray) and np.ma.is_masked(positions):
            raise InputError("Some heaps are masked. Fill them in, or leave their rows out.")
        self.shape: tuple[int, ...] = array.shape[:-1]
        self.heaps: int = array.shape[-1]
        self._array = array

    def slabs(self) -> Iterator[tuple[slice, NDArray[np.uint64] | list[int]]]:
        """Some rows at a time: which they are, and their heaps, checked and one after another."""
        rows, step = self._array.reshape(-1, self.heaps), max(1, _SLAB // self.heaps)
        for start in range(0, len(rows), step):
            yield slice(start, start + step), _cells(rows[start : start + step])

    def largest(self) -> int:
        """The largest heap."""
        if self._array.dtype.kind == "O":
            return max(map(whole, self._array.flat), default=0)
        return whole(self._array.max(initial=0))


def _cells(rows: NDArray[Any]) -> NDArray[np.uint64] | list[int]:
    import numpy as np

    if rows.dtype.kind == "O":
        exact = [whole(heap) for heap in rows.flat]
        return np.array(exact, np.uint64) if 0 <= min(exact) <= max(exact) < 2**64 else exact
    if rows.dtype.kind == "f":
        # Beyond its mantissa, a float may be another number than the one that was meant.
        is_good = (rows == np.floor(rows)) & (rows < 2.0 ** (np.finfo(rows.dtype).nmant + 1))
        if not is_good.all():
            raise InputError(f"Heaps must be exact whole numbers, and {rows[~is_good][0]} is not.")
    if rows.dtype.kind != "u" and (least := rows.min()) < 0:
        raise InputError(f"A heap cannot have {least} stones.")
    words = rows.view(np.uint64) if rows.dtype == np.int64 else rows
    return np.require(words, np.uint64, ["C", "A"]).reshape(-1)


class Oracle:
    """One game's arrays. What has been searched is kept for the next call in the same setting."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self._idle: dict[tuple[str, int, int, bool], _core.Oracle] = {}

    @contextmanager
    def _engine(self, setting: Setting) -> Iterator[_core.Oracle]:
        """An engine for this thread alone. One that has failed or was interrupted is dropped."""
        request = as_json({**setting, **self._fields})
        key = (request, memory(setting), threads(setting), is_verbose(setting))
        # The engine outlives the call, so each call hands it its own time.
        untimed: Setting = setting | {"timeout": None}
        engine = self._idle.pop(key, None) or _core.Oracle(request, limits(untimed))
        yield engine
        self._idle = {key: engine}

    def outcomes(self, positions: ArrayLike, setting: Setting) -> NDArray[np.int8]:
        """As `Game.outcomes`."""
        import numpy as np

        rows, clock, cause = _Positions(positions), _seconds_left(setting), None
        admit(rows.shape, 1, memory(setting))
        codes = np.empty(math.prod(rows.shape), np.int8)
        with self._engine(setting) as engine:
            for part, cells in rows.slabs():
                cause = engine.outcomes(cells, rows.heaps, next(clock), codes[part]) or cause
        if cause:
            self._idle = {}
            warn(f"Some outcomes are UNKNOWN. {cause}")
        return codes.reshape(rows.shape)

    def takes(
        self, positions: ArrayLike, best: bool, amounts: int | None, setting: Setting
    ) -> NDArray[np.bool_]:
        """As `Game.optimal` if `best`, and else as `Game.legal`."""
        import numpy as np

        rows, clock = _Positions(positions), _seconds_left(setting)
        admit((*rows.shape, rows.heaps), 1, memory(setting))
        with self._engine(setting) as engine:
            bound = engine.most_taken()
            if amounts is None:
                amounts = rows.largest() if bound is None else min(bound, rows.largest())
            elif (amounts := whole(amounts)) < 0:
                raise InputError(f"amounts cannot be {amounts}.")
            shape = (*rows.shape, rows.heaps, amounts)
            admit(shape, 1, memory(setting))
            marks = np.zeros((math.prod(rows.shape), rows.heaps * amounts), np.bool_)
            for part, cells in rows.slabs():
                engine.takes(cells, rows.heaps, next(clock), best, marks[part].reshape(-1))
        return marks.reshape(shape)


def _seconds_left(setting: Setting) -> Iterator[float | None]:
    seconds, started = setting.get("timeout", USUAL_SECONDS), time.monotonic()
    while True:
        yield None if seconds is None else seconds - (time.monotonic() - started)
