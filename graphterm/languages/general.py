"""How common words are in the language at large, by wordfreq's lists."""

import gzip
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import msgpack
import numpy as np

from graphterm.arrays import Array

# Just below the rarest word in the lists.
UNLISTED = 5e-9


@cache
def _buckets(language: str) -> list[list[str]]:
    """The words by frequency: those at place n are n centibels below certainty.

    `wordfreq.get_frequency_list` gives the same, but importing wordfreq, with its libraries for
    40 languages, takes 0.24 s of CPU time, and reading this file 0.04 s.
    """
    path = distribution("wordfreq").locate_file(f"wordfreq/data/large_{language}.msgpack.gz")
    _header, *buckets = msgpack.unpackb(gzip.decompress(Path(str(path)).read_bytes()))
    return buckets


def _frequencies(language: str, wanted: set[str]) -> dict[str, float]:
    return {
        word: 10 ** (-place / 100)
        for place, bucket in enumerate(_buckets(language) if wanted else [])
        for word in wanted.intersection(bucket)
    }


def general_frequency(forms: Sequence[str], is_han: Array) -> Array:
    """The share of running words that each plain form has, or `UNLISTED`."""
    shares = np.zeros(len(forms))
    for language, own in (("zh", is_han), ("en", ~is_han)):
        words = [forms[row].lower() for row in np.flatnonzero(own).tolist()]
        listed = _frequencies(language, set("-".join(words).split("-")) if words else set())
        # The lists split compounds such as "wind-driven", which are rarer than any of their parts.
        for word in filter(lambda word: "-" in word, words):
            rarest = min(listed.get(part, 0) for part in word.split("-"))
            listed[word] = rarest / 100 ** word.count("-")
        shares[own] = [listed.get(word, 0) for word in words]
    return np.maximum(shares, UNLISTED)
