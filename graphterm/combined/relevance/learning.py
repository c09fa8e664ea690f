"""Fault-tolerant learning from two views, the model's and the graph's, and from verdicts."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array, hstack

from graphterm.arrays import Array, round_significant
from graphterm.candidates.fingerprints import scramble
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.relevance.relations import Relations
from graphterm.ftl.seeds import UNLABELLED
from graphterm.parallel import caught_warnings


def learn(
    relations: Relations, walks: Array, verdict: Array, *, random_state: int
) -> tuple[Array, Any]:
    """What two classifiers add to the log relevance of each node, and their fitted estimator.

    They add nothing, and the estimator is None, if a short text has no verdicts to learn from.
    """
    is_judged, log_frequency = verdict != UNLABELLED, np.log(relations.terms.frequency)
    count = min(int(PARAMETERS.seed_share * relations.probability.sum()), PARAMETERS.max_seeds)
    if count < PARAMETERS.min_seeds and not is_judged.any():
        return np.zeros(len(verdict)), None
    views = {
        "model": relations.log_odds,
        "graph": PARAMETERS.walk_weight * walks + np.log(relations.probability),
    }
    termhood = pd.DataFrame(views).add(PARAMETERS.frequency_power * log_frequency, axis="index")
    # Each string draws its own lot, so that one more candidate does not change all the seeds.
    draw = scramble(relations.terms.fingerprint ^ np.uint64(random_state))
    seeds = _seeds(termhood, max(count, 2), draw)
    seeds[is_judged] = verdict[is_judged, np.newaxis]
    if not all(0 in own and 1 in own for own in seeds.T):
        return np.zeros(len(verdict)), None

    # Only verdicts teach by these. The scores picked the other seeds, and so prove nothing there.
    described = np.zeros((len(verdict), 0))
    if is_judged.any():
        scores = [relations.log_odds, walks, log_frequency / 2, 2 * relations.evidence]
        described = np.hstack(
            [PARAMETERS.score_scale * np.column_stack(scores), relations.vectors], dtype=np.float32
        )
    features = hstack([relations.features, _only_rows(described, is_judged)], format="csr")
    learner = _classifier(count, random_state)
    with caught_warnings():  # about seeds that are not the user's, who can do nothing about them
        learner.fit(features, seeds, trusted=is_judged)
    weights = np.mean([estimator.coef_[0] for estimator in learner.estimators_], axis=0)
    of_features, of_others = np.split(weights, [relations.features.shape[1]])
    decision = relations.features @ of_features + described @ of_others[:-1]
    return _weight(verdict, relations.reliability) * decision, learner


def _only_rows(features: Array, keep: Array) -> csr_array:
    """Some rows' features, centred, and a last one that takes up what those rows have in common."""
    kept = features[keep] - features[keep].sum(axis=0) / max(keep.sum(), 1)
    rows = eye_array(len(keep), format="csc")[:, keep]
    return csr_array(rows @ csr_array(np.column_stack([kept, np.ones(len(kept))])))


def _seeds(termhood: pd.DataFrame, count: int, draw: Array) -> Array:
    """For each ranking, its first rows as terms, and a draw from well below them as non-terms."""
    place = termhood.apply(lambda scores: round_significant(scores.to_numpy()))
    place = place.rank(method="first", ascending=False)
    is_term = place <= count
    is_doubtful = place > min(PARAMETERS.doubtful_from * count, len(place) // 2)
    is_doubtful[is_term.any(axis="columns")] = False
    drawn = is_doubtful.iloc[np.argsort(draw)].cumsum().sort_index()
    is_non_term = is_doubtful & (drawn <= PARAMETERS.negatives_per_seed * count)
    return np.select([is_term, is_non_term], [1, 0], UNLABELLED)


def _classifier(count: int, random_state: int) -> Any:
    # Imported late: it takes half a second, which a short text need not wait for.
    from sklearn.svm import LinearSVC

    from graphterm.ftl.classifier import FaultTolerantClassifier

    return FaultTolerantClassifier(
        LinearSVC(C=PARAMETERS.svm_c, class_weight="balanced", dual=True, tol=0.01),
        n_positive=count // 10 + 1,
        n_negative=PARAMETERS.negatives_per_seed * count // 10 + 1,
        max_positive=None,
        max_iter=PARAMETERS.rounds,
        trusted_weight=PARAMETERS.verdict_weight,
        random_state=random_state,
    )


def _weight(verdict: Array, reliability: float) -> float:
    """The weight of the classifiers in the score. It grows with the verdicts, if of both kinds."""
    accepted, rejected = np.sum(verdict == 1) + 1, np.sum(verdict == 0) + 1
    telling = 4 * accepted * rejected / (accepted + rejected) - 2
    of_seeds, of_verdicts = PARAMETERS.learner_weights
    return of_seeds * reliability + of_verdicts * telling / (telling + PARAMETERS.telling_verdicts)
