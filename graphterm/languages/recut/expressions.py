"""English expressions that hold a function word or an initial, yet are used as one word."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages import english
from graphterm.languages.recut.counts import groups, occurrences, total, variety
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

# Latin prepositions, and the endings of the case that each governs.
_LATIN = {
    "in": "o|u|em|am",
    "ex": "o|u|e|ost",
    "de": "o|re",
    "ad": "oc|um|em",
    "per": "ta|um|em|se|os",
    "pro": "ta|ma|o",
    "a": "iori",
}
_LATIN_PHRASE = re.compile("|".join(f"{word} [a-z]*(?:{ends})" for word, ends in _LATIN.items()))
_RECURRENT = 3  # different contexts
_MOSTLY = 0.75
_COHESIVE = 0.5  # the share of a word's uses that an expression accounts for
_LONGEST = 7  # words


@dataclass(frozen=True, eq=False)
class _Text:
    """The tokens, with what the rules ask about each word."""

    tokens: Tokens

    @cached_property
    def lemma(self) -> Array:
        """For each word, a number that it shares with its other cases and numbers."""
        vocabulary = self.tokens.vocabulary
        singulars = np.array(vocabulary.forms, dtype=object)
        singulars[vocabulary.is_spelt] = [*map(english.singular, singulars[vocabulary.is_spelt])]
        return intern(singulars)[0]

    @cached_property
    def uses(self) -> Array:
        return np.bincount(self.lemma, np.bincount(self.tokens.word, minlength=len(self.lemma)))

    @cached_property
    def is_content(self) -> Array:
        vocabulary = self.tokens.vocabulary
        return vocabulary.is_spelt & vocabulary.is_word & ~vocabulary.among(english.FUNCTION_WORDS)

    def word(self, at: Array) -> Array:
        return self.tokens.word.take(at, mode="wrap")

    def lemmas(self, at: Array) -> Array:
        return self.lemma[self.word(at)]

    def is_one_of(self, words: str, at: Array) -> Array:
        return self.tokens.vocabulary.among(words.split())[self.word(at)]

    def places(self, words: str) -> Array:
        vocabulary = self.tokens.vocabulary
        wanted = vocabulary.among(words.split())
        return np.flatnonzero(self.tokens.among(wanted)) if wanted.any() else np.zeros(0, int)

    def forms(self, at: Array) -> tuple[Array, list[str]]:
        """The distinct words at some places, and the number of each place's word among them."""
        number, words = intern(self.word(at))
        return number, [self.tokens.vocabulary.forms[word] for word in words]

    def has_tag(self, at: Array, *tags: Tag) -> Array:
        number, forms = self.forms(at)
        return np.array([english.tag(form) in tags for form in forms], dtype=bool)[number]

    def is_plural(self, at: Array) -> Array:
        number, forms = self.forms(at)
        return np.array([english.singular(form) != form.lower() for form in forms], bool)[number]

    def is_noun(self, at: Array) -> Array:
        return self.is_content[self.word(at)] & self.has_tag(
            at, Tag.NOUN, Tag.UNKNOWN, Tag.ACRONYM, Tag.NAME
        )


def fixed_expressions(tokens: Tokens) -> Array:
    """The first and last tokens, as two rows, of each fixed expression."""
    if not tokens.vocabulary.is_spelt.any():
        return np.zeros((2, 0), dtype=int)
    text = _Text(tokens)
    rules = (
        _initials,
        _latin,
        _misplaced,
        _as_adjective,
        _with_preposition,
        _with_conjunction,
        _abbreviated,
    )
    return np.concatenate([np.stack(rule(text)) for rule in rules], axis=1)


def _initials(text: _Text) -> tuple[Array, Array]:
    """E. coli. The letter of a list's item is followed by a word that the text also has alone."""
    vocabulary = text.tokens.vocabulary
    at = np.flatnonzero((vocabulary.is_upper & (vocabulary.length == 1))[text.tokens.word])
    is_lower = text.is_content & ~vocabulary.is_capitalised
    at = at[text.is_one_of(".", at + 1) & is_lower[text.word(at + 2)]]
    number, forms = text.forms(at + 2)
    is_latin = [
        form.endswith(("i", "us", "is", "um", "a")) or english.lexicon().get(form, "FW") == "FW"
        for form in forms
    ]
    is_word = np.array([form.isalpha() and form.islower() for form in forms], dtype=bool)
    recurs = total(groups(text.lemmas(at), text.lemmas(at + 2))) >= 2
    at = at[is_word[number] & (np.array(is_latin, dtype=bool)[number] | recurs)]
    return at, at + 2


