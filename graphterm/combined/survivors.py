"""Thinning the wide candidates to those that are worth describing."""

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.table import Candidates

# So low that the candidates below it hold about one in a hundred of the terms.
_LEAST = 0.0015
MAX_SURVIVORS = 250_000


def survivors(candidates: Candidates, chance: Array) -> Array:
    """A mask of the candidates whose occurrences have, together, some chance of being a term."""
    evidence = np.bincount(candidates.candidate, chance, len(candidates))
    evidence /= np.sqrt(candidates.frequency)
    least = _LEAST
    if len(evidence) > MAX_SURVIVORS:
        least = max(least, np.partition(evidence, -MAX_SURVIVORS - 1)[-MAX_SURVIVORS - 1])
    return evidence > least
