"""The pairs of words that stand side by side in a corpus."""

from dataclasses import dataclass

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The distinct pairs of adjacent words. There are far fewer of them than tokens."""

    left: Array
    right: Array
    count: Array
    lemma_count: Array  # with the pair's variants counted in
    before: Array  # for each token, the pair that it ends

    @classmethod
    def of(cls, tokens: Tokens) -> "Neighbours":
        before, pairs = intern(np.roll(tokens.word, 1).astype(np.int64) << 32 | tokens.word)
        left, right = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
        count, lemma = np.bincount(before), tokens.vocabulary.lemma
        variant, _ = intern(lemma[left].astype(np.int64) << 32 | lemma[right])
        return cls(left, right, count, np.bincount(variant, count)[variant], before)
