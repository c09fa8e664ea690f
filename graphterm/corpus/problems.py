"""How readers say what is wrong with a file. They give the cause; `naming` adds the file."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from graphterm.errors import GraphtermError, GraphtermWarning


class BrokenFileError(Exception):
    """The file may hold text, but it cannot be read, or not without a guess."""


class UnusableFileError(Exception):
    """The file is sound, but holds no documents."""


class OwnOutputError(UnusableFileError):
    """The file was written by graphterm."""

    def __init__(self) -> None:
        super().__init__("earlier output of graphterm")


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Turn a failure to read `file` into one line that names it."""
    try:
        yield
    except (BrokenFileError, UnusableFileError, OSError, MemoryError, UnicodeEncodeError) as error:
        raise GraphtermError(printable(f"{file}: {cause_of(error)}")) from error


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Report whatever a format's library raises on a damaged file: none documents a full list."""
    try:
        yield
    except (BrokenFileError, UnusableFileError, MemoryError):
        raise
    except Exception as error:
        raise BrokenFileError(f"damaged, or not {kind} ({shorten(str(error))})") from error


def cause_of(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "no such file or folder"
    if isinstance(error, UnicodeEncodeError):
        return "this locale cannot spell the name; use a UTF-8 one"
    if isinstance(error, MemoryError):
        return "too large for the memory available"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return str(error)


def notice(message: str) -> None:
    warnings.warn(printable(message), GraphtermWarning, stacklevel=2)


def some(items: Sequence[str], *, most: int = 10, separator: str = ", ") -> str:
    """The first items, and how many more there are."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return separator.join(items[:most]) + rest


def shorten(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[:length] + "…"


def printable(text: str) -> str:
    """Escape line breaks and terminal controls, which file names and cells may hold."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)
