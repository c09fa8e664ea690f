"""Tokenising one batch of texts: a pure function, with word numbers of its own."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphterm.arrays import Array, first_rows, intern, ranges
from graphterm.corpus.spool import SpooledText
from graphterm.languages.characters import Letter, decode
from graphterm.languages.normalise import normalise
from graphterm.languages.words import WordCutter

_PACKED = 3  # code points, of 21 bits each, in one integer


@dataclass(frozen=True)
class Batch:
    """The tokens of some texts, as columns. Spaces are not tokens."""

    spellings: Array  # the batch's distinct words
    word: Array
    start: Array  # offsets in the token's own text, as the user gave it
    end: Array
    spaced: Array  # whether a space stands before the token
    sizes: Array  # the number of tokens of each text


def tokenise_batch(texts: Sequence[str | SpooledText], cutter: WordCutter) -> Batch:
    text = normalise([one[:] for one in texts])
    cuts = np.flatnonzero(cutter.starts(text))
    is_token = text.letters[cuts] != Letter.SPACE
    first = cuts[is_token]
    last = np.append(cuts[1:], len(text.codes))[is_token] - 1
    word, spellings = _words(text.codes, first, last - first + 1)
    start, end = text.origin[first], text.origin[last] + 1
    sizes = np.diff(np.searchsorted(start, text.text_starts))
    offset = np.repeat(text.text_starts[:-1], sizes).astype(np.int32)
    spaced = text.letters[first - 1] == Letter.SPACE
    return Batch(spellings, word, start - offset, end - offset, spaced, sizes)


def _words(codes: Array, first: Array, lengths: Array) -> tuple[Array, Array]:
    """Number the distinct words, making a string for a short word only once.

    Nearly all Chinese words are short enough for their characters to be their key.
    """
    keys = codes[first].astype(np.int64)
    for place in range(1, _PACKED):
        following = codes.take(first + place, mode="clip") * (lengths > place)
        keys |= following.astype(np.int64) << (21 * place)
    long = np.flatnonzero(lengths > _PACKED)
    keys[long] = -1 - intern(_strings(codes, first[long], lengths[long]))[0]
    word, distinct = intern(keys)
    rows = first_rows(word, len(distinct))
    return word, _strings(codes, first[rows], lengths[rows])


def _strings(codes: Array, first: Array, lengths: Array) -> Array:
    # Cleaned text never holds a null character, so one can mark where each string ends.
    marked = codes.take(ranges(first, lengths + 1), mode="clip")
    marked[np.cumsum(lengths + 1) - 1] = 0
    # macOS and PDFs write accents as characters of their own.
    strings = unicodedata.normalize("NFC", decode(marked))
    return np.array(strings.split("\0")[:-1], dtype=object)
