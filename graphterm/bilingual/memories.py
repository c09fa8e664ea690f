"""Checking that a memory's units translate each other: the rows of a table may have slipped."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.bilingual.bitext import Bitext
from graphterm.bilingual.lexicon import Cues, bags, lexicon, shared_words
from graphterm.bilingual.sentences import SentenceAligner, token_lengths
from graphterm.candidates.table import total_within
from graphterm.languages.tokens import Tokens

_MIN_UNITS = 20  # fewer are taken on trust


def mismatched(zh: Tokens, en: Tokens, units: Bitext) -> Array:
    """A mask of the units of each part whose lengths and words match no better than by chance."""
    if len(units) < _MIN_UNITS:
        return np.zeros(len(units), dtype=bool)
    words = lexicon(zh, en, units, shared_words(zh, en))
    cues = Cues(
        bags(zh, units.zh)[:, words["zh"].to_numpy()],
        bags(en, units.en)[:, words["en"].to_numpy()],
        words["recall"].to_numpy(),
    )
    zh_length = total_within(token_lengths(zh), units.zh)
    en_length = total_within(token_lengths(en), units.en)
    ratio = (zh_length.sum() + 1) / (en_length.sum() + 1)
    evidence = SentenceAligner(cues, zh_length, en_length * ratio).side_by_side()
    parts = pd.Series(evidence).groupby(zh.document[units.zh.first])
    return ((parts.transform("mean") < 0) & (parts.transform("size") >= _MIN_UNITS)).to_numpy()
