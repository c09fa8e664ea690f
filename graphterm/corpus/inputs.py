"""A user's files, folders and standard input to one sorted list of documents."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from graphterm.corpus import formats
from graphterm.corpus.document import Document, PagedText, PageStarts, in_name_order
from graphterm.corpus.files import StrPath, read_bytes, read_stream, suffix_of
from graphterm.corpus.folders import STANDARD_INPUT, File, distinct_names, find_files
from graphterm.corpus.own_output import check_name, check_receipt, find_rankings, looks_like_terms
from graphterm.corpus.problems import (
    BrokenFileError,
    OwnOutputError,
    UnusableFileError,
    cause_of,
    notice,
    printable,
    some,
)
from graphterm.corpus.spool import Spool, SpooledText
from graphterm.corpus.translations import MEMORY_SUFFIXES
from graphterm.errors import GraphtermError
from graphterm.parallel import Workers, in_batches

# A file is one text, or the ids (empty where there is none) and texts of its records.
_Parsed = str | list[tuple[str, str]]
_Content = str | SpooledText | list[tuple[str, str | SpooledText]]
_FAILURES = (UnusableFileError, BrokenFileError, OSError, MemoryError)
_BATCH_BYTES = 250_000
# Roughly, for the formats that take longer to parse than to send to another process.
_BYTES_A_SECOND = {".pdf": 2e5, ".docx": 1e6, ".xlsx": 5e5, ".md": 3e6, ".html": 3e6, ".htm": 3e6}
_BYTES_A_SECOND |= {".epub": 1e6, ".pptx": 1e7} | dict.fromkeys(MEMORY_SUFFIXES, 5e6)


class NothingToReadError(GraphtermError):
    """None of the inputs holds a document."""


class _Failure(NamedTuple):
    cause: str
    is_broken: bool  # or else sound, but without documents

    @classmethod
    def of(cls, error: Exception) -> "_Failure":
        return cls(cause_of(error), not isinstance(error, UnusableFileError))


_Loaded = tuple[File, bytes | _Failure]


def read_documents(
    inputs: Sequence[StrPath],
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    skip_broken: bool = False,
    exclude: Collection[Path] = (),
    workers: Workers | None = None,
) -> list[Document]:
    """Read files, folders and `-` (standard input) into documents, sorted by their unique names.

    Files that hold no documents are listed in a warning. A broken one is an error, or with
    `skip_broken` is listed too. `exclude` is the run's own output, config and list files.

    Files are opened here and parsed by the `workers`, which so need no access to them.
    """
    excluded = {os.path.realpath(path) for path in exclude}
    files = find_files(inputs)
    loaded = ((file, _load(file, excluded)) for file in files)
    batches = in_batches(loaded, _BATCH_BYTES, size=lambda pair: len(pair[1]))
    tasks = (partial(_parse_batch, batch, encoding, text_column) for batch in batches)
    spool = Spool()
    contents: dict[File, _Content] = {}
    pages: dict[File, PageStarts] = {}
    skipped: dict[File, str] = {}
    lists: dict[File, str] = {}
    with closing((workers or Workers()).run(tasks, seconds=_parsing_seconds(files))) as results:
        for file, parsed in (pair for batch in results for pair in batch):
            if isinstance(parsed, _Failure):
                if parsed.is_broken and not skip_broken:
                    hint = " (--skip-broken goes on without it)" if file.in_folder else ""
                    raise GraphtermError(printable(f"{_shown(file)}: {parsed.cause}{hint}"))
                skipped[file] = parsed.cause
            elif isinstance(parsed, str):
                contents[file] = spool.keep(str(parsed))
                if isinstance(parsed, PagedText):
                    pages[file] = parsed.pages
                if looks_like_terms(parsed) and suffix_of(file.path) == ".txt":
                    lists[file] = parsed
            else:
                contents[file] = [(name, spool.keep(text)) for name, text in parsed]
    for file in find_rankings(lists, _texts(contents)):
        skipped[file] = "a list of terms from the other documents, such as earlier output"
        del contents[file]
    if not contents:
        names = some([os.fspath(given) for given in inputs]) or "an empty list of inputs"
        raise NothingToReadError(
            printable(
                f"nothing to read: {_by_cause(skipped)}" if skipped else f"no text in {names}"
            )
        )
    if skipped:
        notice(f"skipped {_by_cause(skipped)}")
    return _name_documents(contents, pages)


def is_marked_as_output(file: File) -> bool:
    """Whether reading the file shows, by its headings or its like, that graphterm wrote it."""
    with suppress(*_FAILURES), warnings.catch_warnings(action="ignore"):
        try:
            check_name(file.path)
            _parse(file, read_bytes(file.path), None, None)
        except OwnOutputError:
            return True
    return False


def _parsing_seconds(files: list[File]) -> float:
    seconds = 0.0
    for file in files:
        if rate := _BYTES_A_SECOND.get(suffix_of(file.path)):
            with suppress(OSError):  # which loading it will report
                seconds += Path(file.path).stat().st_size / rate
    return seconds


def _load(file: File, excluded: set[str]) -> bytes | _Failure:
    try:
        if file.real_path in excluded:
            raise UnusableFileError("this run's output, settings or word list")
        check_name(file.path)
        suffix = suffix_of(file.path)
        if suffix not in formats.SUFFIXES and (suffix or file.in_folder):
            raise formats.unusable_type(suffix)
        if file.special:
            raise UnusableFileError("not a regular file")
        if file.path == STANDARD_INPUT:
            return read_stream(sys.stdin.buffer)
        check_receipt(file.real_path, data := read_bytes(file.path))
        return data
    except _FAILURES as error:
        return _Failure.of(error)


def _parse_batch(
    batch: Iterable[_Loaded], encoding: str | None, text_column: str | None
) -> list[tuple[File, _Parsed | _Failure]]:
    def outcome(file: File, data: bytes | _Failure) -> _Parsed | _Failure:
        try:
            return data if isinstance(data, _Failure) else _parse(file, data, encoding, text_column)
        except _FAILURES as error:
            return _Failure.of(error)

    return [(file, outcome(file, data)) for file, data in batch]


def _parse(file: File, data: bytes, encoding: str | None, text_column: str | None) -> _Parsed:
    if not data:
        raise UnusableFileError("no text")
    suffix = suffix_of(file.path) or formats.guess_suffix(data)
    content: _Parsed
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
        for _, text in content if isinstance(content, list) else [("", content)]:
            yield text[:]


def _shown(file: File) -> str:
    return "standard input" if file.path == STANDARD_INPUT else file.path


def _by_cause(skipped: dict[File, str]) -> str:
    """Files grouped by cause, so that a thousand pictures cannot hide one scanned PDF."""
    groups: dict[str, list[str]] = {}
    for file, cause in skipped.items():
        groups.setdefault(cause, []).append(_shown(file))
    listed = [f"{some(files, most=5)} ({cause})" for cause, files in groups.items()]
    return some(listed, separator="; ")


def _name_documents(
    contents: dict[File, _Content], pages: dict[File, PageStarts]
) -> list[Document]:
    """A record goes by its id; by `file:id` if another file has that id; or by `file:number`."""
    files_with_id = Counter(
        name
        for content in contents.values()
        if isinstance(content, list)
        for name in {name for name, _ in content}
    )
    documents = []
    for file, (key, content) in zip(distinct_names(list(contents)), contents.items(), strict=True):
        if not isinstance(content, list):
            documents.append(Document(file, content, pages.get(key, ())))
            continue
        is_memory = suffix_of(key.path) in MEMORY_SUFFIXES  # whose ids are its languages
        for number, (name, text) in enumerate(content, 1):
            enough = name and files_with_id[name] == 1 and not is_memory
            documents.append(Document(name if enough else f"{file}:{name or number}", text))
    return in_name_order(documents)
