"""A corpus whose terms are known, and excerpts of it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graphterm.arrays import Array, ranges
from graphterm.candidates.listed import find
from graphterm.candidates.table import Spans
from graphterm.combined.probability.text import Text
from graphterm.combined.training.parameters import PARAMETERS
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class LabelledCorpus:
    """A text in one language, the spans that could be terms, and what is known of them."""

    text: Text
    spans: Spans
    boundaries: Array  # for each token, whether a term starts, ends or continues just before it
    terms: Array  # fingerprints
    non_terms: Array  # those of the strings that were judged to be none
    is_complete: bool  # whether every string that is not among the terms is none

    @classmethod
    def of(
        cls,
        tokens: Tokens,
        spans: Spans,
        terms: list[str],
        non_terms: list[str],
        *,
        is_complete: bool,
    ) -> "LabelledCorpus":
        found = find(tokens, terms)
        rejected = np.setdiff1d(find(tokens, non_terms).fingerprints, found.fingerprints)
        boundaries = _boundaries(found.spans, len(tokens))
        return cls(Text(tokens), spans, boundaries, found.fingerprints, rejected, is_complete)

    @property
    def is_judged(self) -> bool:
        """Whether some strings were judged one by one, and the rest are unknown."""
        return len(self.non_terms) > 0 and not self.is_complete

    @property
    def is_reliable(self) -> bool:
        """Whether it tells what is no term, as well as what is one."""
        return self.is_complete or self.is_judged

    def weight(self, language: str) -> float:
        """How much it counts for the model of a language."""
        weight = min(len(self.terms) / PARAMETERS.enough_terms, 1) ** 0.5
        weight *= 1 if self.is_complete else PARAMETERS.partly_marked
        return weight * (1 if self.text.language == language else PARAMETERS.other_language)

    @cached_property
    def views(self) -> list[tuple["LabelledCorpus", float]]:
        """The whole and some excerpts, each with its share of the examples."""
        random, size = np.random.default_rng(0), len(self.text.tokens)
        lengths = np.geomspace(*PARAMETERS.excerpt_tokens, PARAMETERS.excerpts).astype(int)
        lengths = lengths[lengths < size]
        # A longer excerpt has more to teach.
        shares = PARAMETERS.excerpt_share * np.sqrt(lengths) / np.sqrt(lengths).sum()
        excerpts = [self._excerpt(random.integers(size - length), length) for length in lengths]
        return [(self, 1 - shares.sum()), *zip(excerpts, shares, strict=True)]

    def _excerpt(self, start: int, length: int) -> "LabelledCorpus":
        """The sentences around some tokens, seen as if they were all that the user had."""
        tokens = self.text.tokens
        start, end = tokens.sentence_starts[tokens.sentence[[start, start + length]] + [0, 1]]
        # The corpus's last token is the line break that every text must end with.
        rows = np.append(np.arange(start, end), len(tokens) - 1)
        part = tokens.take(rows)
        # Looking these up again would take longer than all the rest.
        used = np.unique(tokens.word[rows])
        part.vocabulary.general_frequency = tokens.vocabulary.general_frequency[used]
        part.vocabulary.tag = tokens.vocabulary.tag[used]
        first, last = self.spans.where((self.spans.first >= start) & (self.spans.last < end))
        spans = Spans(first - start, last - start)
        return replace(self, text=Text(part), spans=spans, boundaries=self.boundaries[rows])


def _boundaries(terms: Spans, size: int) -> Array:
    """Where one term lies in another, the longer counts."""
    first, last = terms.where(np.lexsort((-terms.last, terms.first)))
    longest = last > np.maximum.accumulate(np.insert(last[:-1], 0, -1))
    first, last = first[longest], last[longest]
    labels = np.zeros((size, 3), dtype=np.int8)
    labels[first, 0] = labels[last + 1, 1] = labels[ranges(first + 1, last - first), 2] = 1
    return labels
