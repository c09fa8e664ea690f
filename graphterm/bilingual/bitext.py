"""The two languages of a translated corpus, and the units that translate each other."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from graphterm.arrays import Array, first_rows, intern, ranges
from graphterm.candidates.table import Candidates, Spans
from graphterm.candidates.wide import Places
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Side:
    """The text in one language, and what the default method makes of its candidates."""

    candidates: Candidates
    probability: Array  # that each candidate is a whole term
    score: Array  # by which they are ranked
    is_listed: Array  # a mask of those that `extract` would list
    is_barred: Array  # and of those that the user has rejected, or knows already

    @property
    def tokens(self) -> Tokens:
        return self.candidates.tokens

    @cached_property
    def is_content(self) -> Array:
        """A mask of the tokens that are neither function words nor punctuation."""
        return Places.of(self.tokens).ends

    def numbers(self, spans: Spans) -> Array:
        """The candidate that each span spells, in full or for short, or -1."""
        fingerprints = spans.fingerprints(self.tokens)
        if short := self.candidates.short_forms:
            row = pd.Index(short.fingerprint).get_indexer(pd.Index(fingerprints))
            fingerprints[row >= 0] = short.long_form[row[row >= 0]]
        return self.candidates.locate(fingerprints)


@dataclass(frozen=True, eq=False)
class Bitext:
    """Units of translation: each Chinese span translates the English span of the same row."""

    zh: Spans
    en: Spans

    def __len__(self) -> int:
        return len(self.zh.first)

    @classmethod
    def joined(cls, *parts: "Bitext") -> "Bitext":
        """The units of all the parts, in the order of the Chinese text."""
        columns = [np.array([*part.zh, *part.en], dtype=np.int32) for part in parts]
        table = np.hstack([np.zeros((4, 0), dtype=np.int32), *columns])
        table = table[:, np.argsort(table[0])]
        return cls(Spans(*table[:2]), Spans(*table[2:]))

    def where(self, rows: Array) -> "Bitext":
        return Bitext(self.zh.where(rows), self.en.where(rows))

    def distinct(self, zh: Tokens, en: Tokens) -> "Bitext":
        """Without repeats: a unit that was copied is no second witness."""
        both = self.zh.fingerprints(zh) * np.uint64(3) + self.en.fingerprints(en)
        numbers, seen = intern(both)
        return self.where(first_rows(numbers, len(seen)))


def unit_of_tokens(units: Spans, tokens: Tokens) -> Array:
    """The row of `units` that holds each token, or -1."""
    unit = np.full(len(tokens), -1, dtype=np.int32)
    sizes = units.last - units.first + 1
    unit[ranges(units.first, sizes)] = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
    return unit


def packed(spans: Spans) -> Array:
    """Each span as one number, which sorts in reading order."""
    return spans.first.astype(np.int64) << 32 | spans.last
