"""Output that is either written whole or not at all."""

import errno
import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from graphterm.errors import GraphtermError

STANDARD_OUTPUT = "-"


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise now the error that writing `path` would raise after the work is done."""
    if os.fspath(path) == STANDARD_OUTPUT:
        return
    with _reported(path):
        if target := _regular_target(path):
            probe = _name_beside(target)
            try:
                probe.touch(exist_ok=False)
            finally:
                probe.unlink(missing_ok=True)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which becomes `path` if the block succeeds.

    A symbolic link is followed and an existing file keeps its permissions. A device or a named
    pipe cannot be replaced, so it is yielded itself.
    """
    with _reported(path):
        target = _regular_target(path)
        if target is None:
            yield Path(path)
            return
        temporary = _name_beside(target, Path(path).suffix)
        try:
            temporary.touch(exist_ok=False)  # unlike mkstemp, this honours the umask
            if target.exists():
                shutil.copymode(target, temporary)
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def write_text(
    pieces: Iterable[str], path: str | os.PathLike[str], *, encoding: str = "utf-8"
) -> None:
    """Write text to a file, atomically, or to standard output, whatever the locale."""
    if os.fspath(path) != STANDARD_OUTPUT:
        with replacing(path) as temporary, temporary.open("w", encoding=encoding, newline="") as f:
            f.writelines(pieces)
        return
    with _reported("standard output"):
        sys.stdout.flush()
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.buffer.writelines(piece.encode(encoding) for piece in pieces)
        else:  # a notebook's stream takes text only
            sys.stdout.writelines(pieces)
        sys.stdout.flush()


def _regular_target(path: str | os.PathLike[str]) -> Path | None:
    """The file that `path` leads to, or None for a device or a pipe."""
    given = Path(path)
    if given.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "it names a folder, not a file")
    if given.exists():
        if not given.is_file():
            return None
        # A rename would go over a read-only file; on Windows this also finds one open in Excel.
        os.close(os.open(given, os.O_WRONLY))
    target = Path(os.path.realpath(given))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {target.parent}")
    return target


def _name_beside(target: Path, suffix: str = "") -> Path:
    # Hidden, so that a run on this folder never takes it for a document.
    return target.with_name(f".graphterm-{os.urandom(8).hex()}{suffix}")


@contextmanager
def _reported(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader has seen enough, which is no error to report
        raise
    except OSError as error:
        raise GraphtermError(f"cannot write {path}: {error.strerror or error}") from error
