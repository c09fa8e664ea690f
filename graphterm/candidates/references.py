"""Words that point to a part of a document, such as 第三条, 本章 and "Figure 2".

They recur and stand alone as terms do, but name a place in a text, not a concept.
"""

import re

import numpy as np

from graphterm.arrays import Array
from graphterm.languages import chinese, english
from graphterm.languages.tokens import Tokens

_NUMBER = f"[{chinese.DIGITS}0-9]"
_PART = f"(?:{'|'.join(chinese.DOCUMENT_PARTS)})"
# The segmenter may cut a reference anywhere, so it is a whole word or an opening and a closing.
_WHOLE = re.compile(f"第{_NUMBER}+{_PART}|[本该]{_PART}|前[条款章节文]|[上下][文式图表]")
_OPENING = re.compile(f"第{_NUMBER}*")
_MIDDLE = re.compile(f"{_NUMBER}+")
_CLOSING = re.compile(f"{_NUMBER}*{_PART}")
_ANY = re.compile("|".join(part.pattern for part in (_WHOLE, _OPENING, _MIDDLE, _CLOSING)))


def references(tokens: Tokens) -> Array:
    """A mask of the tokens that belong to a reference."""
    vocabulary, word = tokens.vocabulary, tokens.word
    forms = list(filter(_ANY.fullmatch, vocabulary.forms))
    whole, opening, middle, closing = (
        vocabulary.among(filter(pattern.fullmatch, forms))
        for pattern in (_WHOLE, _OPENING, _MIDDLE, _CLOSING)
    )
    found = whole[word]

    def mark(*sequence: Array) -> None:
        at = np.flatnonzero(sequence[0][word[: 1 - len(sequence)]])
        for step, wanted in enumerate(sequence[1:], 1):
            at = at[wanted[word[at + step]]]
        for step in range(len(sequence)):
            found[at + step] = True

    mark(opening, closing)
    mark(opening, middle, closing)
    mark(vocabulary.among([*chinese.NUMBERED_PARTS, *english.NUMBERED_PARTS]), vocabulary.is_number)
    # 本 alone before a full word is "this": 本条例, 本行政区域. In 本构 and 本金 it is not.
    this = np.flatnonzero(vocabulary.among(["本"])[word])
    found[this] |= (vocabulary.is_han & (vocabulary.length > 1))[word[this + 1]]
    return found
