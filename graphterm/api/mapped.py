"""Choosing the terms of a result that a map shows."""

import numpy as np
import pandas as pd

from graphterm.api.term_table import term_table
from graphterm.arrays import Array
from graphterm.candidates.table import Candidates
from graphterm.methods.ranking import Ranking


def mapped(ranking: Ranking, rows: Array) -> tuple[Candidates, pd.DataFrame]:
    """The given candidates as a set of their own, and its rows of the term table."""
    keep = np.zeros(len(ranking.candidates), dtype=bool)
    keep[rows] = True
    return ranking.candidates.subset(keep), term_table(ranking, np.flatnonzero(keep))
