"""Carrying facts about words and occurrences over to the candidates."""

from collections.abc import Callable, Iterator

import numpy as np

from graphterm.arrays import Array, first_rows, group_max, ranges
from graphterm.candidates.table import Candidates, Spans
from graphterm.languages.vocabulary import Vocabulary

Features = Iterator[tuple[str, Array]]


class WordView:
    """The words in and around a set of candidates, as rows of the vocabulary."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.vocabulary = candidates, candidates.tokens.vocabulary
        word = candidates.tokens.word
        # For each occurrence
        self.first, self.last = word[candidates.first], word[candidates.last]
        self.before, self.after = word[candidates.first - 1], word[candidates.last + 1]
        # For each candidate
        first, last = _usual_spelling(candidates, self.first)
        self.size = last - first + 1
        self.opening, self.head = word[first], word[last]
        self._words, self._starts = word[ranges(first, self.size)], self.size.cumsum() - self.size

    def any_word(self, values: Array) -> Array:
        """The greatest value among each candidate's words."""
        return np.maximum.reduceat(values[self._words], self._starts)

    def every_word(self, mask: Array) -> Array:
        return ~self.any_word(~mask)

    def count(self, occurrences: Array) -> Array:
        """How many of each candidate's occurrences are in a mask, or among some rows."""
        return np.bincount(self.candidates.candidate[occurrences], minlength=len(self.candidates))

    def often(self, occurrences: Array) -> Array:
        """The root of their share, since a text seldom repeats a cue at every mention."""
        return np.sqrt(self.count(occurrences) / self.candidates.frequency)


def _usual_spelling(candidates: Candidates, first_words: Array) -> Spans:
    """For each candidate, a full occurrence that opens with the commonest of its first words.

    The earliest would often be a heading, with capitals that the text does not keep.
    """
    word, candidate = candidates.tokens.word, candidates.candidate
    uses = np.bincount(word).astype(np.int32)[first_words]
    if candidates.short_forms:
        uses[candidates.short_forms.is_row] = 0
    rows = np.flatnonzero(uses == group_max(candidate, uses, len(candidates))[candidate])
    return candidates.spans.where(rows[first_rows(candidate[rows], len(candidates))])


def passing(vocabulary: Vocabulary, words: Array, test: Callable[[str], object]) -> Array:
    """A mask of the masked words whose plain forms pass a test."""
    mask, forms = words.copy(), vocabulary.forms
    mask[words] = [bool(test(forms[word])) for word in np.flatnonzero(words).tolist()]
    return mask


def word_list(text: str) -> tuple[str, ...]:
    return tuple(text.split())
