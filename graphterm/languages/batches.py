"""Tokenising one batch of texts: a pure function, with word numbers of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages.characters import Letter, decode
from graphterm.languages.detect import unsupported_languages
from graphterm.languages.normalise import normalise
from graphterm.languages.words import WordCutter

BATCH_CHARACTERS = 400_000


@dataclass(frozen=True)
class Batch:
    """The tokens of some texts, as columns. Spaces are not tokens."""

    spellings: Array  # the batch's distinct words
    word: Array
    start: Array  # offsets in the token's own text, as the user gave it
    end: Array
    spaced: Array  # whether a space stands before the token
    sizes: Array  # the number of tokens of each text
    unsupported: dict[int, str] = field(default_factory=dict)  # texts left out, with their language


def in_batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """Group the texts in order. The groups never depend on the number of workers."""
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size >= BATCH_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


def tokenise_batch(texts: Sequence[str], cutter: WordCutter, *, detect: bool) -> Batch:
    """Tokenise the texts. With `detect`, one in another language is treated as empty."""
    text = normalise(texts)
    if detect and (unsupported := unsupported_languages(text)):
        kept = ["" if number in unsupported else one for number, one in enumerate(texts)]
        return replace(tokenise_batch(kept, cutter, detect=False), unsupported=unsupported)

    cuts = np.flatnonzero(cutter.starts(text))
    pieces = decode(np.insert(text.codes, cuts[1:], 0)).split("\0")
    is_token = text.letters[cuts] != Letter.SPACE
    word, spellings = intern(np.array(pieces, dtype=object)[is_token])
    first = cuts[is_token]
    last = np.append(cuts[1:], len(text.codes))[is_token] - 1
    start, end = text.origin[first], text.origin[last] + 1
    sizes = np.diff(np.searchsorted(start, text.text_starts))
    offset = np.repeat(text.text_starts[:-1], sizes).astype(np.int32)
    spaced = text.letters[first - 1] == Letter.SPACE
    return Batch(spellings, word, start - offset, end - offset, spaced, sizes)
