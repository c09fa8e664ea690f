"""Which spellings a termbase takes for one term."""

import re
from collections.abc import Mapping
from functools import lru_cache

from graphterm.languages.matching import comparable
from graphterm.languages.vocabulary import list_forms, variant_key

_WORD = re.compile("[A-Za-z]{2,}")
_PARTED_MARK = "\x03"  # cleaned text never holds it


def spelling_keys(term: str, special_keys: Mapping[str, str]) -> tuple[str, ...]:
    """What spellings of a term may share, from the strictest to the loosest."""
    if special_keys and any(word in special_keys for word in _WORD.findall(term)):
        return term, "\0\0" + variant_key(list_forms([term])[0], special_keys)
    return _usual_keys(term)


@lru_cache(maxsize=1 << 17)  # a review reads the same terms again for every change
def _usual_keys(term: str) -> tuple[str, str, str]:
    (form,) = list_forms([term])
    return term, "\0" + comparable(form), "\0\0" + variant_key(form)


def parting_keys(variant: str, term: str) -> dict[str, str]:
    """Keys of their own for the words in which a spelling differs from a term that it resembles.

    >>> sorted(parting_keys("listed securities", "listed security"))
    ['SECURITIES', 'Securities', 'securities']
    >>> sorted(parting_keys("AIDS", "aids")), parting_keys("SOC", "state of charge")
    (['AIDS'], {})
    """
    own, others = _WORD.findall(variant), _WORD.findall(term)
    if not are_alike(variant, term) or len(own) != len(others):
        return {}
    keys: dict[str, str] = {}
    for word, other in zip(own, others, strict=True):
        if word.lower() != other.lower():
            cases = (word, word.lower(), word.title(), word.upper())
            keys |= dict.fromkeys(cases, word.lower() + _PARTED_MARK)
    if not keys:  # they differ in letter case alone
        keys = {word: word.lower() + _PARTED_MARK for word in own if word not in others}
    return keys


def are_alike(one: str, other: str) -> bool:
    """Whether two spellings differ only in case, number, hyphens, spaces or script."""
    return not set(_usual_keys(one)).isdisjoint(_usual_keys(other))
