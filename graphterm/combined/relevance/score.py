"""Relevance: two personalised walks on the relation graph, and the learner that they seed."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.relevance.learning import learn
from graphterm.combined.relevance.relations import Relations
from graphterm.graphs.pagerank import personalised
from graphterm.parallel import side_by_side

_TOLERANCE = 1e-8  # of the change of all the scores together


@dataclass(frozen=True, eq=False)
class Relevance:
    """One language's answer.

    Attributes
    ----------
    logarithm : pandas.Series
        Of each node's relevance, under its fingerprint. It is 0 for the average term.
    elsewhere : float
        The same for a candidate that is too unlikely to be a node.
    learner : FaultTolerantClassifier or None
        Its records have a row for each node.
    """

    logarithm: pd.Series
    elsewhere: float
    learner: Any


def relevance(
    relations: Relations, verdict: Array, *, random_state: int, jobs: int | None
) -> Relevance:
    """`verdict` is the user's on each node: 1 (a term), 0 (not one) or -1 (none)."""
    walks = _walks(relations, verdict, jobs)
    learned, learner = learn(relations, walks, verdict, random_state=random_state)
    logarithm = PARAMETERS.walk_weight * relations.reliability * walks + learned
    probability = relations.probability
    if not len(logarithm):
        return Relevance(pd.Series([], index=relations.terms.fingerprint, dtype=float), 0.0, None)
    logarithm -= np.average(logarithm, weights=probability)
    unlikely = logarithm[probability <= np.median(probability)].mean()
    return Relevance(pd.Series(logarithm, relations.terms.fingerprint), float(unlikely), learner)


def _walks(relations: Relations, verdict: Array, jobs: int | None) -> Array:
    """The log ratio of the arrivals at each node: of a walk from the terms, to one against them."""
    restarts, damping = relations.restarts(verdict), PARAMETERS.walk_damping
    adjacency = relations.graph.adjacency
    if not (adjacency.nnz and restarts.any().all()):
        return np.zeros(len(restarts))

    def arrivals(restart: Array) -> Array:
        ranks = personalised(adjacency, restart, damping=damping, tolerance=_TOLERANCE)[
            : len(restart)
        ]
        # Without the restarts, so that a seed is no evidence for itself.
        arrived = (ranks - (1 - damping) * restart).clip(0)
        return arrived / (arrived.mean() or 1) + PARAMETERS.smoothing

    walks = (partial(arrivals, restart) for restart in restarts.to_numpy().T)
    for_terms, against = side_by_side(next(walks), next(walks), jobs=jobs)
    return np.log(for_terms) - PARAMETERS.against_weight * np.log(against)
