"""From the judgement of each gap to the chance that a stretch of text is a term."""

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.table import Spans
from graphterm.combined.boundaries import Boundaries

# The gaps inside a term are not independent evidence. At full weight, long terms would lose out.
_INSIDE = 0.5


def chances(spans: Spans, boundaries: Boundaries, pair_before: Array) -> Array:
    """The chance that a term starts at each span, runs through it and ends with it.

    `pair_before` is, for each token, the pair of words that it ends.
    """
    running = np.cumsum(_INSIDE * boundaries.continues[pair_before], dtype=float)
    total = (running[spans.last] - running[spans.first]).astype(np.float32)
    total += boundaries.starts[pair_before][spans.first]
    total += boundaries.ends[pair_before[1:]][spans.last]
    return np.exp(total, out=total)
