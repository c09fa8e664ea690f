"""What is known about each distinct word of a corpus, worked out once a word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from types import MappingProxyType

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages import chinese, english
from graphterm.languages.characters import Letter, apply, decode, encode, letter, simplified, tidy
from graphterm.languages.general import general_frequency
from graphterm.languages.matching import comparable
from graphterm.languages.tags import PUNCTUATION, Tag

# Longer strings of letters are hashes, sequences and the like.
MAX_WORD_LENGTH = 50
# These end the key of a word that is kept from its lookalikes. Cleaned text never holds them.
ACRONYM_MARK, PLURAL_MARK = "\x01", "\x02"
_ACRONYM_FREQUENCY = 1e-6  # about that of a well-known acronym in general language
_LETTERS = re.compile("[A-Za-zÀ-ÖØ-öø-ž]{2,}")
_LOOSE_HYPHEN = re.compile(r"(?<!\d)-|-(?!\d)")  # 1-2型 is not 12型
_PHRASE = re.compile(r"[ (\[]")
_SEPARATOR = "\0"  # never in cleaned text


def plain_forms(strings: Iterable[str]) -> list[str]:
    """The strings with normal-width, Simplified characters."""
    codes = encode("".join(string + _SEPARATOR for string in strings))
    codes = apply(lambda character: ord(simplified(character)), codes, np.uint32)
    return decode(codes).split(_SEPARATOR)[:-1]


def list_forms(strings: Iterable[str]) -> list[str]:
    """The plain forms of strings from a user's list, which have not been cleaned as text has."""
    return plain_forms(" ".join("".join(map(tidy, string)).split()) for string in strings)


def variant_key(form: str, special: Mapping[str, str] = MappingProxyType({})) -> str:
    """What the variants of a plain form share: they differ in case, spaces, hyphens or number.

    The words in `special` have the keys given there.
    """

    def key(word: re.Match[str]) -> str:
        return special.get(word[0]) or english.singular(word[0])

    form = _LETTERS.sub(key, unicodedata.normalize("NFKC", form))
    return _LOOSE_HYPHEN.sub("", comparable(form))


class Vocabulary:
    """Columns with one row for each distinct spelling of a word or symbol."""

    def __init__(self, spellings: Array) -> None:
        self.spellings = spellings
        self.special_keys: Mapping[str, str] = {}  # see `with_keys`
        self.forms = plain_forms(spellings)
        self.length = np.fromiter(map(len, spellings), np.int32, len(spellings))
        letters = apply(letter, encode("".join(spellings)), np.uint8)
        starts = np.cumsum(self.length) - self.length
        self.script = script = np.maximum.reduceat(letters, starts)  # the greatest `Letter` in it
        self.is_han = script == Letter.HAN
        self.is_spelt = (script == Letter.LOWER) | (script == Letter.UPPER)
        self.is_number = script == Letter.DIGIT
        self.is_capitalised = letters[starts] == Letter.UPPER
        self.is_upper = self.is_spelt & ~np.logical_or.reduceat(letters == Letter.LOWER, starts)
        self.is_word = (self.is_han | self.is_spelt | self.is_number) & (
            self.length <= MAX_WORD_LENGTH
        )
        self.is_word &= np.array(["@" not in form for form in self.forms])

    def __len__(self) -> int:
        return len(self.forms)

    def with_keys(self, special: Mapping[str, str]) -> "Vocabulary":
        """The same words, where a corpus's use of some gives them keys of their own."""
        if special == self.special_keys:
            return self
        other = copy(self)
        other.special_keys = special
        for derived in ("keys", "lemma", "affixes", "general_frequency"):
            vars(other).pop(derived, None)
        return other

    def key(self, form: str) -> str:
        """The variant key of a plain form, which may be of several words."""
        return variant_key(form, self.special_keys)

    @cached_property
    def keys(self) -> list[str]:
        """Each word's variant key. Line breaks keep theirs, so that no match spans one."""
        return [form if form.isspace() else self.key(form) for form in self.forms]

    def subset(self, keep: Array) -> "Vocabulary":
        """The words of a mask, with the keys that they have here."""
        if keep.all():
            return self
        some = Vocabulary(self.spellings[keep]).with_keys(self.special_keys)
        some.keys = [self.keys[row] for row in np.flatnonzero(keep).tolist()]
        return some

    @cached_property
    def lemma(self) -> Array:
        """A number that a word shares with its variants."""
        return intern(np.array(self.keys, dtype=object))[0]

    @cached_property
    def affixes(self) -> tuple[Array, Array]:
        """Numbers for each word's beginning and its ending: a character, or a few letters."""
        words = list(zip(self.keys, self.is_han.tolist(), strict=True))
        beginnings = np.array([key[: 1 if han else 4] for key, han in words], dtype=object)
        endings = np.array([key[-1 if han else -3 :] for key, han in words], dtype=object)
        return intern(beginnings)[0], intern(endings)[0]

    @cached_property
    def tag(self) -> Array:
        tags = self.punctuation.copy()
        tags[self.is_word & self.is_number] = Tag.NUMBER
        han = np.flatnonzero(self.is_word & self.is_han)
        if len(han):
            tags[han] = chinese.tags([self.forms[word] for word in han])
        spelt = np.flatnonzero(self.is_word & self.is_spelt)
        tags[spelt] = [english.tag(self.forms[word]) for word in spelt]
        tags[self.is_phrase] = Tag.NOUN
        return tags

    @cached_property
    def is_phrase(self) -> Array:
        """A mask of the words that hold others: "in vitro", poly(lactic acid)."""
        return self.is_word & self.among(filter(_PHRASE.search, self.forms))

    @cached_property
    def general_frequency(self) -> Array:
        """Each word's share of the running words of general language."""
        shares = general_frequency(self.forms, self.is_han)
        # The lists ignore case, so they give LED the frequency of "led".
        acronyms = {word for word, key in self.special_keys.items() if key.endswith(ACRONYM_MARK)}
        rows = [row for row, form in enumerate(self.forms if acronyms else []) if form in acronyms]
        shares[rows] = np.minimum(shares[rows], _ACRONYM_FREQUENCY)
        return shares

    @cached_property
    def punctuation(self) -> Array:
        """The tags of the symbols alone, which need no dictionary."""
        return np.array([PUNCTUATION.get(form, Tag.SYMBOL) for form in self.forms], dtype=np.uint8)

    @cached_property
    def _lower_forms(self) -> tuple[Array, dict[str, int]]:
        numbers, forms = intern(np.array([form.lower() for form in self.forms], dtype=object))
        return numbers, dict(zip(forms, range(len(forms)), strict=True))

    def among(self, words: Iterable[str]) -> Array:
        """A mask of the words that are in a list of plain forms, whatever their case."""
        numbers, number = self._lower_forms
        wanted = np.zeros(len(number) + 1, dtype=bool)
        wanted[[number.get(word.lower(), -1) for word in words]] = True
        return wanted[numbers]