def _latin(text: _Text) -> tuple[Array, Array]:
    """In vitro, per capita: a word that has a Latin ending, and only follows such prepositions."""
    at = np.flatnonzero(text.tokens.vocabulary.among(_LATIN)[text.tokens.word])
    at = at[text.is_content[text.word(at + 1)]]
    if not len(at):
        return at, at
    noun = text.lemmas(at + 1)
    at = at[np.bincount(noun)[noun] >= _MOSTLY * text.uses[noun]]
    pair = groups(text.word(at), text.word(at + 1))
    forms, lexicon = text.tokens.vocabulary.forms, english.lexicon()

    def is_latin(place: int) -> bool:
        preposition, noun = (forms[word] for word in text.tokens.word[place : place + 2])
        has_plural = any(noun + ending in lexicon for ending in ("s", "es"))
        is_foreign = lexicon.get(noun.lower()) == "FW" or (noun.islower() and not has_plural)
        return is_foreign and bool(_LATIN_PHRASE.fullmatch(f"{preposition} {noun}".lower()))

    at = at[np.array([*map(is_latin, at[np.unique(pair, return_index=True)[1]])], dtype=bool)[pair]]
    return at, at + 1


def _misplaced(text: _Text) -> tuple[Array, Array]:
    """A function word where none can stand: "the off state", "a living will is"."""
    opening = text.places("in on off over under up out at by")
    opening = opening[text.is_content[text.word(opening + 1)]]
    closing = text.places("will can off up out")
    closing = closing[text.is_content[text.word(closing - 1)]] - 1
    is_lower = ~text.tokens.vocabulary.is_upper[text.word(opening - 1)]
    after_article = text.is_one_of("the an", opening - 1) & is_lower
    is_subject = text.is_one_of("is was has must may shall", closing + 2)
    found = []
    for at, misplaced in ((opening, after_article), (closing, is_subject)):
        pair = groups(text.lemmas(at), text.lemmas(at + 1))
        found.append(at[(total(pair) >= 2) & (total(pair, misplaced) >= total(pair) / 4)])
    first = np.concatenate(found)
    return first, first + 1


def _as_adjective(text: _Text) -> tuple[Array, Array]:
    """ "Several" is no quantifier where it recurs beside an adjective and before no plural."""
    at = text.places("several")
    at = at[text.is_one_of("and or", at - 1) & text.is_content[text.word(at - 2)]]
    at = at[text.has_tag(at - 2, Tag.ADJECTIVE)]
    pair = groups(text.lemmas(at - 2), text.lemmas(at - 1))
    at = at[(total(pair) >= 2) & (total(pair, ~text.is_plural(at + 1)) >= 2)]
    return at - 2, at


def _recurrent(text: _Text, words: str, least: int) -> tuple[Array, Array]:
    """The places of some function words between two words that recur with them, and groups."""
    at = text.places(words)
    at = at[text.is_content[text.word(at - 1)] & text.is_content[text.word(at + 1)]]
    if not len(at):
        return at, at
    phrase = groups(text.lemmas(at - 1), text.lemmas(at), text.lemmas(at + 1))
    recurs = variety(phrase, text.lemmas(at - 3), text.lemmas(at - 2), text.lemmas(at + 2)) >= least
    return at[recurs], intern(phrase[recurs])[0]


def _with_preposition(text: _Text) -> tuple[Array, Array]:
    """State of charge: a singular noun with no article, which has little other use in the text."""
    at, phrase = _recurrent(text, "of to at on in for against per", _RECURRENT)
    if not len(at):
        return at, at
    count, is_capitalised = total(phrase), text.tokens.vocabulary.is_capitalised
    is_bare = text.is_noun(at - 1) & text.is_noun(at + 1) & ~text.is_plural(at + 1)
    # "Accession of Croatia" is about a thing that has a name.
    is_bare &= is_capitalised[text.word(at + 1)] <= is_capitalised[text.word(at - 1)]
    left, right = (count / text.uses[text.lemmas(at + side)] for side in (-1, 1))
    cohesive = (right >= _COHESIVE) | ((left >= _COHESIVE) & (right >= _COHESIVE / 3))
    is_whole = cohesive & (total(phrase, is_bare & ~text.is_noun(at + 2)) >= _MOSTLY * count)
    # Signal to noise ratio. After "of", the two nouns are a term of their own.
    has_head = _shared(text, phrase, at + 2) & is_bare & ~text.is_one_of("of", at)
    has_head &= np.minimum(left, right) >= _COHESIVE
    keep = is_whole | has_head
    return at[keep] - 1, (at + 1 + has_head)[keep]


