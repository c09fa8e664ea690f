"""Candidates as the runs of words between delimiters (TCE_DI, Yang, Lu and Zhao 2008)."""

from dataclasses import dataclass

import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.ngrams import joiners, spans_within, substantial
from graphterm.candidates.table import Spans
from graphterm.languages import chinese, english
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import list_forms


@dataclass(frozen=True)
class Delimiters:
    """The words that stand just before terms, and those that stand just after them."""

    predecessors: frozenset[str]
    successors: frozenset[str]

    @classmethod
    def general(cls) -> "Delimiters":
        """A general-purpose stop list for both languages and both sides."""
        words = chinese.stop_words().union(english.FUNCTION_WORDS)
        return cls(words, words)

    def mark(self, tokens: Tokens) -> tuple[Array, Array]:
        """Masks of the tokens that are predecessors and successors. Punctuation is both."""
        vocabulary = tokens.vocabulary
        punctuation = ~vocabulary.is_word[tokens.word] & ~joiners(tokens)

        def marked(words: frozenset[str]) -> Array:
            listed = vocabulary.among(list_forms(words)) & vocabulary.is_word
            return punctuation | tokens.among(listed)

        return marked(self.predecessors), marked(self.successors)


def chunks(
    tokens: Tokens, delimiters: Delimiters, *, max_words: int, min_characters: int, nested: bool
) -> Spans:
    """The delimiter-free runs of words between a predecessor and a successor.

    With `nested`, such a candidate also occurs wherever it lies inside a longer run.
    """
    predecessor, successor = delimiters.mark(tokens)
    words = tokens.vocabulary.is_word[tokens.word]
    inside = ~(predecessor | successor)
    spans = spans_within(opens=words, inside=inside, closes=words, max_tokens=max_words)
    spans = spans.where(substantial(tokens, spans, min_characters=min_characters))
    delimited = predecessor[spans.first - 1] & successor[spans.last + 1]
    if not nested:
        return spans.where(delimited)
    fingerprints = spans.fingerprints(tokens)
    return spans.where(pd.Index(fingerprints).isin(fingerprints[delimited]))
