"""Progress bars for whoever asks for them, without each step knowing who is watching."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    """Passes the steps of one stage of the work through, and may show how far it is."""

    def __call__(self, steps: Iterable[T], stage: str, total: int) -> Iterable[T]: ...


def silent(steps: Iterable[T], stage: str, total: int) -> Iterable[T]:
    return steps


def bars(steps: Iterable[T], stage: str, total: int) -> Iterator[T]:
    """Draw a bar on standard error, and clear it when the stage ends."""
    from rich.console import Console
    from rich.progress import track

    yield from track(steps, stage, total=total, console=Console(stderr=True), transient=True)
