"""Finding the strings of a user's list in the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from ahocorasick_rs import AhoCorasick

from graphterm.arrays import Array
from graphterm.candidates.implied import implied_among
from graphterm.candidates.table import Spans, union
from graphterm.languages.matching import comparable
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import list_forms, variant_key


@dataclass(frozen=True)
class Matches:
    """Where the strings of a list occur as whole words."""

    spans: Spans
    fingerprints: Array  # of the candidates that they are
    missing: list[str]  # the strings that do not occur
    miscut: list[str]  # those of them that do, but with an end inside a Chinese word


def find(tokens: Tokens, strings: Sequence[str]) -> Matches:
    """Find each string under any of its spellings."""
    none = np.zeros(0, dtype=np.int32)
    if not strings:
        return Matches(Spans(none, none), none.astype(np.uint64), [], [])
    vocabulary = tokens.vocabulary
    forms = list_forms(strings)
    spans, found, seen = _search(tokens, vocabulary.keys, list(map(vocabulary.key, forms)))
    # A string that is no row's spelling may be "led lamp" for LED lamp, or have lost its spaces.
    for loose_key in (variant_key, comparable):
        if found.all() or (loose_key is variant_key and not vocabulary.special_keys):
            continue
        words = [form if form.isspace() else loose_key(form) for form in vocabulary.forms]
        rest = ["" if done else loose_key(form) for form, done in zip(forms, found, strict=True)]
        more, also_found, also_seen = _search(tokens, words, rest)
        spans, found, seen = union(spans, more), found | also_found, seen | also_seen
    spans = union(spans)
    return Matches(
        spans,
        np.union1d(spans.fingerprints(tokens), implied_among(tokens, [*compress(forms, ~found)])),
        missing=list(compress(strings, ~found)),
        miscut=list(compress(strings, seen & ~found)),
    )


def _search(tokens: Tokens, words: list[str], patterns: list[str]) -> tuple[Spans, Array, Array]:
    """The whole-word matches, and masks of the patterns that have one or could with other cuts."""
    numbers = np.flatnonzero([bool(pattern) for pattern in patterns])
    lengths = np.fromiter(map(len, words), np.int64, len(words))[tokens.word]
    ends = np.cumsum(lengths)
    stream = "".join(np.array(words, dtype=object)[tokens.word].tolist())
    automaton = AhoCorasick([patterns[number] for number in numbers])
    matches = automaton.find_matches_as_indexes(stream, overlapping=True)
    pattern, start, end = np.array(matches, dtype=np.int64).reshape(-1, 3).T
    first, last = np.searchsorted(ends, start, side="right"), np.searchsorted(ends, end)
    opens, closes = ends[first] - lengths[first] == start, ends[last] == end
    han = tokens.vocabulary.is_han | tokens.vocabulary.is_phrase
    cuttable = (opens | han[tokens.word[first]]) & (closes | han[tokens.word[last]])

    def having(rows: Array) -> Array:
        return np.bincount(numbers[pattern[rows]], minlength=len(patterns)) > 0

    return Spans(first, last).where(opens & closes), having(opens & closes), having(cuttable)
