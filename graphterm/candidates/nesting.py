"""Which candidates lie inside which."""

import numpy as np

from graphterm.arrays import Array, count_pairs, ranges
from graphterm.candidates.table import Candidates, Spans

_RIVAL = 0.5  # how likely a recurring candidate must be, against one within it, to hide that


def rows_inside(candidates: Candidates, spans: Spans) -> tuple[Array, Array]:
    """Each pair of a span and a shorter occurrence that lies within it, by their row numbers."""
    start = np.searchsorted(candidates.first, spans.first).astype(np.int32)
    count = np.searchsorted(candidates.first, spans.last, side="right") - start
    span, row = np.repeat(np.arange(len(start), dtype=np.int32), count), ranges(start, count)
    last, end = candidates.last[row], spans.last[span]
    within = (last < end) | ((last == end) & (candidates.first[row] > spans.first[span]))
    return span[within], row[within]


def nested_pairs(candidates: Candidates) -> tuple[Array, Array]:
    """Each pair of a candidate and a shorter one that it contains as whole words."""
    outer, row = rows_inside(candidates, candidates.earliest)
    if candidates.implied:  # "input layer" spans "output layer", but contains only "input"
        is_written = candidates.is_in_full[candidates.earliest_rows[outer]]
        contained = is_written | (candidates.last[row] == candidates.earliest.first[outer])
        outer, row = outer[contained], row[contained]
    outer, inner, _ = count_pairs(outer, candidates.candidate[row])
    return outer, inner


def fragments(
    candidates: Candidates, probability: Array, among: Array, is_copy: Array
) -> tuple[Array, Array]:
    """Find the candidates that are only pieces of one longer candidate.

    A candidate that also stands alone, or inside two different terms, is no fragment. Nor is one
    that is far likelier than the longer candidate, which is then a term with a stray word.

    Parameters
    ----------
    candidates
        With their occurrences.
    probability
        Of each candidate.
    among
        A mask of the candidates to compare.
    is_copy
        A mask of the occurrences in copied passages, which do not count.

    Returns
    -------
    tuple of numpy.ndarray
        Pairs of candidates' numbers: the whole, and a fragment of it.
    """
    some, numbers = candidates.subset(among), np.flatnonzero(among)
    outer, inner = nested_pairs(some)
    counts, short = ~is_copy[among[candidates.candidate]], some.short_forms
    counts_in_full = counts & ~short.is_row if short else counts
    in_full = np.bincount(some.candidate, counts_in_full, len(some))[outer]
    # Every occurrence of the longer one holds the shorter, so equal counts leave no other.
    enclosed = np.bincount(some.candidate, counts, len(some))[inner] <= in_full
    outer, inner = numbers[outer], numbers[inner]
    enclosed &= probability[outer] >= np.where(in_full > 1, _RIVAL, 1) * probability[inner]
    return outer[enclosed], inner[enclosed]
