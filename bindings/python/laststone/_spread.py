"""Spreading numbered games over threads or a Dask cluster, and taking their rows in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

_Row = TypeVar("_Row")

# A task should take about this long. Scheduling it on Dask takes a few milliseconds.
_TASK_SECONDS = 1.0
# Games vary a millionfold, so a task of easy ones is still kept short.
_MOST_GAMES_A_TASK = 1024
# So many tasks a thread are under way, so that the others go on while one hard game is awaited.
_TASKS_A_THREAD = 64


def _timed(study: Callable[[range], list[_Row]], games: range) -> tuple[list[_Row], float]:
    started = time.perf_counter()
    return study(games), time.perf_counter() - started


def spread(
    study: Callable[[range], list[_Row]], games: range, executor: Executor, threads: int
) -> Iterator[_Row]:
    """Each game's row, in order. Tasks begin as one game, and follow the mean time so far."""
    tasks: deque[Future[tuple[list[_Row], float]]] = deque()
    window, studied, seconds = threads * _TASKS_A_THREAD, 0, 0.0
    while games or tasks:
        while games and len(tasks) < window:
            # Towards the end tasks shrink, so that the threads finish together.
            share = (games.stop - games.start) // (4 * threads)
            timely = int(_TASK_SECONDS * studied / seconds) if seconds else 1
            size = max(1, min(timely, share, studied, _MOST_GAMES_A_TASK))
            tasks.append(executor.submit(_timed, study, games[:size]))
            games = games[size:]
        rows, taken = tasks.popleft().result()
        studied, seconds = studied + len(rows), seconds + taken
        yield from rows
