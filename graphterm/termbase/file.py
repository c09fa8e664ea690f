"""A termbase on disk, which a review changes while other programs may change it too."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from graphterm.corpus.files import StrPath, read_bytes
from graphterm.corpus.problems import BrokenFileError, naming
from graphterm.errors import GraphtermError
from graphterm.export.files import check_writable, replacing
from graphterm.termbase.changes import Change, apply
from graphterm.termbase.reading import SEPARATORS, parse_termbase
from graphterm.termbase.table import Termbase

_ATTEMPTS = 5
_LOCK_WAIT_SECONDS = 10


class _SavedMeanwhileError(Exception):
    """A program that knows nothing of the lock has saved the file."""


class TermbaseFile:
    """A CSV or TSV termbase that threads and processes can update without losing any edit.

    Parameters
    ----------
    path
        The file, which need not exist yet.
    encoding
        That of a file that is not Unicode. It is written back as UTF-8.

    Attributes
    ----------
    special_keys
        Set this to those of the corpus's `Vocabulary`, so that a verdict on PET stays off "pet".
    """

    def __init__(self, path: StrPath, *, encoding: str | None = None) -> None:
        self.path, self.encoding = Path(path).absolute(), encoding
        if self.path.suffix.lower() not in SEPARATORS:
            raise GraphtermError(f"{path}: only a .csv or .tsv termbase can be changed")
        self.special_keys: Mapping[str, str] = {}
        self._latest = b"", parse_termbase(b"", path, None)

    def read(self) -> Termbase:
        """The termbase as it now is. It is the same object for as long as the file is the same."""
        return self._read()[1]

    def create(self, content: Termbase | None = None) -> None:
        """Start the file, empty or with `content`, unless it is there already."""
        with self._locked():
            data, empty = self._read()
            if not data:
                self._write(content or empty, over=data)

    def update(self, changes: Sequence[Change]) -> tuple[Termbase, list[Change]]:
        """Apply the changes to the file as it now is: all of them, or none.

        Returns
        -------
        termbase, undo
            What is now safely on disk, and the changes that undo these.

        Raises
        ------
        GraphtermError
            If the file cannot be read or written, or on an `EditConflictError`. It is untouched.
        """
        with self._locked():
            for _ in range(_ATTEMPTS):
                data, termbase = self._read()
                termbase, undo = apply(termbase, changes)
                with suppress(_SavedMeanwhileError):
                    self._write(termbase, over=data)
                    return self.read(), undo
        raise GraphtermError(f"cannot write {self.path}: another program keeps changing it")

    def _read(self) -> tuple[bytes, Termbase]:
        latest, data = self._latest, self._bytes()
        if data != latest[0]:
            with naming(self.path):
                if not data:  # an editor may be halfway through saving it
                    raise BrokenFileError("has been removed or emptied; put it back to go on")
                self._latest = latest = data, parse_termbase(data, self.path, self.encoding)
        if latest[1].special_keys != self.special_keys:
            self._latest = latest = data, replace(latest[1], special_keys=self.special_keys)
        return latest

    def _bytes(self) -> bytes:
        with naming(self.path), suppress(FileNotFoundError):
            return read_bytes(self.path)
        return b""

    def _write(self, termbase: Termbase, *, over: bytes) -> None:
        data = termbase.to_csv()
        with replacing(self.path) as temporary:
            with temporary.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # the slow step, so it comes before the last look
            if self._bytes() != over:
                raise _SavedMeanwhileError
        with suppress(OSError):  # Windows cannot open a folder, and has no need to
            folder = os.open(self.path.resolve().parent, os.O_RDONLY)
            try:
                os.fsync(folder)  # or a power cut could undo the renaming
            finally:
                os.close(folder)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """SQLite's lock works on every system and between threads, and ends with its process."""
        check_writable(self.path)
        target = self.path.resolve()
        lock = target.with_name(f".{target.name}.lock")
        try:
            with closing(sqlite3.connect(lock, timeout=_LOCK_WAIT_SECONDS)) as connection:
                connection.execute("PRAGMA journal_mode = OFF")
                connection.execute("BEGIN EXCLUSIVE")
                yield
        except sqlite3.Error as error:
            raise GraphtermError(f"cannot lock {self.path}: {error}") from error
