"""Candidates as runs of a few words."""

import numpy as np

from graphterm.arrays import Array, blocks, ranges
from graphterm.candidates.table import Spans, total_within
from graphterm.languages import chinese
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens


def joiners(tokens: Tokens) -> Array:
    """A mask of the symbols that tie two words into one, as in α-葡萄糖苷酶."""
    vocabulary = tokens.vocabulary
    found = (vocabulary.punctuation == Tag.JOINER)[tokens.word]
    at = np.flatnonzero(found)
    between_words = (
        vocabulary.is_word[tokens.word[at - 1]] & vocabulary.is_word[tokens.word[at + 1]]
    )
    found[at] = between_words & ~tokens.spaced[at] & ~tokens.spaced[at + 1]
    return found


def spans_within(*, opens: Array, inside: Array, closes: Array, max_tokens: int | Array) -> Spans:
    """Every span of `inside` tokens from one that `opens` to one that `closes`, in order.

    `max_tokens` is one number, or one for each first token.
    """
    starts = np.flatnonzero(opens & inside).astype(np.int32)
    room = np.minimum(
        _next(~inside)[starts] - starts, np.broadcast_to(max_tokens, len(opens))[starts]
    )

    def opened(block: slice) -> Spans:
        spans = Spans(np.repeat(starts[block], room[block]), ranges(starts[block], room[block]))
        return spans.where(closes[spans.last])

    return Spans(*map(np.concatenate, zip(*map(opened, blocks(len(starts))), strict=True)))


def _next(mask: Array) -> Array:
    """For each place, the first one from there on that is in the mask."""
    places = np.where(mask, np.arange(len(mask), dtype=np.int32), np.int32(len(mask)))
    return np.minimum.accumulate(places[::-1])[::-1]


def substantial(
    tokens: Tokens, spans: Spans, *, min_characters: int, exempt: Array | None = None
) -> Array:
    """A mask of the spans that are long enough and more than a number.

    `exempt` is a mask of the words that are long enough, however short.
    """
    vocabulary = tokens.vocabulary
    numeral = vocabulary.among(filter(chinese.NUMERAL.fullmatch, vocabulary.forms))
    meaningful = vocabulary.is_word & ~vocabulary.is_number & ~numeral
    is_enough = vocabulary.length >= min_characters
    if exempt is not None:
        is_enough |= exempt
    # The first word settles nearly every span, so only the others are added up.
    enough = (meaningful & is_enough)[tokens.word][spans.first]
    rows = np.flatnonzero(~enough)
    others = spans.where(rows)
    enough[rows] = (total_within(meaningful[tokens.word], others) > 0) & (
        total_within(vocabulary.length[tokens.word], others) >= min_characters
    )
    return enough


def ngrams(tokens: Tokens, *, max_words: int, min_characters: int) -> Spans:
    """All runs of up to `max_words` tokens that no punctuation breaks."""
    words = tokens.vocabulary.is_word[tokens.word]
    spans = spans_within(
        opens=words, inside=words | joiners(tokens), closes=words, max_tokens=max_words
    )
    return spans.where(substantial(tokens, spans, min_characters=min_characters))
