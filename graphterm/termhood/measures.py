"""Termhood by a formula over counts: C-value, weirdness, and the context that a lexicon knows."""

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.nesting import nested_pairs
from graphterm.candidates.table import Candidates, Spans, total_within

CONTEXT_WORDS = 5  # on each side


def c_value(candidates: Candidates) -> Array:
    """log2(1 + words) × (frequency - the mean frequency of the candidates that contain it).

    The measure of Frantzi, Ananiadou and Mima (2000); the added 1 lets single words score.
    """
    tokens, frequency = candidates.tokens, candidates.frequency
    outer, inner = nested_pairs(candidates)
    containers = np.bincount(inner, minlength=len(candidates))
    nested = np.bincount(inner, frequency[outer], len(candidates)) / np.maximum(containers, 1)
    words = total_within(tokens.vocabulary.is_word[tokens.word], candidates.earliest)
    return np.log2(1 + words) * (frequency - nested)


def weirdness(candidates: Candidates) -> Array:
    """A candidate's share of the corpus's words, over its share of general language.

    General lists hold only words, so a phrase's share g comes from 1/g = Σ 1/g(word).
    """
    tokens, spans = candidates.tokens, candidates.earliest
    vocabulary = tokens.vocabulary
    # Whole numbers, because a running sum of fractions would lose the small ones among the large.
    rarity = np.where(vocabulary.is_word, np.rint(1 / vocabulary.general_frequency), 0)
    words = np.count_nonzero(vocabulary.is_word[tokens.word])
    share = candidates.frequency / max(words, 1)
    return share * total_within(rarity.astype(np.int64)[tokens.word], spans)


def known_context(candidates: Candidates, lexicon: Spans, delimiters: Delimiters) -> Array:
    """The share of a candidate's context words that lie in one of the lexicon's terms.

    The context is the nearest words on each side in the sentence, delimiters aside. One more
    context of unknown words is added to each candidate's, so that one lucky sentence cannot win.
    """
    tokens = candidates.tokens
    opened = np.bincount(lexicon.first, minlength=len(tokens))
    closed = np.bincount(lexicon.last + 1, minlength=len(tokens))[: len(tokens)]
    content = tokens.vocabulary.is_word[tokens.word] & ~np.logical_or(*delimiters.mark(tokens))
    # From here on, a place is a number of content words from the start of the corpus.
    place = np.append(0, np.cumsum(content))
    known_before = np.append(0, np.cumsum((np.cumsum(opened - closed) > 0)[content]))
    opening = place[tokens.sentence_starts[tokens.sentence[candidates.first]]]
    closing = place[tokens.sentence_starts[tokens.sentence[candidates.last] + 1]]
    start, end = place[candidates.first], place[candidates.last + 1]
    left = np.maximum(opening, start - CONTEXT_WORDS)
    right = np.minimum(closing, end + CONTEXT_WORDS)
    known = known_before[start] - known_before[left] + known_before[right] - known_before[end]
    seen = np.bincount(candidates.candidate, start - left + right - end, len(candidates))
    return np.bincount(candidates.candidate, known, len(candidates)) / (seen + 2 * CONTEXT_WORDS)