def _with_conjunction(text: _Text) -> tuple[Array, Array]:
    """Two words that the text never parts (null and void), or that take a singular verb."""
    at, phrase = _recurrent(text, "and or", 2)
    if not len(at):
        return at, at
    count, first, last = total(phrase), at - 1, at + 1
    never_apart = count >= np.maximum(*(text.uses[text.lemmas(end)] for end in (first, last)))
    is_and = text.is_one_of("and", at) & (count >= _RECURRENT)
    is_doublet = never_apart & (text.has_tag(first, Tag.ADJECTIVE) | (is_and & text.is_noun(first)))
    is_doublet &= total(phrase, ~text.is_noun(last + 1)) > count / 2

    keep = np.ones(len(at), dtype=bool)
    for end, step in ((first, -1), (last, 1)) * 2:
        shared = _shared(text, phrase, end + step)
        keep &= shared | (total(phrase, shared) == 0)
        end += step * shared
    signs = 1 * text.is_one_of("a an each every", first - 1) + text.is_one_of(
        "is was has", last + 1
    )
    is_one = is_and & (total(phrase, signs * keep) >= 2) & text.is_noun(at - 1) & text.is_noun(last)
    is_one &= total(phrase, text.is_plural(last) | text.is_one_of("of", first - 1)) < count / 2
    is_two = text.is_one_of("between both", first - 1) | text.is_one_of("between both", first - 2)
    is_two |= text.is_one_of("are were have", last + 1) & ~text.is_plural(last)
    keep &= (is_one | (is_doublet & (last - first == 2))) & (total(phrase, is_two) == 0)
    return first[keep], last[keep]


def _shared(text: _Text, phrase: Array, at: Array) -> Array:
    """A mask of the places that hold the noun which most uses of their phrase have there."""
    return (total(groups(phrase, text.lemmas(at))) >= _MOSTLY * total(phrase)) & text.is_noun(at)


def _abbreviated(text: _Text) -> tuple[Array, Array]:
    """Combined heat and power (CHP): whatever the text has an acronym for is one thing."""
    vocabulary, word = text.tokens.vocabulary, text.tokens.word
    at = np.flatnonzero(vocabulary.among("(")[word])
    is_acronym = vocabulary.is_spelt & vocabulary.is_capitalised & (vocabulary.length <= _LONGEST)
    at = at[
        is_acronym[text.word(at + 1)]
        & text.is_one_of(")", at + 2)
        & text.is_content[text.word(at - 1)]
    ]
    distinct = np.unique(
        groups(*(text.word(at + step) for step in range(-3, 2))), return_index=True
    )[1]
    phrases: dict[int, list[Array]] = {}
    for bracket in at[distinct].tolist():
        before = [vocabulary.forms[own] for own in word[max(bracket - _LONGEST, 0) : bracket]]
        if size := _spelt_out(vocabulary.forms[word[bracket + 1]], before):
            phrases.setdefault(size, []).append(text.lemmas(np.arange(bracket - size, bracket)))
    first, last = [at[:0]], [at[:0]]
    for size, rows in phrases.items():
        first.append(occurrences(text.lemma[word], np.array(rows))[0])
        last.append(first[-1] + size - 1)
    return np.concatenate(first), np.concatenate(last)


def _spelt_out(acronym: str, words: list[str]) -> int:
    """How many of the last words have the acronym's initials, if a function word is among them.

    >>> _spelt_out("VaR", ["daily", "value", "at", "risk"])
    3
    """
    for size in range(3, len(words) + 1):
        phrase = [word.lower() for word in words[-size:]]
        links = [word in english.FUNCTION_WORDS for word in phrase]
        if any(links) and not links[0] and all(word[0].isalpha() for word in phrase):
            initials = (
                re.escape(word[0]) + "?" * link for word, link in zip(phrase, links, strict=True)
            )
            if re.fullmatch("".join(initials) + "s?", acronym.lower()):
                return size
    return 0
