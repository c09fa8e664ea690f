"""Spellings that look like variants: does this corpus use them as one word, or as two?

It is decided once for a corpus, so a word has the same variant key wherever it stands.
"""

import re
from collections.abc import Iterator
from itertools import compress

from graphterm.arrays import Array
from graphterm.languages import english
from graphterm.languages.tokens import Tokens
from graphterm.languages.usage import Usage
from graphterm.languages.vocabulary import ACRONYM_MARK, PLURAL_MARK

_ALIKE = 0.25  # from this overlap of their phrases on, two spellings are one word
_COUNTED = 0.2  # the share of a singular's uses with "a" or "each" that makes it a count noun
_LONGEST_ACRONYM = 4  # a longer word in capitals is likelier to be stressed: the SELLER shall
# Has a vowel, and starts as English words do. The lexicon also has short forms: rpm, ac, cpu.
_SPEAKABLE = re.compile("(?=...)(?=.*[aeiouy])(?:[aeiouys]|.[aeiouyhlrw]|kn)")


def special_keys(tokens: Tokens) -> dict[str, str]:
    """The words whose variant keys in this corpus are not the usual ones, with their keys."""
    vocabulary = tokens.vocabulary
    forms = {form for form in compress(vocabulary.forms, vocabulary.is_spelt) if form.isalpha()}
    small = {form.lower() for form in forms if form.islower() or form.istitle()}
    stems = {form.removesuffix("s") for form in forms}
    capitals = [stem for stem in stems if len(stem) > 1 and stem.isupper()]
    capitals = [word for word in capitals if not small.isdisjoint(_small_forms(word))]
    plurals = {word: found for word in small if (found := _doubtful_singulars(word, small))}
    if not capitals and not plurals:
        return {}
    words = {word for plural, singulars in plurals.items() for word in (plural, *singulars)}
    words.update(*map(_small_forms, capitals))
    spellings = {spelling for word in words for spelling in (*_cases(word), word.upper() + "s")}
    usage = Usage(tokens, spellings)

    keys: dict[str, str] = {}
    for plural, singulars in plurals.items():
        key = _key_of_plural(plural, singulars, usage)
        keys |= dict.fromkeys(_cases(plural), key)
    for word in sorted(capitals):
        keys.update(_keys_of_capitals(word, keys.get(word.lower()), usage))
    return keys


def _cases(word: str) -> tuple[str, str, str]:
    return word, word.title(), word.upper()


def _small_forms(capitals: str) -> set[str]:
    """The words in small letters that a word in capitals might be a variant of."""
    lower = capitals.lower()
    return {lower, lower + "s", lower.removesuffix("s")} if len(lower) > 2 else {lower}


def _in_small_letters(usage: Usage, *words: str) -> Array:
    return usage.places(spelling for word in words for spelling in (word, word.title()))


def _doubtful_singulars(word: str, small: set[str]) -> list[str]:
    """The singulars in the corpus that the word may or may not be the plural of."""
    if not word.endswith("s") or (usual := english.singular(word)) == word:
        return []
    greek = word.removesuffix("es") + "is"  # bases is the plural of base and of basis
    if word.endswith(("ses", "xes")) and greek != usual and greek in small:
        return [usual, greek]
    return [usual] if word in english.PLURAL_SENSES and usual in small else []


def _key_of_plural(plural: str, singulars: list[str], usage: Usage) -> str:
    plurals = _in_small_letters(usage, plural)
    if len(singulars) > 1:

        def support(singular: str) -> tuple[int, bool]:
            places = _in_small_letters(usage, singular)
            return usage.shares_phrases(plurals, places).sum(), len(places) > 0

        return max(singulars, key=support)
    places = _in_small_letters(usage, singular := singulars[0])
    if plural in english.PLURALS_OF_MASS_NOUNS and usage.is_counted(places).mean() >= _COUNTED:
        return singular
    return singular if usage.overlap(places, plurals) >= _ALIKE else plural + PLURAL_MARK


def _keys_of_capitals(word: str, small_key: str | None, usage: Usage) -> Iterator[tuple[str, str]]:
    lower, own = word.lower(), usage.places([word, word + "s"])
    stressed = bool(usage.is_shouted(own).mean() > 0.5)
    if not stressed and _is_acronym(word, own, usage):
        for spelling in (word, word + "s"):
            yield spelling, lower + ACRONYM_MARK
    elif word.endswith("S") and _is_plural(word, usage, stressed=stressed):
        yield word, small_key or english.singular(lower)


def _is_plural(word: str, usage: Usage, *, stressed: bool) -> bool:
    """By their spelling alone, PINS and CHIPS might be acronyms, like AIDS and HTTPS."""
    if len(word) <= _LONGEST_ACRONYM and word.lower() not in english.lexicon():
        return False
    return stressed or len(_in_small_letters(usage, word.lower())) > 0


def _is_acronym(word: str, own: Array, usage: Usage) -> bool:
    """Whether a word in capitals, in running text, is other than the same in small letters."""
    lower = word.lower()
    if len(word) == 2 and lower not in english.FUNCTION_WORDS:  # CO is not Co
        others = usage.places([word.title()])
        others = others[~usage.opens_sentence(others)]
    else:
        is_everyday = lower in english.lexicon() and _SPEAKABLE.match(lower)
        if not is_everyday and lower not in english.FUNCTION_WORDS:
            return False
        others = _in_small_letters(usage, *sorted(_small_forms(word)))
        others = others[usage.is_in_english(others)]
    is_noun = english.lexicon().get(lower) in ("NN", "NNS")
    if len(word) > _LONGEST_ACRONYM and is_noun and not usage.is_bracketed(own).any():
        return False
    return len(others) > 0 and usage.overlap(own, others) < _ALIKE
