"""Spreading numbered games over threads or a Dask cluster, and taking their rows in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from typing import TypeAlias, TypeVar

_Row = TypeVar("_Row")
Study: TypeAlias = Callable[[Sequence[int]], list[_Row]]
Rescue: TypeAlias = Callable[[Sequence[int], Exception], Iterator[_Row]]

# A task should take about this long. Scheduling it on Dask takes a few milliseconds.
_TASK_SECONDS = 1.0
# Games vary a millionfold, so a task of easy ones is still kept short.
_MOST_GAMES_A_TASK = 1024
# So many tasks a thread are under way, so that the others go on while one hard game is awaited.
_TASKS_A_THREAD = 64
_WAIT_SECONDS = 0.1


def result_of(task: Future[_Row]) -> _Row:
    """As `task.result()`, but in short waits, since on Windows Ctrl-C cannot end an endless one."""
    while not task.done():
        wait([task], _WAIT_SECONDS)
    return task.result()


def _timed(study: Study[_Row], games: Sequence[int]) -> tuple[list[_Row], float]:
    started = time.perf_counter()
    return study(games), time.perf_counter() - started


def spread(
    study: Study[_Row],
    games: Sequence[int],
    executor: Executor,
    threads: int,
    rescue: Rescue[_Row] | None = None,
) -> Iterator[_Row]:
    """Each game's row, in order. Tasks begin as one game, and follow the mean time so far.

    If a task fails, `rescue` gets its games and the exception, and gives their rows or raises.
    """
    tasks: deque[tuple[Sequence[int], Future[tuple[list[_Row], float]]]] = deque()
    window, studied, seconds, sent = threads * _TASKS_A_THREAD, 0, 0.0, 0
    while sent < len(games) or tasks:
        while sent < len(games) and len(tasks) < window:
            # Towards the end tasks shrink, so that the threads finish together.
            share = (len(games) - sent) // (4 * threads)
            timely = int(_TASK_SECONDS * studied / seconds) if seconds else 1
            some = games[sent : sent + max(1, min(timely, share, studied, _MOST_GAMES_A_TASK))]
            tasks.append((some, executor.submit(_timed, study, some)))
            sent += len(some)
        some, task = tasks.popleft()
        try:
            rows, taken = result_of(task)
        except Exception as failure:
            if rescue is None:
                raise
            yield from rescue(some, failure)
        else:
            studied, seconds = studied + len(rows), seconds + taken
            yield from rows
