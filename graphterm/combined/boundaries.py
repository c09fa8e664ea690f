"""Where terms start, go on and end: a small network judges every pair of adjacent words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.combined.neighbours import Neighbours
from graphterm.combined.word_features import word_features
from graphterm.languages.tokens import Tokens

_LONG = 20_000  # tokens, from which a count can be taken at its word
_BATCH = 8192  # pairs judged at once, so that their hidden units stay in cache


@dataclass(frozen=True, eq=False)
class Gaps:
    """The evidence about the gap between each two words that stand side by side."""

    tokens: Tokens

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours.of(self.tokens)

    @cached_property
    def words(self) -> pd.DataFrame:
        return word_features(self.tokens, self.neighbours)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        tokens, neighbours = self.tokens, self.neighbours
        lemma = tokens.vocabulary.lemma
        count = np.bincount(lemma[neighbours.right], neighbours.count)
        left, right = count[lemma[neighbours.left]], count[lemma[neighbours.right]]
        together = neighbours.lemma_count
        chinese = np.bincount(neighbours.before, tokens.is_chinese[tokens.sentence])
        columns = {
            "pair: count": np.log(together.clip(max=30)),
            "pair: above chance": np.log(together / (left * right / len(tokens) + 0.5)),
            "pair: share of the left word": 3 * np.sqrt((together - 0.8) / (left + 1)),
            "pair: share of the right word": 3 * np.sqrt((together - 0.8) / (right + 1)),
            "pair: shortness of the text": np.full(
                len(together), max(np.log(_LONG / len(tokens)), 0) / 2
            ),
            "language: Chinese": 2 * chinese / neighbours.count - 1,
        }
        return pd.DataFrame(columns, dtype=np.float32)


class Boundaries(NamedTuple):
    """For each pair of `Neighbours`, the log-probability of what a term does between its words."""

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

    def judge(self, gaps: Gaps, rows: Array) -> Array:
        """The `Boundaries` of some of the pairs, as three rows."""
        # A word's share in the hidden units is worked out once, not once for each of its pairs.
        left, right = (_product(gaps.words, side) for side in (self.left, self.right))
        pairs = gaps.pairs.assign(bias=np.float32(1))[self.pair.index].to_numpy()[rows]
        pair, outputs = self.pair.to_numpy(np.float32), self.outputs.to_numpy(np.float32)
        odds = np.empty((len(outputs), len(pairs)), dtype=np.float32)
        for start in range(0, len(pairs), _BATCH):
            batch = slice(start, start + _BATCH)
            hidden = pairs[batch] @ pair
            hidden += left[gaps.neighbours.left[rows[batch]]]
            hidden += right[gaps.neighbours.right[rows[batch]]]
            odds[:, batch] = outputs[:, :-1] @ np.maximum(hidden, 0).T + outputs[:, -1:]
        return -np.log1p(np.exp(-odds.clip(min=-30)))


def judge_boundaries(gaps: Gaps, networks: Mapping[str, Network]) -> Boundaries:
    """Judge each pair by the network of the language that it mostly occurs in."""
    chinese = gaps.pairs["language: Chinese"].to_numpy() >= 0
    judged = np.empty((3, len(chinese)), dtype=np.float32)
    for language, own in (("zh", chinese), ("en", ~chinese)):
        if own.any():
            judged[:, own] = networks[language].judge(gaps, np.flatnonzero(own))
    return Boundaries(*judged)


def _product(features: pd.DataFrame, weights: pd.DataFrame) -> Array:
    return features[weights.index].to_numpy() @ weights.to_numpy(np.float32)
