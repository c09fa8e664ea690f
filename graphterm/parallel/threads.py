"""Running two steps at once. NumPy and SciPy let go of Python's lock, so threads do overlap."""

import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, TypeVar

A = TypeVar("A")
B = TypeVar("B")
_CATCHING = threading.RLock()


def side_by_side(one: Callable[[], A], other: Callable[[], B], *, jobs: int | None) -> tuple[A, B]:
    """The results of two steps that do not depend on each other."""
    if jobs == 1:
        return one(), other()
    with ThreadPoolExecutor(1) as pool:
        second = pool.submit(other)
        return one(), second.result()


def one_blas_thread() -> AbstractContextManager[object]:
    """Linear algebra on one thread, on whose number the last digits of a product depend."""
    return _blas().limit(limits=1, user_api="blas")


@cache
def _blas() -> Any:
    # Found once: the search takes the loader's lock, and can deadlock with another thread's import.
    import scipy.linalg  # noqa: F401 (it has a library of its own)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def caught_warnings() -> Iterator[list[warnings.WarningMessage]]:
    """Collect warnings in place of showing them. Two threads at once would mix up the filters."""
    with _CATCHING, warnings.catch_warnings(record=True, action="always") as caught:
        yield caught
