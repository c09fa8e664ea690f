"""Where terms start, go on and end: a small network judges every pair of adjacent words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.table import Spans
from graphterm.combined.probability.bigrams import Bigrams, bigram_features
from graphterm.combined.probability.parameters import PARAMETERS
from graphterm.combined.probability.word_features import word_features

_BATCH = 8192  # pairs judged at once, so that their hidden units stay in cache


class Boundaries(NamedTuple):
    """For each bigram, the log-probability of what a term does between its words."""

    starts: Array
    ends: Array
    continues: Array


@dataclass(frozen=True, eq=False)
class Network:
    """One layer of rectified units. Each table has a row for a feature and a column for a unit."""

    left: pd.DataFrame
    right: pd.DataFrame
    pair: pd.DataFrame  # and a row "bias"
    outputs: pd.DataFrame  # a row for each of the boundaries; the last column is the bias

    def judge(
        self, bigrams: Bigrams, words: pd.DataFrame, features: pd.DataFrame, rows: Array
    ) -> Array:
        """The `Boundaries` of some of the pairs, as three rows."""
        # A word's share in the hidden units is worked out once, not once for each of its pairs.
        left, right = (_product(words, side) for side in (self.left, self.right))
        pairs = features.assign(bias=np.float32(1))[self.pair.index].to_numpy()[rows]
        pair, outputs = self.pair.to_numpy(np.float32), self.outputs.to_numpy(np.float32)
        logits = np.empty((len(outputs), len(pairs)), dtype=np.float32)
        for start in range(0, len(pairs), _BATCH):
            batch = slice(start, start + _BATCH)
            hidden = pairs[batch] @ pair
            hidden += left[bigrams.left[rows[batch]]]
            hidden += right[bigrams.right[rows[batch]]]
            logits[:, batch] = outputs[:, :-1] @ np.maximum(hidden, 0).T + outputs[:, -1:]
        return -np.log1p(np.exp(-logits.clip(min=-30)))


def judge_boundaries(bigrams: Bigrams, networks: Mapping[str, Network]) -> Boundaries:
    """Judge each pair by the network of the language that it mostly occurs in."""
    words, features = word_features(bigrams), bigram_features(bigrams)
    chinese = features["language: Chinese"].to_numpy() >= 0
    judged = np.empty((3, len(chinese)), dtype=np.float32)
    for language, own in (("zh", chinese), ("en", ~chinese)):
        if own.any():
            judged[:, own] = networks[language].judge(bigrams, words, features, np.flatnonzero(own))
    return Boundaries(*judged)


def span_chances(bigrams: Bigrams, spans: Spans, networks: Mapping[str, Network]) -> Array:
    """The chance that a term starts at each span, runs through it and ends with it."""
    boundaries, before = judge_boundaries(bigrams, networks), bigrams.before
    running = np.cumsum(PARAMETERS.inside_weight * boundaries.continues[before], dtype=float)
    total = (running[spans.last] - running[spans.first]).astype(np.float32)
    total += boundaries.starts[before][spans.first]
    total += boundaries.ends[before[1:]][spans.last]
    return np.exp(total, out=total)


def _product(features: pd.DataFrame, weights: pd.DataFrame) -> Array:
    return features[weights.index].to_numpy() @ weights.to_numpy(np.float32)
