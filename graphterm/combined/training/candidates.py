"""Fitting the weights of the candidates' features, and with them the whole model."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

from graphterm.arrays import Array
from graphterm.combined.probability.boundaries import Network
from graphterm.combined.probability.candidate_features import candidate_features
from graphterm.combined.probability.estimation import prune
from graphterm.combined.probability.model import Model
from graphterm.combined.training.boundaries import fit_network
from graphterm.combined.training.corpus import LabelledCorpus

# How much a corpus of the other language counts. The English corpora are small, and need more help.
OTHER_LANGUAGE = {"zh": 0.2, "en": 0.7}
# Set, not fitted, where gold lists disagree on what is wanted: whether main concepts should come
# before rare terms, and whether a phrase that only ever occurs inside a longer term is listed.
SHARES = {"adaptation": 0.35, "pagerank": 0.4, "hits": 0.2}
FIXED = {"independence: part of a longer term": -1.0, "independence: never outside it": -1.0}
_TERMS_A_CORPUS = 3000  # the weight that each corpus's terms have together


def fit_model(corpora: tuple[LabelledCorpus, ...]) -> Model:
    """Fit on corpora in which every term is marked."""
    networks = {language: network(corpora, language) for language in OTHER_LANGUAGE}
    return Model(candidate_weights(corpora), pd.Series(SHARES), networks)


@cache
def network(corpora: tuple[LabelledCorpus, ...], language: str) -> Network:
    other = OTHER_LANGUAGE[language]
    shares = np.array([1 if corpus.language == language else other for corpus in corpora])
    with threadpool_limits(1):  # sums in a fixed order, so that the result repeats
        return fit_network(corpora, shares)


def candidate_weights(corpora: tuple[LabelledCorpus, ...]) -> pd.Series:
    tables, labels, weights = zip(*(_rows(corpus, corpora) for corpus in corpora), strict=True)
    names = [name for name in tables[0] if name.partition(":")[0] != "corpus"]
    # Each corpus has a bias of its own here, since some mark far more terms than others.
    own_bias = np.repeat(np.eye(len(corpora)), [len(table) for table in tables], axis=0)
    learner = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(
        np.hstack([pd.concat(tables)[names], own_bias]),
        np.concatenate(labels),
        sample_weight=np.concatenate(weights),
    )
    fitted = pd.Series(learner.coef_[0, : len(names)], index=names)
    fitted.update(pd.Series(FIXED))
    biases = [
        _bias((table[names] @ fitted).to_numpy(), is_term.sum())
        for table, is_term in zip(tables, labels, strict=True)
    ]
    confidence = [[table["corpus: confidence"].iloc[0]] for table in tables]
    line = Ridge(alpha=0.01).fit(confidence, biases)
    level = {"corpus: bias": line.intercept_, "corpus: confidence": line.coef_[0]}
    return pd.concat([pd.Series(level), fitted])


@cache
def _rows(
    corpus: LabelledCorpus, corpora: tuple[LabelledCorpus, ...]
) -> tuple[pd.DataFrame, Array, Array]:
    """The features of a corpus's candidates, whether each is a term, and how much it counts."""
    # A network is surer of its own corpora than it will be of a user's.
    others = tuple(other for other in corpora if other is not corpus) or corpora
    networks = dict.fromkeys(OTHER_LANGUAGE, network(others, corpus.language))
    candidates, chance = prune(corpus.tokens, corpus.spans, networks)
    is_term = candidates.among(corpus.terms.fingerprints)
    # Frequent candidates are few, but they make the top of the list.
    weight = np.sqrt(candidates.frequency)
    features = candidate_features(candidates, chance)
    return features, is_term, _TERMS_A_CORPUS * weight / weight[is_term].sum()


def _bias(log_odds: Array, terms: int) -> float:
    """What must be added to the log-odds for the probabilities to sum to the number of terms."""
    return brentq(lambda bias: expit(log_odds + bias).sum() - terms, -30, 30)
