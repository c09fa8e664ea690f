"""How an author points a term out. In a short text, where counts say little, these say more."""

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.candidates.table import Candidates
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_QUOTES = "\"'‘’“”「」『』"  # not 《》, which hold titles
_DEFINING = ("是指", "系指", "指", "指的是", "means", "refers", "denotes")
_COPULAS, _AFTER_A_COPULA = ("是", "系", "shall", "is"), ("指", "mean", "defined")
_NAMING = ("所称", "称", "称为", "称作", "称之为", "叫做", "简称", "统称", "called", "termed")


def cues(candidates: Candidates, chance: Array) -> dict[str, Array]:
    """Features of each candidate. `chance` is that of each occurrence."""
    tokens, vocabulary = candidates.tokens, candidates.tokens.vocabulary
    word = tokens.word
    before, after = word[candidates.first - 1], word[candidates.last + 1]
    is_quote = vocabulary.among(_QUOTES)
    ends_line = vocabulary.punctuation == Tag.LINE_END

    def count(rows: Array) -> Array:
        return np.bincount(candidates.candidate[rows], minlength=len(candidates))

    def shared(places: Array, ends: Array) -> Array:
        """The candidates that end at one cue share it, or 算法 would have every algorithm's."""
        is_place = np.zeros(len(word), dtype=bool)
        is_place[places] = True
        rows = np.flatnonzero(is_place[ends] & (chance > 0))
        place, _ = intern(ends[rows])
        shares = chance[rows] / np.bincount(place, chance[rows])[place]
        return np.bincount(candidates.candidate[rows], shares, len(candidates))

    naming = np.flatnonzero(vocabulary.among(_NAMING)[tokens.word]) + 1
    defined = shared(before_definitions(tokens), candidates.last)
    defined = defined + shared(naming + is_quote[word[naming]], candidates.first)
    closes_heading = ends_line | (vocabulary.punctuation == Tag.COLON)
    heading = np.flatnonzero(closes_heading[after])
    heading = heading[_opens_line(tokens, candidates.first[heading])]
    # At the start of a sentence, any word has a capital.
    capitals = np.flatnonzero(vocabulary.is_capitalised[word[candidates.first]])
    capitals = capitals[vocabulary.is_word[before[capitals]]]
    capitals = capitals[vocabulary.is_capitalised[word[candidates.last[capitals]]]]
    return {
        "gloss: in brackets after it": np.log1p(shared(_before_glosses(tokens), candidates.last)),
        "cues: defined": defined.clip(max=1),
        "cues: in quotation marks": 1.0 * (count(is_quote[before] & is_quote[after]) > 0),
        "cues: a heading": 1.0 * (count(heading) > 0),
        "cues: in capitals": count(capitals) / candidates.frequency,
    }


def _before_glosses(tokens: Tokens) -> Array:
    """The tokens that an English form or an acronym follows in brackets."""
    vocabulary = tokens.vocabulary
    at = np.flatnonzero(vocabulary.among(["("])[tokens.word])
    inside = tokens.word[at + 1]
    foreign = vocabulary.is_spelt[inside] & vocabulary.is_han[tokens.word[at - 1]]
    acronym = vocabulary.is_upper[inside] & tokens.spaced[at]  # unspaced, it is a formula
    return at[(foreign | acronym) & (vocabulary.length[inside] > 1)] - 1


def before_definitions(tokens: Tokens) -> Array:
    """The last word of what is defined, as in 动产，是指… and "Business Day" means…."""
    vocabulary, word = tokens.vocabulary, tokens.word
    second = np.flatnonzero(vocabulary.among(_AFTER_A_COPULA)[tokens.word])
    copulas = second[vocabulary.among(_COPULAS)[word[second - 1]]] - 1
    at = np.append(np.flatnonzero(vocabulary.among(_DEFINING)[tokens.word]), copulas) - 1
    at -= vocabulary.punctuation[word[at]] == Tag.COMMA
    return at - vocabulary.among(_QUOTES)[word[at]]


def _opens_line(tokens: Tokens, places: Array) -> Array:
    """Whether no more than a number or a bullet stands before each of some tokens in its line."""
    vocabulary = tokens.vocabulary
    is_prose = vocabulary.is_word & ~np.isin(vocabulary.tag, (Tag.NUMBER, Tag.NUMERAL))
    opens, undecided = np.zeros(len(places), dtype=bool), np.ones(len(places), dtype=bool)
    for back in range(1, 5):
        word = tokens.word.take(places - back, mode="wrap")
        opens |= undecided & (vocabulary.punctuation[word] == Tag.LINE_END)
        undecided &= ~is_prose[word]
    return opens
