"""Chinese words that the segmenter made of one term's end and whatever stands beside it."""

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages import chinese
from graphterm.languages.recut.counts import groups, occurrences, total
from graphterm.languages.tokens import Tokens

_LONGEST = 4  # characters
_FUNCTION_CHARACTERS = "的是在与和或及且将该其为了则把都也如由"
_GRAMMAR = _FUNCTION_CHARACTERS + chinese.LOCATIVES + chinese.LINKING_CHARACTERS
_MOSTLY = 0.75
_ESTABLISHED = 3  # uses before one and the same word, from which an unlisted word is taken as real


def miscuts(tokens: Tokens, *, whole: tuple[str, ...]) -> tuple[Array, Array]:
    """The tokens to split, and the number of characters in the first half of each.

    The segmenter guesses at words that its dictionary lacks, and so joins 树 to 中. Such a word is
    split if the corpus elsewhere has the rest of it beside the same neighbour, as in B+/树. One
    that holds a function word, as 体是 does, needs no such evidence. `whole` is never split.
    """
    vocabulary = tokens.vocabulary
    is_open = vocabulary.is_han & (vocabulary.length > 1) & (vocabulary.length <= _LONGEST)
    is_open &= ~vocabulary.among([*whole, *chinese.FUNCTION_WORDS, *chinese.NUMBERED_PARTS])
    words = {
        row: form
        for row in np.flatnonzero(is_open).tolist()
        if (form := vocabulary.forms[row]).isalpha()
    }
    guessed = {row: form for row, form in words.items() if not chinese.is_word(form)}
    # The dictionary has 井中 and 墙上, which are a noun and a place in it all the same.
    located = {row: form for row, form in words.items() if len(form) == 2 and form[1] in "中上内里"}
    place = np.zeros(len(tokens), dtype=np.int8)

    at, together, apart = _evidence(tokens, guessed, slice(1), -1)
    place[at[apart >= np.maximum(2 * together, 2)]] = 1

    opening = {row: form for row, form in guessed.items() if form[0] in _GRAMMAR}
    at, together, apart = _evidence(tokens, opening, slice(1, None), 1)
    # The 或 of 或门 is no conjunction if it has nothing before it to join.
    is_idle = vocabulary.among("。\n的和与及或")[tokens.word[at - 1]]
    is_idle &= vocabulary.among(form for form in opening.values() if form[0] in "和或")[
        tokens.word[at]
    ]
    own = tokens.word[at]
    is_real = (together >= _ESTABLISHED) | ((total(own) >= 2) & (total(own, is_idle) > 0))
    is_certain = _having(tokens, at, opening, 0) & ~is_real
    place[at[is_certain | (apart >= np.maximum(together, 2))]] = 1

    closing = located | {row: form for row, form in guessed.items() if form[-1] in _GRAMMAR}
    at, _, apart = _evidence(tokens, closing, slice(-1), -1)
    at = at[_having(tokens, at, closing, -1) | (apart > 0)]
    place[at] = vocabulary.length[tokens.word[at]] - 1

    at = _robbing(tokens, is_open & (vocabulary.length > 2))
    place[at[is_open[tokens.word[at]]]] = 1

    split = np.flatnonzero(place)
    return split, place[split].astype(np.int32)


def _evidence(
    tokens: Tokens, words: dict[int, str], part: slice, side: int
) -> tuple[Array, Array, Array]:
    """Where some words stand, and how often each, and its `part` alone, has the same neighbour."""
    vocabulary, word = tokens.vocabulary, tokens.word
    number = dict(zip(vocabulary.spellings, range(len(vocabulary)), strict=True))
    parts = np.full(len(vocabulary), -1)
    parts[list(words)] = [number.get(vocabulary.spellings[row][part], -1) for row in words]
    is_wanted = np.zeros(len(vocabulary), dtype=bool)
    is_wanted[list(words)] = True
    at = np.flatnonzero(is_wanted[word])
    own, neighbour = word[at], word[at + side]
    _, apart = occurrences(word, np.column_stack([parts[own], neighbour][::side]))
    in_phrase = (vocabulary.is_word & ~vocabulary.among(chinese.FUNCTION_WORDS))[neighbour]
    return at, in_phrase * total(groups(own, neighbour)), in_phrase * apart


def _robbing(tokens: Tokens, among: Array) -> Array:
    """The words that took the character which always precedes the next word: 有用/益物权."""
    vocabulary = tokens.vocabulary
    at = np.flatnonzero(among[tokens.word])
    own, before = tokens.word[at], tokens.word[at - 1]
    ending = intern(np.array([form[-1] for form in vocabulary.forms], dtype=object))[0]
    pair, length = groups(own, ending[before]), vocabulary.length[before]
    is_bound = total(pair) == total(own)
    is_bound &= total(pair, length == 1) >= np.maximum(_MOSTLY * total(pair), _ESTABLISHED)
    return at[is_bound & (length == 2)] - 1


def _having(tokens: Tokens, at: Array, words: dict[int, str], edge: int) -> Array:
    """A mask of the places whose word has a function word at one edge."""
    rows = [row for row, form in words.items() if form[edge] in _FUNCTION_CHARACTERS]
    return np.isin(tokens.word[at], rows)
