"""What pretrained encoders know of each word, as shipped tables of small vectors.

A word that is not in a table is put together from the longest entries that it holds.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation, MatchKind
from scipy.sparse import csr_array

from graphterm.arrays import Array
from graphterm.combined.parameters import PARAMETERS

_NOT_A_LETTER = re.compile("[^a-z]+")


class WordVectors(NamedTuple):
    """A row for each word, which is zero for symbols and for the words of another script."""

    usage: Array  # from a masked language model: near for words that fit the same sentences
    meaning: Array  # from a paraphrase model: near for words of one subject
    beginning: Array  # the `usage` of its first character or, in English, its first piece
    ending: Array


def word_vectors(forms: list[str], language: str) -> WordVectors:
    """The vectors of some plain forms."""
    table = _table(language)
    if language == "zh":
        parts = table.split(forms)
        heads, tails = (table.split([form[end] for form in forms]) for end in (0, -1))
    else:
        # An entry that begins a word starts with a space.
        words = [" " + _NOT_A_LETTER.sub(" ", form.lower()) for form in forms]
        parts = heads = tails = table.split(words)
    # The mean of several vectors is shorter than each of them, so their sum is divided by less.
    scale = np.diff(parts.indptr).clip(1)[:, np.newaxis].astype(np.float32) ** -0.75
    vectors = (
        parts @ table.usage * scale,
        parts @ table.meaning * scale,
        _entry_at(heads, heads.indptr[:-1], table.usage),
        _entry_at(tails, tails.indptr[1:] - 1, table.usage),
    )
    return WordVectors(*(np.float32(PARAMETERS.vector_scale) * part for part in vectors))


def _entry_at(parts: csr_array, places: Array, vectors: Array) -> Array:
    has_parts = np.diff(parts.indptr) > 0
    chosen = np.zeros((len(places), vectors.shape[1]), dtype=np.float32)
    chosen[has_parts] = vectors[parts.indices[places[has_parts]]]
    return chosen


@dataclass(frozen=True, eq=False)
class _Table:
    entries: AhoCorasick
    usage: Array
    meaning: Array

    def split(self, words: list[str]) -> csr_array:
        """Words × entries: the entries that each word consists of, from left to right."""
        matches = self.entries.find_matches_as_indexes("\n".join(words))
        entry, start, _ = np.array(matches, dtype=np.int64).reshape(-1, 3).T
        lengths = np.fromiter(map(len, words), np.int64, len(words)) + 1
        bounds = np.searchsorted(start, np.append(0, np.cumsum(lengths)))
        ones = np.ones(len(entry), dtype=np.float32)
        return csr_array((ones, entry.copy(), bounds), shape=(len(words), len(self.usage)))


@cache
def _table(language: str) -> _Table:
    with np.load(Path(__file__).with_name(f"vectors-{language}.npz")) as file:
        entries = AhoCorasick(
            file["entries"].tobytes().decode().split("\n"),
            matchkind=MatchKind.LeftmostLongest,
            implementation=Implementation.NoncontiguousNFA,  # the quickest to build
        )
        return _Table(entries, file["usage"], file["meaning"])
