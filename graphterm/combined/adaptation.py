"""Adapting the shipped model to the user's corpus and judgements, by fault-tolerant learning."""

import warnings
from typing import Any

import numpy as np

from graphterm.arrays import Array, round_significant
from graphterm.candidates.fingerprints import scramble
from graphterm.candidates.table import Candidates
from graphterm.combined.company import company
from graphterm.errors import GraphtermWarning

# Of the terms that the model expects, the surest share is taken as positive seeds.
_SURE = 0.4
_FEWEST, _MOST = 20, 5000
_NEGATIVES = 3  # for each positive seed
_HOPELESS = 0.01  # below this, candidates are many, and are taken to be like the negative seeds
_ROUNDS = 2
_SOFTNESS = 0.02
_TRUST = 30  # the seeds that one judgement of the user counts as


def adapt(
    candidates: Candidates, probability: Array, verdict: Array, *, random_state: int
) -> tuple[Array, Any]:
    """How far this corpus speaks for each candidate, around zero, and the classifier that says so.

    `verdict` is the user's: 1 (a term), 0 (not one) or -1 (none).
    """
    # Each string draws its own lot, so that one more candidate does not change all the seeds.
    lots = scramble(candidates.fingerprint ^ np.uint64(random_state))
    seeds = _seeds(probability, verdict, lots)
    if seeds is None:
        return np.zeros(len(candidates)), None
    # Imported late: it takes a second, which a short text need not wait for.
    from sklearn.svm import LinearSVC

    from graphterm.ftl.classifier import FaultTolerantClassifier

    pool = np.flatnonzero((probability >= _HOPELESS) | (seeds >= 0))
    count, features = int(np.sum(seeds == 1)), company(candidates, pool)
    learner = FaultTolerantClassifier(
        LinearSVC(C=_SOFTNESS, class_weight="balanced"),
        n_positive=count // 20 + 1,
        n_negative=_NEGATIVES * count // 20 + 1,
        max_positive=None,
        max_iter=_ROUNDS,
        trusted_weight=_TRUST,
        random_state=random_state,
    )
    with warnings.catch_warnings():
        # The seeds are not the user's, who can do nothing about them.
        warnings.simplefilter("ignore", GraphtermWarning)
        learner.fit(features, _dealt(seeds[pool], lots[pool]), trusted=verdict[pool] >= 0)
    decisions = learner.decision_function(features)
    support = np.full(len(candidates), decisions[seeds[pool] == 0].mean())
    support[pool] = decisions
    return support - np.average(support, weights=probability), learner


def _seeds(probability: Array, verdict: Array, lots: Array) -> Array | None:
    """The surest terms, and a draw from the candidates well below them; None if too few."""
    count = min(int(_SURE * probability.sum()), _MOST)
    if count < _FEWEST and (verdict < 0).all():
        return None
    count = max(count, 2)
    order = np.argsort(-round_significant(probability), kind="stable")
    doubtful = order[min(3 * count, len(order) // 2) :]
    seeds = np.full(len(order), -1)
    seeds[order[:count]] = 1
    seeds[doubtful[np.argsort(lots[doubtful])[: _NEGATIVES * count]]] = 0
    seeds = np.where(verdict < 0, seeds, verdict)
    return seeds if 0 in seeds and 1 in seeds else None


def _dealt(seeds: Array, lots: Array) -> Array:
    """Two seed sets, by lot. If that leaves one without a class, the classifier deals them."""
    sets = np.where(lots[:, np.newaxis] % 2 == (0, 1), seeds[:, np.newaxis], -1)
    return sets if all(0 in own and 1 in own for own in sets.T) else seeds
