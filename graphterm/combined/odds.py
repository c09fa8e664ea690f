"""Probabilities from log-odds, and the end of a list from probabilities."""

import numpy as np

from graphterm.arrays import Array


def sigmoid(odds: Array) -> Array:
    return 1 / (1 + np.exp(-odds.clip(-30, 30)))


def end_of_terms(score: Array, probability: Array) -> float:
    """The lowest score to list: the cut-off at which the expected F1 is highest.

    >>> end_of_terms(np.array([3.0, 2.0, 1.0]), np.array([0.9, 0.6, 0.1]))
    2.0
    """
    if not len(score):
        return np.inf
    order = np.argsort(-score)
    found = np.cumsum(probability[order])
    return float(score[order[np.argmax(found / (np.arange(1, len(found) + 1) + found[-1]))]])
