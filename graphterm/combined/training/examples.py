"""What a labelled corpus teaches each part of the model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit

from graphterm.arrays import Array, ranges
from graphterm.candidates.table import Candidates, total_within
from graphterm.combined.probability.boundaries import boundary_inputs
from graphterm.combined.probability.candidate_features import candidate_features
from graphterm.combined.probability.estimation import own_log_odds, prune
from graphterm.combined.probability.network import Network
from graphterm.combined.probability.wording import wording_inputs
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.combined.training.descent import Examples
from graphterm.combined.training.parameters import PARAMETERS


def boundary_examples(corpus: LabelledCorpus) -> Examples:
    """The places between two tokens that lie in or beside a possible term."""
    first, last = corpus.spans
    at = np.flatnonzero(np.bincount(ranges(first, last - first + 2)))
    bigram, labels = corpus.text.bigrams.before[at], corpus.boundaries[at]
    # A frequent pair counts for less each time.
    weights = corpus.text.bigrams.count[bigram] ** -0.5
    if not corpus.is_complete:
        weights *= np.where(labels.any(axis=1), 1, PARAMETERS.unmarked_text)
    return Examples(
        boundary_inputs(corpus.text), bigram, labels, weights, np.zeros(len(at), np.float32)
    )


@dataclass(frozen=True, eq=False)
class Survivors:
    """The candidates that a boundary network leaves in a corpus, with their features and labels."""

    corpus: LabelledCorpus
    candidates: Candidates
    features: pd.DataFrame

    @classmethod
    def of(cls, corpus: LabelledCorpus, network: Network) -> "Survivors":
        candidates, chance = prune(corpus.text, corpus.spans, network)
        return cls(corpus, candidates, candidate_features(candidates, chance))

    @cached_property
    def is_term(self) -> Array:
        return self.candidates.among(self.corpus.terms)

    @cached_property
    def weights(self) -> Array:
        """How much each counts: nothing, where its label is unknown."""
        candidates, tokens = self.candidates, self.corpus.text.tokens
        if self.corpus.is_judged:
            is_known = candidates.among(self.corpus.non_terms)
        else:  # most gold lists leave single characters out
            is_known = total_within(tokens.vocabulary.length[tokens.word], candidates.earliest) > 1
        # Frequent candidates are few, but they make the top of the list.
        return (self.is_term | is_known) * np.sqrt(candidates.frequency)

    @property
    def has_both_labels(self) -> bool:
        return len(np.unique(self.is_term[self.weights > 0])) == 2

    def bias(self, log_odds: Array, weights: Array) -> float:
        """What must be added to the log-odds for the probabilities to sum to the terms."""
        terms = weights @ self.is_term
        return float(brentq(lambda bias: weights @ expit(log_odds + bias) - terms, -100, 100))

    def wording_examples(self, linear: pd.Series) -> Examples:
        """What is left for the second network to learn, after the weights `linear`."""
        corpus, log_odds = self.corpus, own_log_odds(self.features, linear)
        doubt = 1 if corpus.is_complete else PARAMETERS.unmarked_text
        others = 1 if corpus.is_judged else doubt * PARAMETERS.non_terms
        weights = self.weights * np.where(self.is_term, 1, others)
        return Examples(
            wording_inputs(corpus.text, self.candidates, self.features, log_odds),
            cases=np.arange(len(weights)),
            labels=self.is_term[:, np.newaxis],
            weights=weights,
            start=(log_odds + self.bias(log_odds, weights)).astype(np.float32),
        )
