"""A Dask cluster as a joblib backend. Only a run with `--scheduler` imports this."""

import asyncio
import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from joblib import Parallel, ParallelBackendBase

from graphterm.errors import GraphtermError

try:
    import cloudpickle
    import dask.config
    from distributed import Client, KilledWorker, Security
    from distributed.comm.core import connect
except ImportError as error:
    raise GraphtermError(
        "--scheduler needs Dask: install graphterm with its `cluster` extra"
    ) from error

_CONNECT_SECONDS = 3
_WORKER_SECONDS = 30  # a cluster that scales on demand needs a while for its first worker


class _Backend(ParallelBackendBase):  # type: ignore[misc]
    """Sends each task with its data, so that the scheduler can repeat it if its worker stops.

    joblib's own Dask backend waits for ever when the scheduler gives up on a task, and runs
    everything in the user's process when the cluster has only one thread.
    """

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self._client = client
        self._threads = sum(client.nthreads().values())

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(self._threads, 2)

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Any:
        # As bytes, so that the scheduler never has to import graphterm or the user's code.
        try:
            pickled = cloudpickle.dumps(func)
        except Exception as error:  # the user's objects may raise anything
            raise pickle.PicklingError from error

        def graphterm_task(pickled: bytes) -> Any:  # local, and so sent by value too
            return pickle.loads(pickled)()

        future = self._client.submit(graphterm_task, pickled, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> Any:
        return future.result()


@contextmanager
def on_cluster(address: str) -> Iterator[Parallel]:
    """A `Parallel` on the scheduler's workers. A failure of the cluster is a one-line error."""
    try:
        # Dask advises against sending data with tasks, which is done on purpose here.
        quiet = {"distributed.admin.large-graph-warning-threshold": "1 TB"}
        with dask.config.set(quiet), _without_logs(), _connect(address) as client:
            _check_workers(client, address)
            yield Parallel(backend=_Backend(client), n_jobs=-1, return_as="generator", batch_size=1)
    except KilledWorker as error:
        cause = "one task stopped several workers, perhaps for lack of memory"
        raise GraphtermError(f"scheduler {address}: {cause}") from error
    except ImportError as error:
        raise GraphtermError(f"scheduler {address}: a worker lacks a package ({error})") from error
    except (CancelledError, OSError) as error:
        raise GraphtermError(f"scheduler {address}: the connection was lost") from error


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure that it then raises."""
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _connect(address: str) -> Any:
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already has an event loop
            thread.submit(asyncio.run, _greet(address)).result()
        return Client(  # type: ignore[no-untyped-call]
            address, timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        cause = " ".join(str(error.__cause__ or error).split()).rpartition(": ")[2]
        raise GraphtermError(
            f"scheduler {address}: cannot connect ({cause or 'no Dask scheduler answers'})"
        ) from error


async def _greet(address: str) -> None:
    """`Client` waits for ever on a port that accepts a connection and then says nothing."""
    security = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
    # A moment longer than Dask's own limit, whose error names the cause.
    async with asyncio.timeout(_CONNECT_SECONDS + 1):
        link = await connect(address, _CONNECT_SECONDS, **security)  # type: ignore[no-untyped-call]
    link.abort()


def _check_workers(client: Any, address: str) -> None:
    """Another version of graphterm could cut the text differently."""
    try:
        found = client.submit(version, "graphterm", pure=False).result(_WORKER_SECONDS)
    except TimeoutError as error:
        raise GraphtermError(
            f"scheduler {address}: no worker came free within {_WORKER_SECONDS} seconds"
        ) from error
    own = version("graphterm")
    answers = client.run(version, "graphterm", on_error="ignore")
    if others := {found, *answers.values()} - {own}:
        raise GraphtermError(
            f"scheduler {address}: a worker has graphterm {min(others)}, not {own}"
        )
