"""A score taken apart, in words that a user can follow."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array

FAMILIES = {
    "boundaries": "how it starts, holds together and ends",
    "frequency": "how often it occurs",
    "single word": "whether it is a phrase or a single word",
    "general language": "how far its words are from everyday language",
    "independence": "how freely it occurs outside longer phrases",
    "gloss": "whether the text glosses it in brackets",
    "wording": "what its words and their neighbours are like",
    "cues": "whether the text defines it, or sets it in a heading or capitals",
    "relevance": "what it shares with this field's surest terms",
    "cc": "how much it is used with other important terms",
    "cs": "how rich in terms its sentences are",
    "fragment": "it never occurs outside a listed term",
    "name": "it looks like a name or an identifier",
    "verdict": "your own judgement",
}
# Apart, or "how often it occurs" could give less to a frequent word than to a rarer phrase.
_OWN_FAMILIES = {"frequency: of a single word": "single word"}


def reasons(
    evidence: list[pd.DataFrame], own: pd.DataFrame, probability: Array, numbers: Array
) -> pd.DataFrame:
    """How far each family of evidence sets some candidates above the corpus's average term.

    The columns of `own` are given as they are, since they are zero for all but a few candidates.
    """
    table = pd.concat(evidence, axis="columns")
    average = np.average(table.to_numpy(), axis=0, weights=probability)
    beyond = (table.iloc[numbers] - average).join(own).rename(columns=_OWN_FAMILIES)
    families = beyond.T.groupby(lambda name: name.partition(":")[0], sort=False).sum().T
    return families.loc[:, families.abs().gt(1e-9).any()].rename(columns=FAMILIES)


def family_of(reason: str) -> str:
    """The short name of the family of evidence that a column of `reasons` describes."""
    return next((family for family, text in FAMILIES.items() if text == reason), reason)
