"""The pairs of words that stand side by side in a corpus."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphterm.arrays import Array, intern
from graphterm.combined.parameters import PARAMETERS
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Bigrams:
    """The distinct pairs of adjacent words. There are far fewer of them than tokens."""

    tokens: Tokens
    left: Array
    right: Array
    count: Array
    lemma_count: Array  # with the pair's variants counted in
    before: Array  # for each token, the pair that it ends

    @classmethod
    def of(cls, tokens: Tokens) -> "Bigrams":
        before, pairs = intern(np.roll(tokens.word, 1).astype(np.int64) << 32 | tokens.word)
        left, right = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
        count, lemma = np.bincount(before), tokens.vocabulary.lemma
        variant, _ = intern(lemma[left].astype(np.int64) << 32 | lemma[right])
        return cls(tokens, left, right, count, np.bincount(variant, count)[variant], before)


def bigram_features(bigrams: Bigrams, language: str) -> pd.DataFrame:
    """A row for each bigram: how strongly its words stick together."""
    tokens, lemma = bigrams.tokens, bigrams.tokens.vocabulary.lemma
    count = np.bincount(lemma[bigrams.right], bigrams.count)
    left, right = count[lemma[bigrams.left]], count[lemma[bigrams.right]]
    together = bigrams.lemma_count
    shortness = max(np.log(PARAMETERS.long_text / len(tokens)), 0) / 2
    columns = {
        "pair: count": np.log(together.clip(max=PARAMETERS.max_bigram_count)),
        "pair: above chance": np.log(together / (left * right / len(tokens) + 0.5)),
        "pair: share of the left word": 3 * np.sqrt((together - 0.8) / (left + 1)),
        "pair: share of the right word": 3 * np.sqrt((together - 0.8) / (right + 1)),
        "pair: shortness of the text": shortness,
        "language: Chinese": 1 if language == "zh" else -1,
        "bias": 1,
    }
    return pd.DataFrame(columns, dtype=np.float32)
