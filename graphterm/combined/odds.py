"""Probabilities from log-odds, and the end of a list from probabilities."""

import numpy as np

from graphterm.arrays import Array

# The probabilities sum to the terms among the candidates, and a tenth as many again are not there.
_ALL_TERMS = 1.1


def sigmoid(odds: Array) -> Array:
    return 1 / (1 + np.exp(-odds.clip(-30, 30)))


def end_of_terms(score: Array, probability: Array) -> float:
    """The lowest score to list, for the list to be as long as the expected number of terms.

    >>> end_of_terms(np.array([3.0, 1.0, 2.0]), np.array([0.9, 0.1, 0.6]))
    2.0
    """
    expected = min(int(np.ceil(_ALL_TERMS * probability.sum())), len(score))
    return float(np.partition(score, -expected)[-expected]) if expected else np.inf
