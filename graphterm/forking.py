"""Doing one task in a copy of this process, while this one imports what it will need next.

Imports and word lists take most of a short run, and both hold Python's lock, so threads cannot
overlap them. A fresh process would have to import everything again; a forked one has it already.
"""

import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypeVar

from graphterm.parallel import outcome_of, replay

T = TypeVar("T")


def can_fork() -> bool:
    """Whether a copy would have a core, and be safe: on Linux, with no thread to hold a lock."""
    with suppress(OSError, AttributeError):
        return len(os.sched_getaffinity(0)) > 1 and len([*Path("/proc/self/task").iterdir()]) == 1
    return False


def forked(task: Callable[[], T], *, meanwhile: Callable[[], object]) -> T:
    """The task's result. If the copy fails to give one, the task runs here instead."""
    reading, writing = os.pipe()
    outcome, copy = None, None
    with open(reading, "rb") as pipe:  # noqa: PTH123 (not a path)
        try:
            with suppress(OSError):  # the system may have no room for another process
                copy = os.fork()
            if copy == 0:
                _answer(task, reading, writing)
            os.close(writing)
            meanwhile()
            with suppress(EOFError, pickle.UnpicklingError):
                outcome = pickle.load(pipe)
        finally:
            if copy:
                with suppress(OSError):  # the user's program may reap its children itself
                    os.kill(copy, signal.SIGTERM)
                    os.waitpid(copy, 0)
    return task() if outcome is None else replay(outcome)


def _answer(task: Callable[[], object], reading: int, writing: int) -> NoReturn:
    try:
        # Ctrl-C is left to the original, which then asks this copy to clear its progress bar.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        os.close(reading)
        with suppress(KeyboardInterrupt), open(writing, "wb") as pipe:
            pickle.dump(outcome_of(task), pipe, protocol=5)
    finally:
        os._exit(0)
