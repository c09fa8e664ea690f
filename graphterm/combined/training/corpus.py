"""A corpus whose terms are known."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphterm.arrays import Array, ranges
from graphterm.candidates.listed import Matches, find
from graphterm.candidates.table import Spans
from graphterm.combined.probability.bigrams import Bigrams
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class LabelledCorpus:
    """A text in one language, the spans that could be terms, and the strings that are."""

    tokens: Tokens
    spans: Spans
    gold: list[str]
    is_complete: bool  # whether a string that is not listed is known to be no term

    @property
    def language(self) -> str:
        return "zh" if self.tokens.is_chinese[self.tokens.sentence].mean() >= 0.5 else "en"

    @cached_property
    def bigrams(self) -> Bigrams:
        return Bigrams.of(self.tokens)

    @cached_property
    def terms(self) -> Matches:
        return find(self.tokens, self.gold)

    @cached_property
    def boundaries(self) -> Array:
        """For each token, whether a term starts, ends or continues just before it."""
        spans = self.terms.spans
        first, last = spans.where(np.lexsort((-spans.last, spans.first)))
        longest = last > np.maximum.accumulate(np.append(-1, last[:-1]))
        first, last = first[longest], last[longest]
        labels = np.zeros((len(self.tokens), 3), dtype=np.int8)
        labels[first, 0] = labels[last + 1, 1] = labels[ranges(first + 1, last - first), 2] = 1
        return labels
