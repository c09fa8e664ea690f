"""From the wide candidates to the few that are worth describing, and their description."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphterm.arrays import Array, among_greatest
from graphterm.candidates.table import Candidates

# So low that what falls below it adds next to nothing to average precision.
_LEAST = 0.0015
MAX_SURVIVORS = 250_000


@dataclass(frozen=True, eq=False)
class Evidence:
    """The candidates that survive, with the chance of each occurrence and the features of each."""

    candidates: Candidates
    chance: Array
    features: pd.DataFrame


def survivors(candidates: Candidates, chance: Array) -> Array:
    """A mask of the candidates whose occurrences have, together, some chance of being a term."""
    total = candidates.mean(chance) * np.sqrt(candidates.frequency)
    return (total > _LEAST) & among_greatest(total, MAX_SURVIVORS)
