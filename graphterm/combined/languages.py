"""What the shipped model makes of the text of one language."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from graphterm.arrays import Array, among_greatest, round_significant
from graphterm.candidates.table import Candidates, Spans, union
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.passages import LanguageText
from graphterm.combined.relevance import Relations


@dataclass(frozen=True, eq=False)
class LanguageTerms:
    """The candidates of one language, before any verdict."""

    text: LanguageText
    candidates: Candidates
    contributions: pd.DataFrame  # a row for each candidate, whose sum is its `log_odds`
    long_forms: pd.Series  # the fingerprint of each abbreviation's long form, under its own

    @cached_property
    def log_odds(self) -> Array:
        return self.contributions.to_numpy().sum(axis=1)

    @cached_property
    def likeliest(self) -> Candidates:
        """Those that are in the relation graph, whatever the user has judged."""
        merit = self.log_odds + PARAMETERS.frequency_power * np.log(self.candidates.frequency)
        keep = among_greatest(round_significant(merit), PARAMETERS.max_relation_terms)
        return self.candidates.subset(keep)

    def relations(self, judged: Spans) -> Relations:
        """The graph of the likeliest, and of the strings at the spans `judged`."""
        terms = self.likeliest
        if len(judged.first):
            judged = judged.where(terms.locate(judged.fingerprints(terms.tokens)) < 0)
            terms = Candidates.of(terms.tokens, union(terms.spans, judged))
        # A string that is no candidate has even odds.
        rows = self.candidates.locate(terms.fingerprint)
        return Relations(
            terms, self.contributions.reindex(rows, fill_value=0).to_numpy(dtype=float)
        )
