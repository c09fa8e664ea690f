"""Recognise what an earlier run wrote, whatever it is called. The page names its generator."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from graphterm.corpus.problems import OwnOutputError, UnusableFileError

Key = TypeVar("Key")

_HEADERS = (
    {"term", "score", "frequency", "documents"},  # a ranking
    {"zh", "en", "confidence"},  # pairs
    {"predecessor", "successor", "word"},  # learned delimiters
)
_JUDGES_HEADER = {"term", "judge 1", "judge 2"}
# Standard output sent to a .txt file: a table, JSON or TBX.
_REDIRECTED = re.compile(
    r"""term[,\t ]+score[,\t ] | word[,\t]predecessor[,\t] | \[\n\{"term":
    | <\?xml[^>]{1,60}>\s*<(?:martif|gexf|graphml)\b""",
    re.VERBOSE,
)
_EXPERIMENT = (
    *("tables.md", "results.csv", "precision.csv", "top-terms.csv"),
    *("precision.png", "precision.pdf", "record.json"),
)
_FIRST_CELL = 200  # bytes
_FEWEST_LINES = 3
_MOST_RANKINGS = 20  # with more such files than this, lists are what the corpus is made of
_SAMPLE = 40
_FOUND = 0.8  # not all: the documents may have changed since, and a term may span two lines
_TERM_LINES = re.compile(r"(?:[^\n\t，。；！？]{1,150}+(?<![.!?:：])(?:\n|\Z))++")


def check_name(path: str) -> None:
    """An experiment's files are known by lying together."""
    if path.endswith(_EXPERIMENT) and (file := Path(path)).name in _EXPERIMENT:
        beside = [file.with_name(name).exists() for name in _EXPERIMENT]
        if sum(beside) >= len(beside) - 2:
            raise OwnOutputError


def check_receipt(path: str, data: bytes) -> None:
    """A glossary in another tool's layout, a workbook or tabbed text, can carry no other mark."""
    if data.startswith(b"PK") or b"\t" in data[:_FIRST_CELL]:
        file = Path(path)
        if has_receipt(file) and matches_receipt(file):
            raise OwnOutputError


def check_columns(columns: Collection[str]) -> None:
    if _JUDGES_HEADER.issubset(columns):  # no mere output, once it has been filled in
        raise UnusableFileError("a judges' workbook")
    if any(header.issubset(columns) for header in _HEADERS):
        raise OwnOutputError


def check_text(text: str) -> None:
    if _REDIRECTED.match(text):
        raise OwnOutputError


def write_receipt(output: Path) -> None:
    """Keep a list's hash beside it: its text cannot tell whether a user wrote or edited it."""
    with suppress(OSError):  # the list itself is whole, and a later run errs towards keeping it
        _receipt_of(output).write_bytes(_digest(output))


def has_receipt(output: Path) -> bool:
    return os.path.isfile(_receipt_of(output))  # noqa: PTH113 (false on any error)


def matches_receipt(output: Path) -> bool:
    return _receipt_of(output).read_bytes() == _digest(output)


def _receipt_of(output: Path) -> Path:
    return output.with_name(f".{output.name}.graphterm")


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def find_rankings(lists: Mapping[Key, str], corpus: Iterable[str]) -> list[Key]:
    """Of the texts that look like terms, those whose lines occur inside the corpus's other texts.

    A ranking saved with a term a line has no room for a mark. This guess is good enough to
    leave a file out with a warning, but never to replace it.
    """
    if not 0 < len(lists) <= _MOST_RANKINGS:
        return []
    samples = {key: _sample(text.splitlines()) for key, text in lists.items()}
    unseen = {line for sample in samples.values() for line in sample}
    listed = set(lists.values())
    for text in corpus:
        if text not in listed:
            unseen = {line for line in unseen if line not in text}
    return [
        key
        for key, sample in samples.items()
        if sum(line not in unseen for line in sample) >= _FOUND * len(sample)
    ]


def looks_like_terms(text: str) -> bool:
    if not _TERM_LINES.fullmatch(text):
        return False
    lines = text.splitlines()
    return len(set(lines)) == len(lines) >= _FEWEST_LINES


def _sample(lines: list[str]) -> list[str]:
    return lines[:: max(len(lines) // _SAMPLE, 1)]
