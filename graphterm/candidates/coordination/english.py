"""English coordinations: "input and output layers", and "high- and low-pass filters"."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.coordination.parts import content_words, earlier_items, heads, readings
from graphterm.languages import english
from graphterm.languages.recut.counts import groups, variety
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_MODIFIERS = (Tag.ADJECTIVE, Tag.ATTRIBUTIVE, Tag.MORPHEME)
_NOUNS = (Tag.NOUN, Tag.UNKNOWN, Tag.ACRONYM, Tag.VERBAL_NOUN, Tag.NAME)


def english_coordinations(tokens: Tokens) -> pd.DataFrame:
    """The readings of each "and" and "or" that has a word after it."""
    vocabulary, word = tokens.vocabulary, tokens.word
    is_content = content_words(tokens) & vocabulary.is_spelt
    written = np.flatnonzero(vocabulary.among(["and", "or", "and/or"])[word]) + 1
    written = written[is_content[word[written]]]
    return pd.concat([kind(tokens, is_content, written) for kind in (_hanging, _modifiers)])


def _hanging(tokens: Tokens, is_content: Array, written: Array) -> pd.DataFrame:
    """A hyphen left hanging shows that the rest is shared: pre- and post-processing."""
    vocabulary, word = tokens.vocabulary, tokens.word
    hangs = vocabulary.among("-")[word[written - 2]] & ~tokens.spaced[written - 2]
    written = written[hangs & is_content[word[written - 3]]]
    hyphen = np.array([one.find("-") for one in vocabulary.spellings[word[written]]], dtype=int)
    written, hyphen = written[hyphen > 0], hyphen[hyphen > 0]
    row, last = heads(tokens, is_content, written, np.zeros_like(written))
    first, written = written[row] - 3, written[row]
    modifier = _modifier(tokens, first, written)
    return readings(first, written, last, modifier, hyphen[row], np.ones(len(row)))


def _modifiers(tokens: Tokens, is_content: Array, written: Array) -> pd.DataFrame:
    """Two adjectives, or two words that recur together, before a plural noun."""
    vocabulary, word = tokens.vocabulary, tokens.word
    lemma, tag, is_comma = vocabulary.lemma, vocabulary.tag, vocabulary.among(",")
    is_modifier, is_noun = (np.isin(tag, tags) & is_content for tags in (_MODIFIERS, _NOUNS))
    # Only a list of three has a comma before its "and".
    item = written - 2 - (is_comma[word[written - 2]] & is_comma[word[written - 4]])
    keep = is_content[word[item]]
    row, last = heads(tokens, is_content, written[keep], np.ones(keep.sum(), dtype=int))
    item, written = item[keep][row], written[keep][row]

    is_sure = is_noun[word[last]] & _is_plural(tokens, last) & ~_is_plural(tokens, written)
    phrase = groups(*(lemma[word[at]] for at in (item, written, last)))
    recurs = variety(phrase, word[item - 2], word[item - 1], word[last + 1]) >= 2
    is_sure &= recurs | (is_modifier[word[item]] & is_modifier[word[written]])

    row, first = earlier_items(tokens, item, is_content)
    written, last = written[row], last[row]
    # After another word of its phrase, an item is a head itself: wind speed and air densities.
    keep = ~(is_noun | is_modifier)[word[first - 1]] & ~_is_plural(tokens, first)
    keep &= (tag[word[first]] == tag[word[item[row]]]) & (lemma[word[first]] != lemma[word[last]])
    modifier, replaced = _modifier(tokens, first, written), vocabulary.length[word[written]]
    return readings(first, written, last, modifier, replaced, is_sure[row])[keep]


def _is_plural(tokens: Tokens, at: Array) -> Array:
    words, number = np.unique(tokens.word[at], return_inverse=True)
    forms = (tokens.vocabulary.forms[word] for word in words)
    return np.array([english.singular(form) != form.lower() for form in forms], dtype=bool)[number]


def _modifier(tokens: Tokens, first: Array, written: Array) -> Array:
    """The items' spellings, without a capital that only opens the sentence."""
    vocabulary = tokens.vocabulary
    spellings = vocabulary.spellings[tokens.word[first]]
    opens = tokens.sentence_starts[tokens.sentence[first]] == first
    opens &= ~vocabulary.is_capitalised[tokens.word[written]]
    spellings[opens] = [one.lower() if one.istitle() else one for one in spellings[opens]]
    return spellings
