"""The table of a corpus's tokens, from which every candidate set is derived."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphterm.arrays import Array, run_starts
from graphterm.corpus import Document
from graphterm.corpus.typesetting import part_without_typesetting
from graphterm.languages.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Tokens:
    """A row for every word and symbol, in reading order.

    Each document ends with a line break, so a word always has a token on either side of it
    (before the very first stands, by NumPy's wrapping, the very last).
    """

    documents: list[Document]
    vocabulary: Vocabulary
    word: Array  # the token's row in the vocabulary
    start: Array  # offsets in the document's text, as the user gave it
    end: Array
    spaced: Array  # whether a space stands before the token
    document_starts: Array  # each document's first token, then the number of tokens
    sentence_starts: Array  # the same for sentences
    section_starts: Array  # the same for sections: the documents, or the parts of a lone one
    language: str | None  # as the user gave it
    copies: tuple[int, ...] = ()  # the documents that repeat an earlier one

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def sentence(self) -> Array:
        return _numbered(self.sentence_starts)

    @cached_property
    def section(self) -> Array:
        return _numbered(self.section_starts)

    @cached_property
    def document(self) -> Array:
        return self.section if len(self.documents) > 1 else _numbered(self.document_starts)

    @cached_property
    def section_names(self) -> list[str]:
        names = [document.name for document in self.documents]
        if len(self.section_starts) == len(self.document_starts):
            return names
        return [f"{names[0]}#{number}" for number in range(1, len(self.section_starts))]

    @cached_property
    def is_chinese(self) -> Array:
        """Whether each sentence is Chinese. Judging by sentence serves bilingual documents."""
        if self.language:
            return np.full(len(self.sentence_starts) - 1, self.language == "zh")
        return np.logical_or.reduceat(self.vocabulary.is_han[self.word], self.sentence_starts[:-1])

    def among(self, words: Array) -> Array:
        """A mask of the tokens that are one of the masked function words, and are used as one.

        The A of "vitamin A" and the IT of "IT services" are not.
        """
        vocabulary = self.vocabulary
        found = words[self.word]
        at = np.flatnonzero((words & vocabulary.is_upper)[self.word])
        before, own, after = self.word[at - 1], self.word[at], self.word[at + 1]
        shouted = vocabulary.is_upper & (vocabulary.length > 1)
        opens_clause = ~vocabulary.is_word[before] & vocabulary.is_spelt[after]
        found[at] = shouted[after] | (opens_clause & (vocabulary.length[own] == 1))
        return found

    def take(self, rows: Array) -> "Tokens":
        """Some whole sentences as a corpus of their own, with only the words that they use."""
        word, is_used = self.word[rows], np.zeros(len(self.vocabulary), dtype=bool)
        is_used[word] = True
        openings = np.flatnonzero(run_starts(self.sentence[rows]))
        document = np.searchsorted(self.document_starts, rows[openings], side="right") - 1
        opens_document = run_starts(document)
        document_starts = np.append(openings[opens_document], len(rows))
        return Tokens(
            documents=[self.documents[number] for number in document[opens_document]],
            vocabulary=self.vocabulary.subset(is_used),
            word=(np.cumsum(is_used, dtype=np.int32) - 1)[word],
            start=self.start[rows],
            end=self.end[rows],
            spaced=self.spaced[rows],
            document_starts=document_starts,
            sentence_starts=np.append(openings, len(rows)).astype(np.int32),
            section_starts=document_starts,
            language=self.language,
        )

    def spell(self, first: Array, last: Array) -> Array:
        """The cleaned text from each first token to each last one."""
        spellings = self.vocabulary.spellings
        strings = spellings[self.word[first]]
        for step in range(1, int((last - first).max(initial=0)) + 1):
            rows = np.flatnonzero(last - first >= step)
            at = first[rows] + step
            strings[rows[self.spaced[at]]] += " "
            strings[rows] += spellings[self.word[at]]
        return strings

    def quote(self, first: Array, last: Array, *, blanked: bool = False) -> list[str]:
        """The user's own text from each first token to each last one, or with its tags blanked."""
        places = (self.document[first], self.start[first], self.end[last])
        return [
            part_without_typesetting(self.documents[document].content, start, end)
            if blanked
            else self.documents[document].content[start:end]
            for document, start, end in zip(*(column.tolist() for column in places), strict=True)
        ]


def _numbered(starts: Array) -> Array:
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
