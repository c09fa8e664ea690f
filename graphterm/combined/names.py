"""Telling a term from a name or identifier, by a logistic model. See docs/names.md."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates
from graphterm.combined.name_features import name_features

WEIGHTS = Path(__file__).with_suffix(".json")
INTERCEPT = "intercept"


def name_probability(candidates: Candidates) -> Array:
    """The probability that each candidate is a name or identifier, and not a term.

    A name is that of one person, place, body, law or product; an identifier is a command, file,
    option, placeholder or label. Whether a candidate is a whole expression is not judged here.

    Parameters
    ----------
    candidates
        Any method's candidates, in Chinese, English or both.

    Returns
    -------
    Array
        A number from 0 to 1 for each candidate. It does not depend on the other candidates.
    """
    weights = _weights()
    log_odds = np.full(len(candidates), weights[INTERCEPT])
    for feature, values in name_features(candidates):
        log_odds += weights[feature] * values
    return round_significant(expit(log_odds))


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_bytes())
