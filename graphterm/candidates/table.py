"""The central table: one row of integers for every occurrence of every candidate."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphterm.arrays import Array, count_pairs, first_rows, intern
from graphterm.candidates.fingerprints import Polynomials
from graphterm.languages.tokens import Tokens


class Spans(NamedTuple):
    """Stretches of text, each by its first and last token."""

    first: Array
    last: Array

    def where(self, rows: Array) -> "Spans":
        return Spans(self.first[rows], self.last[rows])

    def fingerprints(self, tokens: Tokens) -> Array:
        return Polynomials.of(tokens.vocabulary.keys).join(tokens.word, self.first, self.last)


def total_within(values: Array, spans: Spans) -> Array:
    """The sum of the tokens' values in each span."""
    # Integer sums may wrap round, and their differences are right all the same.
    sums = np.zeros(len(values) + 1, dtype=float if values.dtype.kind == "f" else np.int32)
    np.cumsum(values, out=sums[1:], dtype=sums.dtype)
    return sums[1:][spans.last] - sums[spans.first]


def union(*spans: Spans) -> Spans:
    """The spans of all the sets, once each, in reading order."""
    first, last, _ = count_pairs(*map(np.concatenate, zip(*spans, strict=True)))
    return Spans(first, last)


class ShortForms(NamedTuple):
    """The abbreviations that have been merged into their long forms."""

    fingerprint: Array
    long_form: Array  # the long form's fingerprint
    is_row: Array  # a mask of the occurrences that are abbreviations


class Implied(NamedTuple):
    """The terms that coordinations imply, as "input and output layers" does "input layer"."""

    spelling: "pd.Series[str]"  # by fingerprint
    is_row: Array  # a mask of the occurrences that span a coordination, not the term's own words


@dataclass(frozen=True, eq=False)
class Candidates:
    """A set of candidates and their occurrences.

    The occurrences are in reading order. Candidates are numbered from zero by their first
    occurrence, with the implied ones last, and variants share a number. A row's sentence and
    document are its first token's.
    """

    tokens: Tokens
    first: Array
    last: Array
    candidate: Array
    fingerprint: Array  # one for each candidate: the same string has the same one in every set
    short_forms: ShortForms | None = None
    implied: Implied | None = None

    @classmethod
    def of(cls, tokens: Tokens, spans: Spans) -> "Candidates":
        """The candidates that stand at distinct spans, given in reading order."""
        return cls(tokens, *spans, *intern(spans.fingerprints(tokens)))

    def __len__(self) -> int:
        return len(self.fingerprint)

    @property
    def spans(self) -> Spans:
        return Spans(self.first, self.last)

    @cached_property
    def frequency(self) -> Array:
        return np.bincount(self.candidate, minlength=len(self))

    @cached_property
    def earliest(self) -> Spans:
        """Each candidate's first occurrence: in full, if it has such a one."""
        return self.spans.where(self.earliest_rows)

    @cached_property
    def earliest_rows(self) -> Array:
        numbers = np.where(self.is_in_full, self.candidate, self.candidate + len(self))
        in_full, other = first_rows(numbers, 2 * len(self)).reshape(2, len(self))
        return np.where(in_full < len(numbers), in_full, other)

    @cached_property
    def is_in_full(self) -> Array:
        """A mask of the occurrences that are neither abbreviated nor implied."""
        in_full = np.ones(len(self.first), dtype=bool)
        for forms in (self.short_forms, self.implied):
            if forms:
                in_full &= ~forms.is_row
        return in_full

    @cached_property
    def section_frequency(self) -> Array:
        """In how many sections each candidate occurs."""
        candidate, _, _ = count_pairs(self.candidate, self.tokens.section[self.first])
        return np.bincount(candidate, minlength=len(self))

    @property
    def document_frequency(self) -> Array:
        """In how many of the user's documents each candidate occurs."""
        lone = len(self.tokens.documents) == 1
        return np.ones(len(self), dtype=np.int64) if lone else self.section_frequency

    @cached_property
    def is_chinese(self) -> Array:
        """Whether each candidate occurs mostly in Chinese sentences."""
        return self.mean(self.tokens.is_chinese[self.tokens.sentence[self.first]]) >= 0.5

    @cached_property
    def neighbours(self) -> tuple[csr_array, csr_array]:
        """Candidates × lemmas: how often each word stands just before each, and just after."""
        vocabulary, word = self.tokens.vocabulary, self.tokens.word

        def beside(places: Array) -> csr_array:
            own, lemma, count = count_pairs(self.candidate, vocabulary.lemma[word[places]])
            return csr_array((count, (own, lemma)), shape=(len(self), len(vocabulary)))

        return beside(self.first - 1), beside(self.last + 1)

    def mean(self, values: Array) -> Array:
        """Each candidate's mean of a value that every occurrence has."""
        return np.bincount(self.candidate, values, len(self)) / self.frequency

    def locate(self, fingerprints: Array) -> Array:
        """The number of the candidate with each fingerprint, or -1."""
        return self._index.get_indexer(pd.Index(fingerprints))

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.fingerprint)

    def among(self, fingerprints: Array) -> Array:
        """A mask of the candidates that have one of the fingerprints, in full or for short."""
        if short := self.short_forms:
            meant = short.long_form[np.isin(short.fingerprint, fingerprints)]
            fingerprints = np.append(fingerprints, meant)
        return np.isin(self.fingerprint, fingerprints)

    def subset(self, keep: Array) -> "Candidates":
        """The candidates of a mask, in the same order but numbered anew."""
        rows = np.flatnonzero(keep[self.candidate])
        number = np.cumsum(keep, dtype=np.int32) - 1
        return Candidates(
            self.tokens,
            *self.spans.where(rows),
            number[self.candidate[rows]],
            self.fingerprint[keep],
            self.short_forms and self.short_forms._replace(is_row=self.short_forms.is_row[rows]),
            self.implied and self.implied._replace(is_row=self.implied.is_row[rows]),
        )

    def merged(self, short: Array, long: Array) -> "Candidates":
        """Without the candidates `short`, whose occurrences become those of `long`."""
        if not len(short):
            return self
        keep = np.ones(len(self), dtype=bool)
        keep[short] = False
        number = np.cumsum(keep, dtype=np.int32) - 1
        number[short] = number[long]
        forms = ShortForms(self.fingerprint[short], self.fingerprint[long], ~keep[self.candidate])
        candidate = number[self.candidate]
        return Candidates(
            self.tokens, *self.spans, candidate, self.fingerprint[keep], forms, self.implied
        )
