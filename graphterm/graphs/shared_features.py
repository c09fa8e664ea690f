"""What terms can have in common, by shallow syntax: their parts, and the words around them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from graphterm.arrays import Array, intern, ranges, run_starts
from graphterm.candidates.fingerprints import scramble
from graphterm.candidates.table import Candidates
from graphterm.languages.tags import Tag
from graphterm.languages.vocabulary import ACRONYM_MARK, PLURAL_MARK

CONJUNCTIONS = ("、", "和", "与", "及", "以及", "或", "或者", "and", "or", "nor", "&")
_LIST_ITEM_TOKENS = 6
_VERB_REACH = 4  # tokens
# A frequent term shows its contexts by a sample, so edges grow with the terms and not the text.
_CONTEXTS = 50
# The key of a word that is kept apart from its look-alike ends in a control character.
_LEGIBLE_MARKS = str.maketrans(
    dict.fromkeys(map(chr, range(9)), " (parted)")
    | {ACRONYM_MARK: " (acronym)", PLURAL_MARK: " (plural)"}
)


class Features(NamedTuple):
    """One kind of feature: a row for each time that a term has one."""

    kind: str
    term: Array
    key: Array  # equal for the terms that share the feature
    name: Callable[[int], str]  # of the feature that has a key


def shared_features(terms: Candidates) -> Iterator[Features]:
    """Every kind of feature of some terms."""
    yield from _parts(terms)
    yield from _contexts(terms)
    yield _lists(terms)


def heads(terms: Candidates) -> Array:
    """Each term's head, as a token: its last word, or the one before "of"."""
    first, last = terms.earliest
    tokens = terms.tokens
    of = np.flatnonzero(tokens.vocabulary.among(["of"])[tokens.word])
    next_of = np.append(of, len(tokens))[np.searchsorted(of, first + 1)]
    return np.where(next_of < last, next_of - 1, last)


def _parts(terms: Candidates) -> Iterator[Features]:
    vocabulary, word = terms.tokens.vocabulary, terms.tokens.word
    first, last = terms.earliest
    each, head, length = np.arange(len(terms)), heads(terms), last - first + 1
    owner, inside = np.repeat(each, length), ranges(first, length)
    modifies = inside != head[owner]

    def pieces(
        kind: str, term: Array, at: Array, cut: Callable[[str, bool], list[str]]
    ) -> Features:
        """Each distinct word is cut once. `cut` is also told whether the word is Chinese."""
        number, used = intern(word[at])
        cuts = [cut(vocabulary.keys[one], vocabulary.is_han[one]) for one in used.tolist()]
        key, names = intern(np.array([piece for cut in cuts for piece in cut], dtype=object))
        sizes = np.fromiter(map(len, cuts), np.int64, len(cuts))
        rows = ranges((np.cumsum(sizes) - sizes)[number], sizes[number])
        holders = np.repeat(term, sizes[number])
        return Features(kind, holders, key[rows], lambda one: names[one].translate(_LEGIBLE_MARKS))

    yield _words("head", terms, each, head)
    yield _words("modifier", terms, owner[modifies], inside[modifies])
    yield pieces("ending", each, head, lambda key, han: [key[-1 if han else -3 :]])
    yield pieces("beginning", each, first, lambda key, han: [key[: 1 if han else 4]])
    yield pieces("characters", owner, inside, _characters)
    classes = vocabulary.tag[word[first]].astype(np.int64) << 16 | vocabulary.tag[word[last]]
    yield Features("word classes", each, classes << 8 | length.clip(max=4), _name_classes)


def _characters(key: str, is_han: bool) -> list[str]:
    """
    >>> _characters("叶片", True), _characters("rotor", False)
    (['叶', '片'], ['roto', 'otor'])
    """
    return list(key) if is_han else [key[at : at + 4] for at in range(max(len(key) - 3, 1))]


def _name_classes(key: int) -> str:
    first, last, length = Tag(key >> 24).name, Tag(key >> 8 & 0xFFFF).name, key & 0xFF
    return " ".join([first, *["…"] * (length - 2), last][-length:]).lower()


def _contexts(terms: Candidates) -> Iterator[Features]:
    tokens, vocabulary = terms.tokens, terms.tokens.vocabulary
    lots = scramble(terms.first) >> np.uint64(32)
    rows = np.flatnonzero(lots < (2**32 * _CONTEXTS / terms.frequency)[terms.candidate])
    term, (first, last) = terms.candidate[rows], terms.spans.where(rows)
    before, after = _words("before", terms, term, first - 1), _words("after", terms, term, last + 1)
    yield Features("word before", *before[1:])
    yield Features("word after", *after[1:])

    def name_frame(key: int) -> str:
        return f"{before.name(key >> 32)} _ {after.name(key & 0xFFFFFFFF)}"

    yield Features("frame", term, before.key.astype(np.int64) << 32 | after.key, name_frame)
    verbs = np.flatnonzero(np.isin(vocabulary.tag, (Tag.VERB, Tag.PARTICIPLE))[tokens.word])
    verb = np.append(-len(tokens), verbs)[np.searchsorted(verbs, first)]
    governs = first - verb <= _VERB_REACH
    governs[governs] = tokens.sentence[verb[governs]] == tokens.sentence[first[governs]]
    yield _words("verb", terms, term[governs], verb[governs])


def _words(kind: str, terms: Candidates, term: Array, at: Array) -> Features:
    """The word at some tokens, in any of its spellings."""
    vocabulary = terms.tokens.vocabulary
    lemma = vocabulary.lemma
    spelling = np.unique(lemma, return_index=True)[1]

    def name(key: int) -> str:
        return vocabulary.spellings[spelling[key]].replace("\n", "¶")

    return Features(kind, term, lemma[terms.tokens.word[at]], name)


def _lists(terms: Candidates) -> Features:
    """The terms on either side of the conjunctions of one list, as in "A, B and C"."""
    tokens, vocabulary = terms.tokens, terms.tokens.vocabulary
    is_conjunction = vocabulary.among(CONJUNCTIONS)
    joins = is_conjunction | vocabulary.among([","])
    at = np.flatnonzero(joins[tokens.word])
    # A Chinese comma parts clauses, and a run of English commas is a list only with an "and".
    at = at[is_conjunction[tokens.word[at]] | ~tokens.is_chinese[tokens.sentence[at]]]
    opens = run_starts(tokens.sentence[at]) | (np.diff(at, prepend=0) > _LIST_ITEM_TOKENS)
    number = np.cumsum(opens)
    is_list = np.bincount(number, is_conjunction[tokens.word[at]]) > 0
    list_at = np.zeros(len(tokens), dtype=np.int32)
    list_at[at] = number * is_list[number]
    beside = np.maximum(list_at[terms.first - 1], list_at[terms.last + 1])
    rows = np.flatnonzero(beside)
    return Features("list", terms.candidate[rows], beside[rows], str)
