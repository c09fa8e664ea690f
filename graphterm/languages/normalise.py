"""Cleaning a batch of texts while keeping the way back to each character's place."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from graphterm.arrays import Array
from graphterm.corpus.typesetting import without_typesetting
from graphterm.languages.characters import BARRIER, Letter, apply, decode, encode, letter, tidy
from graphterm.languages.unwrap import soft_breaks

_INVISIBLE = ord("\u200b")
# Addresses, and the tags that conversions leave behind in plain text.
_NOT_PROSE = re.compile(r"(?:https?://|ftp://|www\.)[!#-&*-;=?-~]+|</?[a-z]{1,10}[1-6]? ?/?>", re.A)
_NOT_PROSE_HINTS = ("://", "www.", "</", "/>")
# PDFs made by TeX give an accent before its letter, as in Schr¨odinger. But it´s has none.
_LOOSE_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(
    "[´¨ˆ](?<=[A-Za-z].)[aeıiou]|´E(?=[a-z])|¨[AOU](?=[a-z])|˜[nao]|ˇ[cersz]"
)
# The one space between Chinese characters that is always meant: after a heading's number.
_HEADING_NUMBER = re.compile("第[〇零一二三四五六七八九十百千]{1,12}[编編章节節条條讲講课課篇] ")


@dataclass(frozen=True)
class CleanText:
    """Texts joined into one array of characters. Each text ends with a line break."""

    codes: Array
    letters: Array  # each character's `Letter`
    origin: Array  # each character's offset in the joined texts as they were given
    text_starts: Array  # where each of those texts starts, and where the last ends

    def where(self, keep: Array) -> "CleanText":
        return CleanText(self.codes[keep], self.letters[keep], self.origin[keep], self.text_starts)


def normalise(texts: Sequence[str]) -> CleanText:
    """Undo what saving, wrapping and copying do to text, and blank out what is not prose."""
    texts = [without_typesetting(text) for text in texts]
    codes = encode("\n".join(texts) + "\n")
    text_starts = np.cumsum([0] + [len(text) + 1 for text in texts])
    for text, offset in zip(texts, text_starts.tolist(), strict=False):
        for start, end, replacement in _edits(text):
            codes[offset + start : offset + end] = _INVISIBLE
            if replacement:
                codes[offset + start] = ord(replacement)
    codes, origin = _tidied(codes)
    clean = CleanText(codes, apply(letter, codes, np.uint8), origin, text_starts)
    return _without_empty_lines(_without_stray_spaces(clean))


def _edits(text: str) -> Iterator[tuple[int, int, str]]:
    yield from soft_breaks(text)
    if not text.isascii() and any(accent in text for accent in _LOOSE_ACCENTS):
        for match in _LOOSE_ACCENT.finditer(text):
            accent, base = match[0][0], match[0][1].replace("ı", "i")
            yield match.start(), match.start() + 1, ""
            yield (
                match.start() + 1,
                match.end(),
                unicodedata.normalize("NFC", base + _LOOSE_ACCENTS[accent]),
            )
    if any(hint in text for hint in _NOT_PROSE_HINTS):
        for match in _NOT_PROSE.finditer(text):
            yield match.start(), match.start() + len(match[0].rstrip(".,;:!?")), BARRIER


def _tidied(codes: Array) -> tuple[Array, Array]:
    lengths = apply(_tidy_length, codes, np.uint8)
    origin = np.arange(len(codes), dtype=np.int32)
    tidied = apply(_tidy_start, codes, np.uint32)
    if (lengths != 1).any():
        origin = np.repeat(origin, lengths)
        tidied = tidied[origin]
        tidied[lengths[origin] > 1] = encode("".join(map(tidy, decode(codes[lengths > 1]))))
    return tidied, origin


def _tidy_length(character: str) -> int:
    return len(tidy(character))


def _tidy_start(character: str) -> int:
    return ord(tidy(character)[:1] or " ")


def _without_stray_spaces(text: CleanText) -> CleanText:
    """Drop a lone space between Chinese characters. A wider gap there parts two phrases."""
    meant = [match.end() - 1 for match in _HEADING_NUMBER.finditer(decode(text.codes))]
    spaces = np.flatnonzero(text.letters == Letter.SPACE)
    opening = spaces[text.letters[spaces - 1] != Letter.SPACE]
    closing = spaces[text.letters[spaces + 1] != Letter.SPACE]
    in_chinese = (text.letters[opening - 1] == Letter.HAN) & (
        text.letters[closing + 1] == Letter.HAN
    )
    parting = in_chinese & ((closing > opening) | np.isin(opening, meant))
    text.codes[opening[parting]] = ord(BARRIER)
    text.letters[opening[parting]] = Letter.SYMBOL
    keep = np.ones(len(text.codes), dtype=bool)
    keep[spaces] = False
    keep[opening[parting | ~in_chinese]] = True
    return text.where(keep)


def _without_empty_lines(text: CleanText) -> CleanText:
    """Keep one line break of a run, so that CRLF and spaced paragraphs give the same tokens."""
    breaks = np.flatnonzero(text.codes == ord("\n"))
    gap = np.diff(breaks)
    empty = (gap == 1) | ((gap == 2) & (text.letters[breaks[:-1] + 1] == Letter.SPACE))
    empty &= ~np.isin(text.origin[breaks[:-1]], text.text_starts - 1)  # a text keeps its last
    keep = np.ones(len(text.codes), dtype=bool)
    keep[breaks[:-1][empty]] = keep[breaks[1:][empty] - 1] = False
    return text.where(keep)
