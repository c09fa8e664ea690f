"""The files that a user's inputs stand for."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from graphterm.corpus.files import StrPath
from graphterm.corpus.problems import naming
from graphterm.errors import GraphtermError

STANDARD_INPUT = "-"

_LOCK_FILE = "~$"
_SYSTEM_FILES = frozenset(("thumbs.db", "desktop.ini", "__macosx"))


class File(NamedTuple):
    path: str  # as the user would write it
    real_path: str  # absolute, with links followed
    name: str  # relative to the input
    in_folder: bool
    special: bool = False  # a pipe or device in a folder, which could block for ever


def find_files(inputs: Sequence[StrPath]) -> list[File]:
    """Every file once, in an order and under names that the order of `inputs` cannot change."""
    found = [file for given in inputs for file in _files_of(os.fspath(given))]
    # A file that is reached twice keeps the name that says most about it.
    found.sort(key=lambda file: (file.real_path, len(file.name), file.name, not file.in_folder))
    return list({file.real_path: file for file in found}.values())


def path_of(given: str) -> Path:
    return Path(given).expanduser() if given.startswith("~/") else Path(given)


def _files_of(given: str) -> Iterator[File]:
    if given == STANDARD_INPUT:
        yield File(given, given, "stdin", in_folder=False)
        return
    if not given or "\0" in given:
        raise GraphtermError(f"{given!r} is not a path")
    path = path_of(given)
    with naming(given):
        path.stat()
    if path.is_dir():
        yield from _walk(path)
    elif not path.name.startswith(_LOCK_FILE):  # as in `*.docx` while Word is open
        yield File(str(path), os.path.realpath(path), _legible(path.name), in_folder=False)


def _walk(root: Path) -> Iterator[File]:
    pending = [(str(root), "")]
    visited = set()  # links can lead in a circle
    while pending:
        folder, prefix = pending.pop()
        if (real_folder := os.path.realpath(folder)) in visited:
            continue
        visited.add(real_folder)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:  # reading it fails too, and is reported like any broken file
            yield File(folder, real_folder, prefix, in_folder=False)
            continue
        for entry in entries:
            if entry.name.startswith((".", _LOCK_FILE)) or entry.name.lower() in _SYSTEM_FILES:
                continue
            name = prefix + _legible(entry.name)
            if entry.is_symlink():
                real_path = os.path.realpath(entry.path)
                is_folder = os.path.isdir(real_path)  # noqa: PTH112 (false on any error)
            else:
                real_path, is_folder = real_folder + os.sep + entry.name, entry.is_dir()
            if is_folder:
                pending.append((entry.path, name + "/"))
            else:
                yield File(entry.path, real_path, name, in_folder=True, special=_is_special(entry))


def _is_special(entry: os.DirEntry[str]) -> bool:
    try:
        return not (entry.is_file() or stat.S_ISREG(entry.stat().st_mode))
    except OSError:  # a broken link, which reading will report
        return False


def _legible(name: str) -> str:
    """Escape the bytes of a file name that are not UTF-8, as no output could hold them."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def distinct_names(files: Sequence[File]) -> list[str]:
    """Each file's name, with as many of the folders above it as tell it from its namesakes."""
    names = [file.name for file in files]
    namesakes: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        namesakes.setdefault(name, []).append(place)
    for name, places in namesakes.items():
        if len(places) > 1:
            paths = [Path(_legible(files[place].real_path)).parts for place in places]
            depth = name.count("/") + 1
            while len({parts[-depth:] for parts in paths}) < len(set(paths)):
                depth += 1
            for place, parts in zip(places, paths, strict=True):
                names[place] = Path(*parts[-depth:]).as_posix()
    return names
