"""64-bit numbers that stand for spans of tokens, so that millions of strings need not be built.

A fingerprint is a polynomial over the characters of the words' variant keys. It does not depend on
where the segmenter cut, so 数据/库 and 数据库 are one candidate. Among ten million candidates the
chance that any two share a fingerprint is about three in a million.
"""

from dataclasses import dataclass

import numpy as np

from graphterm.arrays import Array, blocks, ranges
from graphterm.languages.characters import encode
from graphterm.languages.vocabulary import Vocabulary

_BASE = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = np.uint64(pow(int(_BASE), -1, 2**64))


def scramble(numbers: Array) -> Array:
    """Spread small numbers over 64 bits, so that sums of them do not collide."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * _BASE
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * _BASE
    return mixed


def fingerprints_of(forms: list[str], vocabulary: Vocabulary) -> Array:
    """The fingerprint that each plain form has in a corpus, whether or not it occurs there."""
    return Polynomials.of([*map(vocabulary.key, forms)]).value


@dataclass(frozen=True)
class Polynomials:
    """The fingerprint of each of some strings, and what appending it multiplies another by."""

    value: Array
    shift: Array
    unshift: Array

    @classmethod
    def of(cls, strings: list[str]) -> "Polynomials":
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        ends = np.cumsum(lengths)
        powers, inverses = (
            np.append(np.uint64(1), np.full(lengths.max(initial=0), base).cumprod())
            for base in (_BASE, _INVERSE)
        )
        exponents = -ranges(1 - lengths, lengths)
        terms = scramble(encode("".join(strings))) * powers[exponents]
        sums = np.append(np.uint64(0), terms.cumsum())
        return cls(sums[ends] - sums[ends - lengths], powers[lengths], inverses[lengths])

    def join(self, word: Array, first: Array, last: Array) -> Array:
        """The fingerprint of the strings `word[first]` to `word[last]`, for each span."""
        joined = np.empty(len(first), dtype=np.uint64)
        for block in blocks(len(first)):
            joined[block] = self._join(*_excerpt(word, first[block], last[block] + 1))
        return joined

    def _join(self, word: Array, start: Array, end: Array) -> Array:
        # The base is odd, so it has an inverse modulo 2⁶⁴, and a span is a difference of two sums.
        sums = np.append(np.uint64(0), (self.unshift[word].cumprod() * self.value[word]).cumsum())
        shifts = np.append(np.uint64(1), self.shift[word].cumprod())
        return (sums[end] - sums[start]) * shifts[end]


def _excerpt(word: Array, start: Array, end: Array) -> tuple[Array, Array, Array]:
    """As few of the words as hold some spans, and where each span starts and ends among those."""
    lengths = end - start
    low, high = start.min(initial=len(word)), end.max(initial=0)
    if lengths.sum() > high - low > 0:  # they overlap
        return word[low:high], start - low, end - low
    ends = np.cumsum(lengths)
    return word[ranges(start, lengths)], ends - lengths, ends
