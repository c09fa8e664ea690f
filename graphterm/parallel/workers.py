"""Running a stage's tasks through joblib: here, on this machine's cores, or on a cluster."""

import pickle
import signal
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from graphterm.errors import GraphtermError
from graphterm.parallel.threads import caught_warnings

T = TypeVar("T")
Outcome = tuple[T | GraphtermError, list[Warning | str]]

# The seconds of work that repay starting one more of each.
_THREAD_SECONDS = 0.15
_PROCESS_SECONDS = 1.5


@dataclass(frozen=True)
class Workers:
    """Where tasks run. What they return, warn of and raise is the same wherever that is."""

    jobs: int | None = None  # None: as many cores as the work repays
    scheduler: str | None = None

    def run(
        self, tasks: Iterable[Callable[[], T]], *, seconds: float, threads: bool = False
    ) -> Generator[T, None, None]:
        """The tasks' results, in order. Tasks are drawn only as workers come free.

        `seconds` is roughly what all of them take on one core, or zero if another core cannot
        help. `threads` says that they are thread-safe, and mostly run without Python's lock.
        """
        tasks = iter(tasks)
        first = list(islice(tasks, 2))
        tasks = chain(first, tasks)
        if self.scheduler:
            from graphterm.parallel.cluster import on_cluster

            pool = on_cluster(self.scheduler)
        elif len(first) > 1 and (jobs := self._jobs(seconds, threads)) > 1:
            pool = _on_cores(jobs, threads)
        else:
            yield from (task() for task in tasks)
            return
        if threads:
            yield from _results(pool, tasks)
            return
        for outcome in _results(pool, (partial(_outcome_of, task) for task in tasks)):
            yield _replay(outcome)

    def _jobs(self, seconds: float, threads: bool) -> int:
        if self.jobs and seconds:
            return self.jobs
        repaid = int(seconds / (_THREAD_SECONDS if threads else _PROCESS_SECONDS))
        if repaid < 2:
            return 1
        from joblib import cpu_count

        return min(repaid, cpu_count())


def in_batches(items: Iterable[T], enough: int, *, size: Callable[[T], int]) -> Iterator[list[T]]:
    """Group the items in order. The groups never depend on the number of workers.

    >>> list(in_batches(["ab", "c", "defg", "h"], 3, size=len))
    [['ab', 'c'], ['defg'], ['h']]
    """
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= enough:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _results(pool: AbstractContextManager[Any], tasks: Iterable[Callable[[], Any]]) -> Iterator:
    from joblib import delayed

    with pool as parallel:
        results = parallel(delayed(task)() for task in tasks)
        try:
            for result in results:  # noqa: UP028 (`yield from` would close it, and warn)
                yield result
        except pickle.PicklingError as error:
            raise GraphtermError(
                "a link analysis, or an argument of it, cannot be pickled for another process; "
                "run it with --jobs 1 and no --scheduler"
            ) from error
        finally:
            with caught_warnings():  # that an error left tasks unused
                results.close()


@contextmanager
def _on_cores(jobs: int, threads: bool) -> Iterator[Any]:
    from joblib import Parallel

    # loky's processes start afresh on every system, and never run the user's script again.
    # Ctrl-C is left to this process, which stops them.
    processes = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    options = {"backend": "threading"} if threads else {"backend": "loky", **processes}
    try:
        yield Parallel(jobs, return_as="generator", batch_size=1, max_nbytes=None, **options)
    except BrokenExecutor as error:
        raise GraphtermError(
            "a worker process failed, perhaps for lack of memory; try fewer --jobs"
        ) from error


def _outcome_of(task: Callable[[], T]) -> Outcome[T]:
    """A task's outcome and its warnings, to be raised in the user's process in the tasks' order.

    A cluster's worker may have threads, for which `warnings.catch_warnings` is unsafe.
    """
    outcome: T | GraphtermError
    with caught_warnings() as caught:
        try:
            outcome = task()
        except GraphtermError as error:
            outcome = error
    return outcome, [warning.message for warning in caught]


def _replay(outcome: Outcome[T]) -> T:
    """Warn, raise and return as the task did in the other process."""
    result, warned = outcome
    for warning in warned:
        warnings.warn(warning, stacklevel=2)
    if isinstance(result, GraphtermError):
        raise result
    return result
