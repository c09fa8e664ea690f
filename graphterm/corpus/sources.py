"""The files that a run reads, which none of its output may replace."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from graphterm.corpus import formats, own_output
from graphterm.corpus.files import StrPath, suffix_of
from graphterm.corpus.folders import STANDARD_INPUT, File, find_files, path_of
from graphterm.corpus.inputs import is_marked_as_output
from graphterm.errors import GraphtermError


@dataclass(frozen=True)
class Sources:
    """Where a run's documents and other files are, whatever the working directory becomes."""

    inputs: frozenset[Path] = frozenset()
    lists: frozenset[Path] = frozenset()  # and every other file that is no document
    has_standard_input: bool = False

    @classmethod
    def of(cls, inputs: Iterable[StrPath] = (), lists: Iterable[StrPath] = ()) -> "Sources":
        """The sources of a run. Any that does not exist is left for its reader to report.

        Parameters
        ----------
        inputs
            The files and folders of documents, as `read_documents` takes them.
        lists
            Whatever else the run reads, such as term lists, weights and its config.
        """
        names = {os.fspath(given) for given in inputs}
        return cls(_located(names - {STANDARD_INPUT}), _located(lists), STANDARD_INPUT in names)

    def with_lists(self, lists: Iterable[StrPath]) -> "Sources":
        return Sources(self.inputs, self.lists | _located(lists), self.has_standard_input)

    def check_output(self, path: StrPath | None) -> None:
        """Raise if writing `path` would replace a source. Call this before the work starts."""
        if path is None or not _is_file(path):
            return
        target = Path(path).stat()
        is_piped_in = self.has_standard_input and _is_standard_input(target)
        if is_piped_in or any(_files_that_are(target, self.lists)):
            raise GraphtermError(f"{path}: the output would overwrite an input")
        if not all(map(_is_replaceable, _files_that_are(target, self.inputs))):
            raise GraphtermError(
                f"{path}: the output would overwrite an input, or a list that has been edited; "
                "choose another name, or remove the file"
            )

    @contextmanager
    def writing(self, path: StrPath) -> Iterator[None]:
        """Around the writing of a list: one that lands among the documents gets a receipt."""
        self.check_output(path)
        yield
        if _is_file(path):
            written = Path(path).resolve()
            folders = [*written.parents, *Path(path).absolute().parents]
            places = [place.stat() for place in (written, *folders)]
            if any(_is_one_of(given, places) for given in self.inputs):
                own_output.write_receipt(written)


def _located(paths: Iterable[StrPath]) -> frozenset[Path]:
    named = [path_of(os.fspath(path)) for path in paths if os.fspath(path)]
    return frozenset(path.absolute() for path in named)


def _is_file(output: StrPath) -> bool:
    return os.fspath(output) != "-" and os.path.isfile(output)  # noqa: PTH113 (false on any error)


def _is_one_of(path: StrPath, others: Iterable[os.stat_result]) -> bool:
    """The system is asked, because links and letter case give one file many names."""
    with suppress(OSError, ValueError):
        status = Path(path).stat()
        return any(os.path.samestat(status, other) for other in others)
    return False


def _is_standard_input(target: os.stat_result) -> bool:
    with suppress(OSError, AttributeError):  # a notebook's is no file
        return os.path.samestat(os.fstat(sys.stdin.fileno()), target)
    return False


def _files_that_are(target: os.stat_result, paths: Iterable[Path]) -> Iterator[File]:
    present = list(filter(os.path.exists, paths))
    return (file for file in find_files(present) if _is_one_of(file.path, [target]))


def _is_replaceable(file: File) -> bool:
    path = Path(file.real_path)
    if not path.stat().st_size:
        return True
    if own_output.has_receipt(path):
        return own_output.matches_receipt(path)
    is_passed_over = file.in_folder and suffix_of(file.path) not in formats.SUFFIXES
    return is_passed_over or is_marked_as_output(file)
