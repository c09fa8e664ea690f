"""From the judgement of each gap to the chance that a stretch of text is a term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.table import Spans
from graphterm.combined.boundaries import Boundaries

# The gaps inside a term are not independent evidence. At full weight, long terms would lose out.
_INSIDE = 0.5


@dataclass(frozen=True, eq=False)
class Chances:
    """The boundaries of the pairs, laid along the text."""

    boundaries: Boundaries
    pair_before: Array  # for each token

    def of(self, spans: Spans) -> Array:
        """The chance that a term starts at each span, runs through it and ends with it."""
        total = (self._running[spans.last] - self._running[spans.first]).astype(np.float32)
        total += self.boundaries.starts[self.pair_before][spans.first]
        total += self.boundaries.ends[self.pair_before[1:]][spans.last]
        return np.exp(total, out=total)

    @cached_property
    def _running(self) -> Array:
        return np.cumsum(_INSIDE * self.boundaries.continues[self.pair_before], dtype=float)
