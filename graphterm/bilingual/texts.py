"""A user's files, sorted into Chinese and English."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from graphterm.arrays import Array
from graphterm.bilingual.bitext import Bitext
from graphterm.candidates.table import Spans
from graphterm.corpus import Document, read_documents
from graphterm.corpus.files import StrPath
from graphterm.corpus.folders import File, distinct_names, find_files
from graphterm.corpus.inputs import NothingToReadError
from graphterm.corpus.problems import notice
from graphterm.corpus.translations import read_units
from graphterm.errors import GraphtermError
from graphterm.languages.characters import Letter, apply, encode, has_han, letter
from graphterm.languages.tokens import Tokens
from graphterm.settings import Settings

_PART = 200  # a memory is analysed as documents of this many units
_BREAK = "\n\n"
_CHINESE = 0.04  # Chinese characters for each letter, in a Chinese manual that is mostly code
_ALTERNATING = 0.3  # English words for each Chinese character; a whole translation has about 0.6


@dataclass
class Texts:
    """The documents of each language. Those made from a memory are aligned already."""

    zh: list[Document] = field(default_factory=list)
    en: list[Document] = field(default_factory=list)
    # For each part of a memory, by its name: languages × units, the offsets at which they end.
    unit_ends: dict[str, Array] = field(default_factory=dict)
    is_split: bool = False  # whether the English was taken out of the Chinese documents

    def add_units(self, name: str, units: Sequence[tuple[str, str]]) -> None:
        for start in range(0, len(units), _PART):
            sides = list(zip(*units[start : start + _PART], strict=True))
            part = f"{name}:{start + 1}-{start + len(sides[0])}"
            for documents, texts in zip((self.zh, self.en), sides, strict=True):
                documents.append(Document(part, _BREAK.join(texts)))
            lengths = np.array([list(map(len, texts)) for texts in sides])
            self.unit_ends[part] = np.cumsum(lengths + len(_BREAK), axis=1)

    def add_documents(self, documents: Iterable[Document]) -> None:
        for document in documents:
            (self.zh if is_chinese(document.text) else self.en).append(document)
        if self.en:
            return
        for place, document in enumerate(self.zh):
            if halves := _alternating(document.text):
                self.zh[place] = Document(document.name, halves[0])
                self.en.append(Document(document.name, halves[1]))
                self.is_split = True

    def free(self, tokens: Tokens) -> list[int]:
        """The numbers of the documents that are still to be aligned."""
        return [n for n, own in enumerate(tokens.documents) if own.name not in self.unit_ends]

    def units(self, zh: Tokens, en: Tokens) -> Bitext:
        """The memories' units, but not those that lost a language to the tokeniser."""
        numbers = [{own.name: n for n, own in enumerate(side.documents)} for side in (zh, en)]
        parts = []
        for name, ends in self.unit_ends.items():
            if name in numbers[0] and name in numbers[1]:
                zh_spans = _spans(zh, numbers[0][name], ends[0])
                en_spans = _spans(en, numbers[1][name], ends[1])
                whole = (zh_spans.first <= zh_spans.last) & (en_spans.first <= en_spans.last)
                parts.append(Bitext(zh_spans, en_spans).where(whole))
        return Bitext.joined(*parts)


def _spans(tokens: Tokens, document: int, ends: Array) -> Spans:
    first, end = tokens.document_starts[document : document + 2]
    bounds = first + np.searchsorted(tokens.start[first:end], np.append(0, ends))
    return Spans(bounds[:-1], bounds[1:] - 1)


def is_chinese(text: str) -> bool:
    """Whether a text is Chinese, though it hold much code, and not English with a few glosses."""
    counts = np.bincount(apply(letter, encode(text), np.uint8), minlength=len(Letter))
    return bool(counts[Letter.HAN] > _CHINESE * (counts[Letter.LOWER] + counts[Letter.UPPER]))


def _alternating(text: str) -> tuple[str, str] | None:
    """The Chinese and the English of a text in which each passage is followed by the other."""
    halves: tuple[list[str], list[str]] = [], []
    for line in text.splitlines(keepends=True):
        if line.isspace():
            for half in halves:
                half.append(line)
        else:
            halves[not has_han(line)].append(line)
    chinese, english = map("".join, halves)
    words = len(english.split())
    return (chinese, english) if words > _ALTERNATING * len(chinese) else None


def read_texts(paths: Sequence[StrPath], settings: Settings, exclude: Collection[Path]) -> Texts:
    """Read translation memories as units, and all other files as documents."""
    texts, files = Texts(), find_files(paths)
    excluded = {os.path.realpath(path) for path in exclude}
    others: list[StrPath] = []
    for file, name in zip(files, distinct_names(files), strict=True):
        units = None if file.real_path in excluded or file.special else _units(file, settings)
        if units is None:
            others.append(file.path)
        else:
            texts.add_units(name, units)
    has_memories = len(others) < len(files)
    try:
        documents = (
            read_documents(
                others if has_memories else paths,
                encoding=settings.encoding,
                text_column=settings.text_column,
                skip_broken=settings.skip_broken,
                exclude=exclude,
                workers=settings.workers,
            )
            if others or not has_memories
            else []
        )
    except NothingToReadError as error:
        if not texts.zh:
            raise
        notice(f"beside the translation memories, there is {error}")
    else:
        texts.add_documents(documents)
    return texts


def _units(file: File, settings: Settings) -> list[tuple[str, str]] | None:
    try:
        return read_units(file.path, settings.encoding)
    except GraphtermError as error:
        if not settings.skip_broken:
            raise
        notice(f"skipped {error}")
        return []
