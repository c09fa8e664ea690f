"""Chinese function words and brackets that are only a part of another word."""

import numpy as np

from graphterm.arrays import Array, first_rows, intern
from graphterm.languages import chinese
from graphterm.languages.recut.counts import groups, total, variety
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_CONJUNCTIONS = "和与或并"
# The function words that also have a full meaning, or that spell foreign names.
_AMBIGUOUS = _CONJUNCTIONS + "在已着就还他那"
_NEVER_APART = 0.9
_OFTEN = 0.25
_RECURRENT = 3  # different contexts
_NO_HEADS = (Tag.ADJECTIVE, Tag.ADVERB, Tag.NUMERAL, Tag.PRONOUN, Tag.PREPOSITION, Tag.CONJUNCTION)
_NAMING = (Tag.NOUN, Tag.UNKNOWN, Tag.NAME, Tag.MORPHEME)
_OXIDATION_STATES = [*"ⅠⅡⅢⅣⅤⅥⅦⅧ", "I", "II", "III", "IV", "V", "VI", "VII"]
_LONGEST_MONOMER = 6  # words


class _Text:
    """The tokens, with the places of the ambiguous words and what the rules ask about others."""

    def __init__(self, tokens: Tokens) -> None:
        vocabulary = tokens.vocabulary
        self.vocabulary, self.stream = vocabulary, tokens.word
        self.uses = np.bincount(tokens.word, minlength=len(vocabulary))
        self.is_grammar = vocabulary.among(chinese.FUNCTION_WORDS)
        is_content = vocabulary.is_han & ~self.is_grammar
        is_linking = vocabulary.among(chinese.LINKING_CHARACTERS.replace("有", "") + chinese.DIGITS)
        self.is_character = is_content & (vocabulary.length == 1) & ~is_linking
        self.is_full_word = is_content & (vocabulary.length > 1)
        self.is_stop = np.isin(vocabulary.punctuation, (Tag.STOP, Tag.LINE_END))
        self.ambiguous = np.flatnonzero(vocabulary.among(_AMBIGUOUS)[tokens.word])

    def word(self, at: Array) -> Array:
        return self.stream.take(at, mode="wrap")

    def is_one_of(self, words: str | list[str], at: Array) -> Array:
        return self.vocabulary.among(words)[self.word(at)]

    def places(self, words: str) -> Array:
        return self.ambiguous[self.is_one_of(words, self.ambiguous)]

    def has_tag(self, at: Array, tags: tuple[Tag, ...]) -> Array:
        number, words = intern(self.word(at))
        return np.isin(chinese.tags([self.vocabulary.forms[word] for word in words]), tags)[number]


def bound_characters(tokens: Tokens) -> Array:
    """The first and last tokens, as two rows, of words such as 他/汀, 中/和 and 聚/(/乳酸/)."""
    if not tokens.vocabulary.is_han.any():
        return np.zeros((2, 0), dtype=int)
    text = _Text(tokens)
    rules = (_never_apart, _in_dictionary, _misplaced, _modifiers, _infixes, _brackets)
    return np.concatenate([np.stack(rule(text)) for rule in rules], axis=1)


def _never_apart(text: _Text) -> tuple[Array, Array]:
    """The character after the function word is no word without one: 他汀, 在轨, 与门."""
    at = text.ambiguous[text.is_character[text.word(text.ambiguous + 1)]]
    second = text.word(at + 1)
    at = at[total(second) >= _NEVER_APART * text.uses[second]]
    pair, before = groups(text.word(at), text.word(at + 1)), text.word(at - 1)
    # Anything may follow a conjunction, so that must also be seen with nothing before it to join.
    is_idle = ~text.is_one_of(_CONJUNCTIONS, at) | text.is_stop[before] | text.is_grammar[before]
    goes_on = text.vocabulary.is_han[text.word(at + 2)]
    recurs = variety(pair, before, text.word(at + 2)) >= 2
    at = at[recurs & (total(pair, is_idle) > 0) & (total(pair, goes_on) > 0)]
    return at, at + 1


