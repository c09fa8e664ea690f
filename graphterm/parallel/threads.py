"""Running two steps at once. NumPy and SciPy let go of Python's lock, so threads do overlap."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def side_by_side(one: Callable[[], A], other: Callable[[], B], *, jobs: int | None) -> tuple[A, B]:
    """The results of two steps that do not depend on each other."""
    if jobs == 1:
        return one(), other()
    with ThreadPoolExecutor(1) as pool:
        second = pool.submit(other)
        return one(), second.result()
