"""Chinese function words that are only the first or last character of another word."""

import numpy as np

from graphterm.arrays import Array
from graphterm.languages import chinese
from graphterm.languages.recut.counts import groups, total, variety
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

# The function words that also have a full meaning, or that spell foreign names.
_AMBIGUOUS = "和与或并在已着就还他那"
_NEVER_APART = 0.9
_MISPLACED = 0.2  # the share of a pair's uses in which the function word cannot be one


def bound_characters(tokens: Tokens) -> Array:
    """The first and last tokens, as two rows, of pairs such as 他/汀, 中/和 and 在/轨."""
    vocabulary, word = tokens.vocabulary, tokens.word
    content = vocabulary.is_han & ~vocabulary.among([*chinese.FUNCTION_WORDS])
    character = content & (vocabulary.length == 1)
    character &= ~vocabulary.among(chinese.LINKING_CHARACTERS.replace("有", "") + chinese.DIGITS)
    at = np.flatnonzero(vocabulary.among(_AMBIGUOUS)[word[:-2]])
    opening, closing = at[character[word[at + 1]]], at[character[word[at - 1]]] - 1
    first = np.concatenate(
        [
            _never_apart(tokens, opening),
            _in_dictionary(tokens, np.append(opening, closing), content),
            _misplaced(tokens, at[(character | content & (vocabulary.length == 2))[word[at + 1]]]),
        ]
    )
    return np.stack([first, first + 1])


def _never_apart(tokens: Tokens, at: Array) -> Array:
    """The second character is no word without the first: 汀 always follows 他."""
    word = tokens.word
    pair = groups(word[at], word[at + 1])
    uses = np.bincount(
        word[np.isin(word, word[at + 1], kind="table")], minlength=len(tokens.vocabulary)
    )
    # Anything may follow a conjunction, and then stands alone.
    goes_on = (
        tokens.vocabulary.is_han[word[at + 2]] & ~tokens.vocabulary.among("和与或并")[word[at]]
    )
    bound = total(pair) >= _NEVER_APART * uses[word[at + 1]]
    return at[bound & (total(pair, goes_on) > 0) & (variety(pair, word[at - 1], word[at + 2]) >= 2)]


def _in_dictionary(tokens: Tokens, at: Array, content: Array) -> Array:
    """The pair is a rare word of the dictionary, and keeps coming before one noun: 中和抗体."""
    vocabulary, word = tokens.vocabulary, tokens.word
    at = at[(content & (vocabulary.length > 1))[word[at + 2]]]
    phrase = groups(word[at], word[at + 1], word[at + 2])
    recurs = variety(phrase, word[at - 1]) >= 2
    at, phrase = at[recurs], phrase[recurs]
    is_word = np.zeros(phrase.max(initial=0) + 1, dtype=bool)
    for number, row in zip(*np.unique(phrase, return_index=True), strict=True):
        one, other, noun = (vocabulary.forms[own] for own in word[at[row] : at[row] + 3])
        is_word[number] = chinese.is_word(one + other) and chinese.tags([noun])[0] not in _NO_HEADS
    return at[is_word[phrase]]


def _misplaced(tokens: Tokens, at: Array) -> Array:
    """The first word often stands where no function word can: 卫星的在轨服务."""
    vocabulary, word = tokens.vocabulary, tokens.word
    # Before a full word, 与 and 在 may open a long modifier, and 或 may join two that end in 的.
    is_short = vocabulary.length[word[at + 1]] == 1
    at = at[vocabulary.among("已")[word[at]] | (vocabulary.among("与或在")[word[at]] & is_short)]
    pair = groups(word[at], word[at + 1])
    misplaced = vocabulary.among("的对将把")[word[at - 1]]
    ends = ~vocabulary.is_word | vocabulary.among("是和及与或")
    misplaced &= ends[word[at + 2]] | ends[word[np.minimum(at + 3, len(word) - 1)]]
    share = total(pair, misplaced) / total(pair)
    return at[(share >= _MISPLACED) & (variety(pair, word[at - 2], word[at - 1]) >= 3)]


_NO_HEADS = (Tag.ADJECTIVE, Tag.ADVERB, Tag.NUMERAL, Tag.PRONOUN, Tag.PREPOSITION, Tag.CONJUNCTION)