def _in_dictionary(text: _Text) -> tuple[Array, Array]:
    """The pair is a rare word of the dictionary, and keeps coming before one noun: 中和抗体."""
    at = text.ambiguous
    opening, closing = (text.is_character[text.word(at + side)] for side in (1, -1))
    at = np.append(at[opening], at[closing] - 1)
    at = at[text.is_full_word[text.word(at + 2)]]
    pair, forms = groups(text.word(at), text.word(at + 1)), text.vocabulary.forms
    once = at[first_rows(pair, pair.max(initial=-1) + 1)]
    pairs = zip(text.word(once).tolist(), text.word(once + 1).tolist(), strict=True)
    at = at[np.array([chinese.is_word(forms[a] + forms[b]) for a, b in pairs], dtype=bool)[pair]]
    phrase = groups(*(text.word(at + step) for step in range(3)))
    at = at[variety(phrase, text.word(at - 1)) >= 2]
    at = at[~text.has_tag(at + 2, _NO_HEADS)]
    return at, at + 1


def _misplaced(text: _Text) -> tuple[Array, Array]:
    """The pair often stands where only a noun can: 卫星的在轨服务, 在产品是…"""
    at = text.places("与或在已")
    is_short = text.is_character[text.word(at + 1)]
    keep = is_short | (text.is_full_word[text.word(at + 1)] & text.is_one_of("在", at))
    at, is_short = at[keep], is_short[keep]
    ends = ~text.vocabulary.is_word | text.vocabulary.among("是和及与或")
    after_genitive = text.is_one_of("的", at - 1)
    # Before a full word, 在 may open a long modifier: 登记的在中国境内的船舶.
    misplaced = np.where(
        is_short,
        after_genitive & (ends[text.word(at + 2)] | ends[text.word(at + 3)]),
        text.is_one_of("是", at + 2) & text.is_stop[text.word(at - 1)],
    )
    pair = groups(text.word(at), text.word(at + 1))
    seen = total(pair, misplaced) > 0
    at, pair, misplaced = at[seen], pair[seen], (misplaced | after_genitive)[seen]
    recurs = variety(pair, text.word(at - 2), text.word(at - 1)) >= _RECURRENT
    # 在产品中 is "in the product" even where 在产品 is a term.
    at = at[
        recurs
        & (total(pair, misplaced) >= _OFTEN * total(pair))
        & ~text.is_one_of(chinese.LOCATIVES, at + 2)
    ]
    return at, at + 1


def _modifiers(text: _Text) -> tuple[Array, Array]:
    """已, a verb and a noun that recur as one, also with no subject before them: 已实现收益."""
    at = text.places("已")
    at = at[text.is_full_word[text.word(at + 1)] & text.is_full_word[text.word(at + 2)]]
    phrase, before = groups(text.word(at + 1), text.word(at + 2)), text.word(at - 1)
    has_no_subject = text.is_stop[before] | text.is_one_of("的", at - 1)
    at = at[(variety(phrase, before) >= _RECURRENT) & (total(phrase, has_no_subject) > 0)]
    at = at[text.has_tag(at + 2, _NAMING)]
    return at, at + 1


def _infixes(text: _Text) -> tuple[Array, Array]:
    """并 joins verbs and 他 opens a clause, so before a noun they are in a name: 苯并噻唑."""
    at = text.places("并他那")
    left, right = text.word(at - 1), text.word(at + 1)
    is_content = text.is_character | text.is_full_word
    at = at[
        is_content[left] & is_content[right] & (text.is_character[left] | text.is_character[right])
    ]
    left, right = text.word(at - 1), text.word(at + 1)
    phrase = groups(left, text.word(at), right)
    recurs = variety(phrase, text.word(at - 2), text.word(at + 2)) >= 2
    at = at[recurs & (total(groups(text.word(at), right)) >= _OFTEN * text.uses[right])]
    at = at[text.has_tag(at + 1, _NAMING)]
    return at - 1, at + text.is_character[text.word(at + 1)]


def _brackets(text: _Text) -> tuple[Array, Array]:
    """A monomer after 聚, and an oxidation state that keeps following one word: 氯化铁(III)."""
    at = np.flatnonzero(text.vocabulary.among("(")[text.stream])
    at = at[text.vocabulary.is_han[text.word(at - 1)]]
    state = at[text.is_one_of(_OXIDATION_STATES, at + 1) & text.is_one_of(")", at + 2)]
    state = state[total(groups(text.word(state - 1), text.word(state + 1))) >= 2]
    polymer = at[text.is_one_of("聚", at - 1)]
    closes = text.is_one_of(")", polymer[:, np.newaxis] + np.arange(_LONGEST_MONOMER + 2))
    closing = (polymer + closes.argmax(axis=1))[closes.any(axis=1)]
    return np.append(state, polymer[closes.any(axis=1)]) - 1, np.append(state + 2, closing)
