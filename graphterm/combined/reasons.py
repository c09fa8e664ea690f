"""A score taken apart, in words that a user can follow."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array

_FAMILIES = {
    "boundaries": "how it starts, holds together and ends",
    "frequency": "how often it occurs",
    "general language": "how far its words are from everyday language",
    "independence": "how freely it occurs outside longer phrases",
    "gloss": "whether the text glosses it in brackets",
    "adaptation": "what this corpus taught about its words and neighbours",
    "pagerank": "its PageRank within a document",
    "hits": "its HITS authority across the corpus",
    "verdict": "your own judgement",
}


def reasons(effects: pd.DataFrame, probability: Array, numbers: Array) -> pd.DataFrame:
    """How far each family of evidence sets some candidates above the corpus's average term."""
    average = np.average(effects.to_numpy(), axis=0, weights=probability)
    beyond = effects.iloc[numbers] - average * (effects.columns != "verdict")
    families = beyond.T.groupby(lambda name: name.partition(":")[0]).sum().T
    shown = [name for name in _FAMILIES if name in families and families[name].any()]
    return families[shown].rename(columns=_FAMILIES)
