"""A text in one language, with the tables that both networks read."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from graphterm.combined.probability.bigrams import Bigrams, bigram_features
from graphterm.combined.probability.vectors import WordVectors, word_vectors
from graphterm.combined.probability.word_features import word_features
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Text:
    tokens: Tokens

    @cached_property
    def language(self) -> str:
        return "zh" if self.tokens.is_chinese.mean() >= 0.5 else "en"

    @cached_property
    def bigrams(self) -> Bigrams:
        return Bigrams.of(self.tokens)

    @cached_property
    def vectors(self) -> WordVectors:
        return word_vectors(self.tokens.vocabulary.forms, self.language)

    @cached_property
    def word_features(self) -> pd.DataFrame:
        return word_features(self.bigrams)

    @cached_property
    def bigram_features(self) -> pd.DataFrame:
        return bigram_features(self.bigrams, self.language)

    def words(self, dimensions: tuple[int, ...]) -> pd.DataFrame:
        """Each word's features, and the leading dimensions of each of its `WordVectors`."""
        vectors = [
            pd.DataFrame(vector[:, :size]).add_prefix(f"vector: {name} ")
            for (name, vector), size in zip(self.vectors._asdict().items(), dimensions, strict=True)
        ]
        return pd.concat([self.word_features, *vectors], axis="columns")
