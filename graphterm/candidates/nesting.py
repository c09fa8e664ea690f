"""Which candidates lie inside which."""

import numpy as np

from graphterm.arrays import Array, count_pairs, ranges
from graphterm.candidates.table import Candidates, Spans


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
    outer, inner, _ = count_pairs(outer, candidates.candidate[row])
    return outer, inner
