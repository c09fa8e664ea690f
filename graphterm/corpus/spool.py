"""Keeping a large corpus's text in a temporary file, from which it is read back in slices."""

import tempfile
import threading
import weakref
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

from graphterm.errors import GraphtermError

CHARACTERS_IN_MEMORY = 32_000_000
# Four bytes for every character, so that an offset in the text is an offset in the file.
_ENCODING = ("utf-32-le", "surrogatepass")
_WIDTH = 4


class Spool:
    """Leaves the first texts in memory, and moves the rest to a file that goes when they do."""

    def __init__(self) -> None:
        self._room = CHARACTERS_IN_MEMORY
        self._written = 0
        self._lock = threading.Lock()

    def keep(self, text: str) -> "str | SpooledText":
        if len(text) <= self._room:
            self._room -= len(text)
            return text
        try:
            with self._lock:
                self._file.seek(self._written * _WIDTH)
                self._file.write(text.encode(*_ENCODING))
                self._file.flush()
        except OSError as error:
            raise GraphtermError(
                f"cannot keep the text in a temporary file ({error.strerror}); "
                "set TMPDIR to a folder with more room"
            ) from error
        self._written += len(text)
        return SpooledText(self, self._written - len(text), len(text))

    def read(self, start: int, length: int) -> str:
        with self._lock:
            self._file.seek(start * _WIDTH)
            return self._file.read(length * _WIDTH).decode(*_ENCODING)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile(prefix="graphterm-")  # noqa: SIM115
        weakref.finalize(self, file.raw.close)
        return file


@dataclass(frozen=True, slots=True)
class SpooledText:
    """Stands for a string: it has a length, its slices are strings, and it is pickled as one."""

    spool: Spool
    start: int
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> str:
        start, stop, _ = span.indices(self.length)
        return self.spool.read(self.start + start, max(stop - start, 0))

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (self[:],)
