"""Where a survey's games are studied: on this machine's threads, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar
from weakref import WeakSet

from . import _core
from ._errors import Error, warn
from ._spread import result_of, spread

if TYPE_CHECKING:
    from distributed import Client
    from distributed import Future as Task

_Result = TypeVar("_Result")

# A game's row in JSON, and its line for the file.
Lines: TypeAlias = tuple[str, str]
Studier: TypeAlias = Callable[[Sequence[int]], Iterator[Lines]]

# Dask pauses a worker at 80% of its memory limit, and kills it at 95%.
_SHARE_OF_A_WORKER = 0.7
# Most games need no more, so they still get their rows on a worker that is nearly full.
_LEAST_BYTES = 4 << 20
# The part of its memory that a game gets once it has killed its workers.
_CAUTIOUS_SHARE = 1 / 8


@dataclass(frozen=True)
class Job:
    """What a worker needs to study any of the games."""

    survey: tuple[str, str, bool, str | None, float | None, bool]
    max_memory: int
    verbose: bool = False
    format: str = "json"
    memory_share: float = 1

    def study(self, limits: _core.Limits, games: Sequence[int]) -> list[Lines]:
        """The lines of the games at these indexes."""
        return _core.Survey(*self.survey).study(list(games), self.format, limits)

    def study_on_worker(self, games: Sequence[int]) -> list[Lines]:
        """As `study`, on a thread of a Dask worker, and within that worker's memory limit."""
        from distributed import get_worker

        worker, memory = get_worker(), self.max_memory
        if limit := worker.memory_manager.memory_limit:
            room = (_SHARE_OF_A_WORKER * limit - _memory_at_first()) / worker.state.nthreads
            memory = min(memory, max(int(room), _LEAST_BYTES))
        limits = _core.Limits(None, int(memory * self.memory_share), 1, verbose=self.verbose)
        return self.study(limits, games)


@cache
def _memory_at_first() -> int:
    """The bytes that this worker's process held before its first game."""
    from distributed import get_worker

    return int(get_worker().monitor.get_process_memory())


class _Cluster(Executor):
    """Dask's own executor logs an error for each task that is cancelled as its result arrives."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._tasks: WeakSet[Task[Any]] = WeakSet()

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        task = self._client.submit(fn, *args, pure=False, **kwargs)
        self._tasks.add(task)
        future: Future[_Result] = Future()

        async def fetch() -> None:
            try:
                future.set_result(await task)
            except BaseException as failure:
                future.set_exception(failure)

        task.client.loop.add_callback(fetch)
        return future

    def cancel(self) -> None:
        self._client.cancel(list(self._tasks))


def on_threads(job: Job, threads: int, stack: ExitStack) -> Studier:
    """Study games here. Closing `stack` cancels those that are still to come."""
    pool = ThreadPoolExecutor(threads)
    shared = _core.Limits(None, job.max_memory, 1, verbose=job.verbose)
    stack.callback(pool.shutdown, cancel_futures=True)
    stack.callback(shared.cancel)
    return lambda games: spread(partial(job.study, shared), games, pool, threads)


def on_cluster(job: Job, client: Client, stack: ExitStack) -> Studier:
    """Study games on the workers. Closing `stack` cancels those that are still to come."""
    cluster = _Cluster(client)
    stack.callback(cluster.cancel)
    threads, rescue = sum(client.nthreads().values()) or 1, partial(_rescue, job, cluster)
    return lambda games: spread(job.study_on_worker, games, cluster, threads, rescue)


def _rescue(
    job: Job, cluster: Executor, games: Sequence[int], failure: Exception
) -> Iterator[Lines]:
    """The lines of a task that Dask gave up, as several workers died with it.

    Any of its games may be the cause, or another task of those workers, so each is tried alone.
    """
    from distributed import KilledWorker

    if not isinstance(failure, KilledWorker):
        raise failure
    for game in games:
        try:
            lines = result_of(cluster.submit(job.study_on_worker, [game]))
        except KilledWorker:
            lines = _cautiously(job, cluster, game)
        yield from lines


def _cautiously(job: Job, cluster: Executor, game: int) -> list[Lines]:
    """The lines of a game that kills its workers, most likely by taking their memory."""
    from distributed import KilledWorker

    name = _core.Survey(*job.survey).name(game)
    cautious = replace(job, memory_share=_CAUTIOUS_SHARE)
    try:
        lines = result_of(cluster.submit(cautious.study_on_worker, [game]))
    except KilledWorker as killed:
        raise Error(
            f"The game {name} killed every worker that studied it, even with less memory. "
            "The workers' logs may say why."
        ) from killed
    warn(f"The game {name} killed its workers, so it was studied with less memory.")
    return lines
