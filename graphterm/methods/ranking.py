"""What every method returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates, Spans
from graphterm.combined.relevance import Relations
from graphterm.graphs.scores import DocumentScores


@dataclass(frozen=True, eq=False)
class Ranking:
    """A method's verdict on a set of candidates."""

    candidates: Candidates
    table: pd.DataFrame  # a row for each candidate: `score`, and what it was made of
    document_scores: DocumentScores  # and through them the graphs that belong to this ranking
    is_term: Array | None = None  # where the list should end, if the method knows
    is_name: Array | None = None  # which are names or identifiers, if the method knows
    # For some candidates' numbers, a row each: how far each kind of evidence moved the log-odds.
    reasons: Callable[[Array], pd.DataFrame] | None = None
    # For the place of a string that is no candidate: the step at which it dropped out, and why.
    why_absent: Callable[[Spans], tuple[str, str]] | None = None
    learner: Any = None  # the fitted estimator, if the method learns
    # Each language's relation graph, if the method has any, and the verdict on each of its terms.
    relations: Sequence[tuple[Relations, Array]] = ()
    sampled: float = 0.0  # the share of the occurrences that the documents' graphs go without

    @cached_property
    def described_scores(self) -> DocumentScores:
        """The `document_scores`, on graphs whose candidates carry their final `score`."""
        rows = self.candidates.locate(self.document_scores.graphs.candidates.fingerprint)
        return self.document_scores.showing(score=self.table["score"].to_numpy(dtype=float)[rows])

    def order(self) -> Array:
        """The candidates, best first. Ties go to the more frequent, then to the earlier one."""
        score = round_significant(self.table["score"].to_numpy(dtype=float))
        return np.lexsort((-self.candidates.frequency, -score))
