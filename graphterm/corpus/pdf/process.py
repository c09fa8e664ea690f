"""PDFium, kept in a process of its own.

It is not thread-safe, cannot be interrupted, and has no limit on what it decompresses. Apart from
the user's program, it can be held to limits of memory and time, and its crash costs one file.
The process starts with the first PDF, reads one file at a time, and ends with the program.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from graphterm.corpus import limits
from graphterm.corpus.problems import BrokenFileError, UnusableFileError, shorten

T = TypeVar("T")

MAX_PAGES = 50_000
CHARACTERS_PER_BYTE = 20  # beyond the first FREE_CHARACTERS
FREE_CHARACTERS = 2_000_000
MAX_MEMORY = 1_000_000_000  # bytes, besides three copies of the file
MAX_SECONDS = 8.0  # of the processor's time, for one page or beyond the file's allowance
SECONDS_PER_BYTE = 1e-4  # the allowance

_SCRIPT = Path(__file__).with_name("pdfium_script.py")
_OUT_OF_TIME = 124  # the script's exit status


class _Pdfium:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, data: bytes, convert: Callable[..., T]) -> list[T]:
        """Each page, as `convert` makes it from the script's answer while the next is read."""
        with self._lock:
            try:
                pages, kind, detail = self._ask(data, convert)
            except BaseException:  # such as Ctrl-C: the pipes are left in mid-answer
                self.stop()
                raise
        if kind == "locked":
            raise UnusableFileError("an encrypted PDF; save a copy with no password")
        if kind == "damaged":
            raise BrokenFileError(f"damaged, or not a PDF file ({shorten(detail)})")
        return pages

    def _ask(self, data: bytes, convert: Callable[..., T]) -> tuple[list[T], str, Any]:
        process = self._running()
        assert process.stdin and process.stdout
        request = {
            "data": data,
            "memory": MAX_MEMORY + 3 * len(data),
            "seconds": MAX_SECONDS,
            "allowance": SECONDS_PER_BYTE * len(data),
        }
        pages: list[T] = []
        count = characters = 0
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            while True:
                match pickle.load(process.stdout):
                    case "count", count:
                        limits.check_count(count, MAX_PAGES, "pages")
                    case "page", (runs, facts):
                        characters += sum(len(text) for text, *_ in runs)
                        _check_text(characters, bytes_so_far=len(data) * (len(pages) + 1) / count)
                        pages.append(convert(runs, facts))
                    case kind, detail:
                        return pages, kind, detail
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise BrokenFileError(_cause_of_exit(process.wait(), len(pages) + 1)) from error

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", _SCRIPT, str(_OUT_OF_TIME)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))},
                start_new_session=True,  # Ctrl-C is left to this process, which stops it
            )
        return self._process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # closes the pipes, and waits
                process.kill()

    def disown(self) -> None:
        """In a forked copy: the process, and any hold on the lock, belong to the original."""
        if self._process:
            self._inherited = self._process  # were it collected, it would flush into the pipe
        self._lock, self._process = threading.Lock(), None


def _check_text(characters: int, *, bytes_so_far: float) -> None:
    if characters > FREE_CHARACTERS + CHARACTERS_PER_BYTE * bytes_so_far:
        raise BrokenFileError(
            f"expands past the limit of {CHARACTERS_PER_BYTE} characters for each byte of the file"
        )


def _cause_of_exit(status: int, page: int) -> str:
    if status == _OUT_OF_TIME:
        return f"expands past the limit on reading time ({MAX_SECONDS:g} s) at page {page:,}"
    if status == 1:  # Python's status for an exception
        return "the PDF reader cannot start; check that `import pypdfium2` works"
    return (
        f"expands past the limit of {MAX_MEMORY / 1e6:g} MB of memory, "
        f"or is damaged, at page {page:,}"
    )


PDFIUM = _Pdfium()
atexit.register(PDFIUM.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=PDFIUM.disown)
