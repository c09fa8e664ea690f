"""A user's files, folders and standard input to one sorted list of documents."""

import os
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from graphterm.corpus import formats
from graphterm.corpus.document import Document, in_name_order
from graphterm.corpus.files import StrPath, read_bytes, read_stream, suffix_of
from graphterm.corpus.folders import STANDARD_INPUT, File, distinct_names, find_files
from graphterm.corpus.own_output import check_name, find_rankings
from graphterm.corpus.problems import (
    BrokenFileError,
    UnusableFileError,
    cause_of,
    notice,
    printable,
    some,
)
from graphterm.errors import GraphtermError

# A file is one text, or the ids (empty where there is none) and texts of its records.
_Content = str | list[tuple[str, str]]


def read_documents(
    inputs: Sequence[StrPath],
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    skip_broken: bool = False,
    exclude: Collection[Path] = (),
) -> list[Document]:
    """Read files, folders and `-` (standard input) into documents, sorted by their unique names.

    Files that hold no documents are listed in a warning. A broken one is an error, or with
    `skip_broken` is listed too. `exclude` is the run's own output, config and list files.
    """
    excluded = {os.path.realpath(path) for path in exclude}
    contents: dict[File, _Content] = {}
    skipped: dict[File, str] = {}
    for file in find_files(inputs):
        try:
            if file.real_path in excluded:
                raise UnusableFileError("this run's output, settings or word list")
            contents[file] = _read(file, encoding, text_column)
        except UnusableFileError as error:
            skipped[file] = str(error)
        except (BrokenFileError, OSError, MemoryError) as error:
            if not skip_broken:
                hint = " (--skip-broken goes on without it)" if file.in_folder else ""
                raise GraphtermError(
                    printable(f"{_shown(file)}: {cause_of(error)}{hint}")
                ) from error
            skipped[file] = cause_of(error)
    plain = {
        file: content
        for file, content in contents.items()
        if isinstance(content, str) and suffix_of(file.path) == ".txt"
    }
    for file in find_rankings(plain, _texts(contents)):
        skipped[file] = "a list of terms from the other documents, such as earlier output"
        del contents[file]
    if not contents:
        names = some([os.fspath(given) for given in inputs]) or "an empty list of inputs"
        raise GraphtermError(
            printable(
                f"nothing to read: {_by_cause(skipped)}" if skipped else f"no text in {names}"
            )
        )
    if skipped:
        notice(f"skipped {_by_cause(skipped)}")
    return _name_documents(contents)


def _read(file: File, encoding: str | None, text_column: str | None) -> _Content:
    check_name(file.path)
    suffix = suffix_of(file.path)
    if suffix not in formats.SUFFIXES and (suffix or file.in_folder):
        raise formats.unusable_type(suffix)
    if file.special:
        raise UnusableFileError("not a regular file")
    data = read_stream(sys.stdin.buffer) if file.path == STANDARD_INPUT else read_bytes(file.path)
    if not data:
        raise UnusableFileError("no text")
    suffix = suffix or formats.guess_suffix(data)
    content: _Content
    if suffix in formats.RECORD_SUFFIXES:
        content = formats.read_records(
            data, suffix, encoding=encoding, text_column=text_column, file=_shown(file)
        )
    else:
        content = formats.read_prose(data, suffix, encoding=encoding, file=_shown(file))
    if not content or (isinstance(content, str) and content.isspace()):
        raise UnusableFileError("no text")
    return content


def _texts(contents: dict[File, _Content]) -> Iterator[str]:
    for content in contents.values():
        yield from [content] if isinstance(content, str) else (text for _, text in content)


def _shown(file: File) -> str:
    return "standard input" if file.path == STANDARD_INPUT else file.path


def _by_cause(skipped: dict[File, str]) -> str:
    """Files grouped by cause, so that a thousand pictures cannot hide one scanned PDF."""
    groups: dict[str, list[str]] = {}
    for file, cause in skipped.items():
        groups.setdefault(cause, []).append(_shown(file))
    listed = [f"{some(files, most=5)} ({cause})" for cause, files in groups.items()]
    return some(listed, separator="; ")


def _name_documents(contents: dict[File, _Content]) -> list[Document]:
    """A record goes by its id; by `file:id` if another file has that id; or by `file:number`."""
    files_with_id = Counter(
        name
        for content in contents.values()
        if not isinstance(content, str)
        for name in {name for name, _ in content}
    )
    documents = []
    for file, content in zip(distinct_names(list(contents)), contents.values(), strict=True):
        if isinstance(content, str):
            documents.append(Document(file, content))
            continue
        for number, (name, text) in enumerate(content, 1):
            enough = name and files_with_id[name] == 1
            documents.append(Document(name if enough else f"{file}:{name or number}", text))
    return in_name_order(documents)
