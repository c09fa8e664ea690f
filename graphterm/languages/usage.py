"""How a corpus uses the words that it writes in letters, judged by their neighbours."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages import english
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_COUNTING = ("a", "an", "another", "each", "every", "one")
_NOUNS = (Tag.NOUN, Tag.NAME, Tag.UNKNOWN, Tag.ACRONYM, Tag.CODE)
_MODIFIERS = (*_NOUNS, Tag.ADJECTIVE, Tag.MORPHEME, Tag.PARTICIPLE, Tag.VERBAL_NOUN)


class Usage:
    """The occurrences of some spellings. Methods take places, which are rows of the tokens."""

    def __init__(self, tokens: Tokens, spellings: set[str]) -> None:
        self._tokens, self._vocabulary, self._word = tokens, tokens.vocabulary, tokens.word
        forms = tokens.vocabulary.forms
        wanted = np.fromiter(map(spellings.__contains__, forms), bool, len(forms))
        at = np.flatnonzero(wanted[tokens.word])
        at = at[np.argsort(tokens.word[at], kind="stable")]
        words, starts = np.unique(tokens.word[at], return_index=True)
        groups = zip(words.tolist(), np.split(at, starts[1:]), strict=False)
        self._places = {forms[word]: places for word, places in groups}

        # A vocabulary's own tags would load the Chinese dictionary, for the sake of a few words.
        near = np.unique(tokens.word[np.concatenate([at - 2, at - 1, at + 1])])
        near = near[tokens.vocabulary.is_spelt[near]]
        tags = np.full(len(forms), Tag.SYMBOL)
        tags[near] = [english.tag(forms[word]) for word in near]
        self._is_noun, self._modifies = np.isin(tags, _NOUNS), np.isin(tags, _MODIFIERS)
        self._lemma = np.zeros(len(forms), dtype=np.int32)
        singulars = np.array([english.singular(forms[word].lower()) for word in near], dtype=object)
        self._lemma[near] = intern(singulars)[0]

    def places(self, spellings: Iterable[str]) -> Array:
        found = [self._places[one] for one in spellings if one in self._places]
        return np.concatenate([np.zeros(0, dtype=np.int64), *found])

    def shares_phrases(self, places: Array, others: Array) -> Array:
        """Whether each has a modifier or a following noun that one of the `others` has too."""
        shared = np.zeros(len(places), dtype=bool)
        for step, joins in ((-1, self._modifies), (1, self._is_noun)):
            own, other = self._word[places + step], self._word[others + step]
            shared |= joins[own] & np.isin(self._lemma[own], self._lemma[other[joins[other]]])
        return shared

    def overlap(self, places: Array, others: Array) -> float:
        """From 0 to 1: the geometric mean of the shares of both that are in shared phrases."""
        shares = self.shares_phrases(places, others), self.shares_phrases(others, places)
        return float(np.sqrt(shares[0].mean() * shares[1].mean()))

    def is_counted(self, places: Array) -> Array:
        """As in "each security" and "a listed security", but not "a security interest"."""
        before, earlier, after = (self._word[places + step] for step in (-1, -2, 1))
        follows = self._counting[before] | (self._counting[earlier] & self._modifies[before])
        return follows & ~self._is_noun[after]

    def is_in_english(self, places: Array) -> Array:
        is_spelt = self._vocabulary.is_spelt
        return is_spelt[self._word[places - 1]] | is_spelt[self._word[places + 1]]

    def is_bracketed(self, places: Array) -> Array:
        marks = self._vocabulary.punctuation
        before, after = marks[self._word[places - 1]], marks[self._word[places + 1]]
        return (before == Tag.OPENING) & (after == Tag.CLOSING)

    def opens_sentence(self, places: Array) -> Array:
        return self._tokens.sentence_starts[self._sentence(places)] == places

    def is_shouted(self, places: Array) -> Array:
        """Whether its capitals are those of a heading, a label (NOTE: …) or a whole phrase."""
        vocabulary = self._vocabulary
        before, after = self._word[places - 1], self._word[places + 1]
        long_capitals = vocabulary.is_upper[[before, after]] & (
            vocabulary.length[[before, after]] > 4
        )
        labels = (vocabulary.punctuation[after] == Tag.COLON) | vocabulary.is_capitalised[after]
        in_heading = ~self._is_running_text[self._sentence(places)]
        return in_heading | long_capitals.any(axis=0) | (self.opens_sentence(places) & labels)

    def _sentence(self, places: Array) -> Array:
        starts = self._tokens.sentence_starts
        return np.searchsorted(starts, places.astype(starts.dtype), side="right") - 1

    @cached_property
    def _is_running_text(self) -> Array:
        vocabulary = self._vocabulary
        small = (vocabulary.is_spelt & ~vocabulary.is_upper) | vocabulary.is_han
        return np.logical_or.reduceat(small[self._word], self._tokens.sentence_starts[:-1])

    @cached_property
    def _counting(self) -> Array:
        return self._vocabulary.among(_COUNTING)
