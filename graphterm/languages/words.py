"""Where words start in cleaned text: by the segmenter in Chinese, by spelling elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from ahocorasick_rs import AhoCorasick

from graphterm.arrays import Array, run_starts
from graphterm.languages.characters import Letter, apply, decode, encode, simplified
from graphterm.languages.normalise import CleanText
from graphterm.languages.notation import notation
from graphterm.languages.segmenters import Segmenter

_CONNECTORS = encode("-/&'_@+")  # between letters or digits: TCP/IP, K-means, R&D


@dataclass(frozen=True)
class WordCutter:
    """A segmenter, and the user's strings that overrule it."""

    segmenter: Segmenter
    whole: tuple[str, ...] = ()  # kept as one word, whatever scripts or spaces they hold
    edges: tuple[str, ...] = ()  # given a word boundary at both ends

    def starts(self, text: CleanText) -> Array:
        """A mask of the characters at which a word, a symbol or a space starts."""
        han = text.letters == Letter.HAN
        edges = _find(self.edges, text)
        spelt = _spelt_words(text, edges)
        starts = ~spelt | run_starts(spelt)
        if han.any():
            lengths = self.segmenter.lengths(_mapped(_simplified, text.codes))
            cuts = np.zeros(len(han) + 1, dtype=bool)
            cuts[lengths.cumsum()] = True
            starts[1:] &= cuts[1:-1] | ~(han[1:] & han[:-1])
        for start, end in _find(self.whole, text):
            if starts[start] and starts[end]:
                starts[start + 1 : end] = False
        for start, end in edges:
            starts[start] |= han[start]
            starts[end] |= han[end]
        return starts


def _spelt_words(text: CleanText, edges: list[tuple[int, int]]) -> Array:
    """A mask of the characters that belong to words written in letters and digits."""
    codes, letters = text.codes, text.letters
    spelt = (letters >= Letter.DIGIT) & (letters != Letter.HAN)
    listed = {at for start, end in edges for at in (start, end)}
    for start, end in notation(decode(codes)):
        spelt[start:end] |= listed.isdisjoint(range(start, end + 1))
    # The text ends with a line break, so every symbol before that has two neighbours.
    at = np.flatnonzero((letters[:-1] == Letter.SYMBOL) & np.roll(spelt, 1)[:-1])
    symbol, before, after = codes[at], letters[at - 1], letters[at + 1]
    # Node.js, H.264 and ASP.NET are words, but "end.The" and "1.Introduction" lack a space.
    capitals = (before == Letter.UPPER) & (after == Letter.UPPER)
    dotted = (symbol == ord(".")) & ((after != Letter.UPPER) | capitals)
    grouped = (symbol == ord(",")) & (before == Letter.DIGIT) & (after == Letter.DIGIT)
    # 1,000 and 1,3-丁二烯 hold a comma, but "B12，2型" is two phrases.
    non_digits = np.flatnonzero(letters != Letter.DIGIT)
    digits_end = non_digits[np.searchsorted(non_digits, at + 1)]
    grouped &= (digits_end - at == 4) | np.isin(codes[digits_end], encode("-,'"))
    inside = spelt[at + 1] & (np.isin(symbol, _CONNECTORS) | dotted | grouped)
    # C++, C#, B+, CD4+ and Ca2+ end in a symbol.
    trailing = ~spelt[at + 1] & np.isin(symbol, encode("+#"))
    spelt[at[inside | trailing]] = True
    doubled = at[trailing & (symbol == ord("+")) & (codes[at + 1] == ord("+"))] + 1
    spelt[doubled] = True
    return spelt


def _mapped(function: Callable[[str], int], codes: Array) -> str:
    """The text with each character converted, at the same offsets."""
    return decode(apply(function, codes, np.uint32))


def _simplified(character: str) -> int:
    return ord(simplified(character))


def _simplified_lower(character: str) -> int:
    return _simplified(character.lower()[0])


def _find(strings: tuple[str, ...], text: CleanText) -> list[tuple[int, int]]:
    """Every place where one of the strings stands, from the left, and the longest first."""
    if not strings:
        return []
    matches = AhoCorasick(strings).find_matches_as_indexes(
        _mapped(_simplified_lower, text.codes), overlapping=True
    )
    return sorted(((start, end) for _, start, end in matches), key=lambda at: (at[0], -at[1]))
