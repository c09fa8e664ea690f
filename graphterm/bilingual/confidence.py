"""The chance that a pair is right, from the evidence for it."""

import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.arrays import Array

TRUSTED = 0.5  # the confidence below which a term stays unpaired
# A logistic regression on the pairs in labels/pairs.tsv; `benchmarks/pairs.py calibrate` refits it.
WEIGHTS = {
    "intercept": -6.2,
    "share": 0.9,
    "fit": 3.8,
    "claim": 3.8,
    "returned": 1.8,
    "matched": 0.5,
    "length_gap": -1.0,
    "zh_term": 0.4,
    "en_term": 0.5,
}
UNLIKELY = 0.01  # a string is never ruled out for being unlike a term


def features(edges: pd.DataFrame) -> pd.DataFrame:
    """What the confidence is made of, for the edges of the graph."""
    return pd.DataFrame(
        {
            "intercept": 1.0,
            "share": edges["share"],
            "fit": edges["fit"],
            "claim": edges["claim"],
            "returned": edges["returned"],
            "matched": edges["matched"].astype(float),
            "length_gap": edges["length_gap"].abs(),
            "zh_term": np.log(edges["zh_probability"] + UNLIKELY),
            "en_term": np.log(edges["en_probability"] + UNLIKELY),
        }
    )


def confidence(edges: pd.DataFrame) -> Array:
    """The chance that each edge's two strings translate each other, whole."""
    return expit((features(edges) * pd.Series(WEIGHTS)).sum(axis="columns").to_numpy())
