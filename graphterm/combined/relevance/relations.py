"""The relation graph of one language's likeliest candidates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from graphterm.arrays import Array, ranges
from graphterm.candidates.table import Candidates
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability.vectors import word_vectors
from graphterm.graphs.relation_graph import RelationGraph
from graphterm.graphs.shared_features import heads


@dataclass(frozen=True, eq=False)
class Relations:
    """The graph is built when it is first needed, and no verdict changes it."""

    terms: Candidates
    evidence: Array  # a row for each of them: the shipped model's contributions to its log-odds

    @cached_property
    def log_odds(self) -> Array:
        return self.evidence.sum(axis=1)

    @cached_property
    def probability(self) -> Array:
        return expit(self.log_odds)

    @cached_property
    def reliability(self) -> float:
        """From 0 to 1: how far this text's terms can speak for its field."""
        expected = self.probability.sum()
        return float(expected / (expected + PARAMETERS.telling_terms))

    @cached_property
    def graph(self) -> RelationGraph:
        is_likely = self.probability >= PARAMETERS.min_probability
        return RelationGraph.of(self.terms, is_likely, PARAMETERS.edge_weights)

    @cached_property
    def features(self) -> csr_array:
        """Terms × shared features, for a classifier: each kind has the length 1 in each row."""
        blocks = []
        for weights in (shared.weights for shared in self.graph.shared):
            sizes = np.diff(weights.indptr)
            values = np.repeat(sizes.clip(1) ** -0.5, sizes)
            blocks.append(csr_array((values, weights.indices, weights.indptr), weights.shape))
        return csr_array(hstack(blocks, format="csr"))

    @cached_property
    def vectors(self) -> Array:
        """The shipped vector of each term's head, and that of all its words; each of length 1."""
        tokens, (first, last) = self.terms.tokens, self.terms.earliest
        words, length = (
            word_vectors(tokens.vocabulary.forms, tokens.language or "zh"),
            last - first + 1,
        )
        inside = words.meaning[tokens.word[ranges(first, length)]]
        of_all = np.add.reduceat(inside, np.cumsum(length) - length)
        parts = words.usage[tokens.word[heads(self.terms)]], of_all
        return np.hstack(
            [part / np.linalg.norm(part, axis=1, keepdims=True).clip(1e-9) for part in parts]
        )

    def restarts(self, verdict: Array) -> pd.DataFrame:
        """Each term's share of the restarts of the walk from the terms, and of that against them.

        `verdict` is the user's on each: 1 (a term), 0 (not one) or -1 (none).
        """
        sureness = self._sureness.mul(verdict < 0, axis="index")
        restarts = (sureness / sureness.sum()).fillna(0)
        restarts += PARAMETERS.verdict_restart * (verdict[:, np.newaxis] == (1, 0))
        return (restarts / restarts.sum()).fillna(0)

    @cached_property
    def _sureness(self) -> pd.DataFrame:
        # A seed counts by how much it has in common with others, so a stray one counts for little.
        degree = self.graph.adjacency[: len(self.terms)].sum(axis=1) ** PARAMETERS.degree_power
        columns = {
            "restart": degree * self.probability**PARAMETERS.term_sureness,
            "restart_against": degree * (1 - self.probability) ** PARAMETERS.non_term_sureness,
        }
        return pd.DataFrame(columns)
