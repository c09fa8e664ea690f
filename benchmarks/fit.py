"""Refit the weights of `combined` from a folder of labelled corpora.

python benchmarks/fit.py CORPORA -o graphterm/combined/weights.json
"""

import argparse
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from corpora import PARTLY_MARKED, Corpus, labelled_corpora
from fit_boundaries import fit_network
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from graphterm.candidates.listed import find
from graphterm.combined.boundaries import Network
from graphterm.combined.model import Model
from graphterm.methods.combined import Evidence

# How much a corpus of the other language counts. The English corpora are small, and need more help.
OTHER_LANGUAGE = {"zh": 0.2, "en": 0.7}
# These trade rare terms against main concepts, which gold lists disagree on, so they are not fitted.
SHARES = {"adaptation": 0.5, "pagerank": 0.5, "hits": 0.2}
_TERMS_A_CORPUS = 3000  # the weight that each corpus's terms have together


def fit(corpora: Sequence[Corpus], *, without: tuple[str, ...] = ()) -> Model:
    """Fit on the corpora in which every term is marked. `without` names families of features."""
    complete = tuple(corpus for corpus in corpora if corpus.is_complete)
    with threadpool_limits(1):  # sums in a fixed order, so that the result repeats
        networks = {language: _network(complete, language, without) for language in OTHER_LANGUAGE}
        return Model(_candidate_weights(complete, without), pd.Series(SHARES), networks)


@cache
def _network(corpora: tuple[Corpus, ...], language: str, without: tuple[str, ...]) -> Network:
    other = OTHER_LANGUAGE[language]
    shares = np.array([1 if corpus.language == language else other for corpus in corpora])
    return fit_network([corpus.marked for corpus in corpora], shares, without=without)


def _candidate_weights(corpora: tuple[Corpus, ...], without: tuple[str, ...]) -> pd.Series:
    """A logistic regression. Each corpus has its own bias, since some mark far more than others."""
    tables, labels, weights = [], [], []
    for corpus in corpora:
        # A network is surer of its own corpora than it will be of a user's.
        others = tuple(other for other in corpora if other is not corpus) or corpora
        networks = dict.fromkeys(OTHER_LANGUAGE, _network(others, corpus.language, without))
        evidence = Evidence.of(corpus.study, networks, corpus.marked.gaps)
        is_term = evidence.candidates.among(
            find(corpus.study.tokens, corpus.marked.gold).fingerprints
        )
        # Frequent candidates are few, but they make the top of the list.
        weight = np.sqrt(evidence.candidates.frequency)
        tables.append(evidence.features.rename(columns={"bias": f"bias: {corpus.name}"}))
        labels.append(is_term)
        weights.append(_TERMS_A_CORPUS * weight / weight[is_term].sum())
    table = pd.concat(tables).fillna(0)
    table = table[[name for name in table if name.partition(":")[0] not in without]]
    learner = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    learner.fit(table, np.concatenate(labels), sample_weight=np.concatenate(weights))
    fitted = pd.Series(learner.coef_[0], index=table.columns)
    is_bias = fitted.index.str.startswith("bias")
    return pd.concat([pd.Series({"bias": fitted[is_bias].mean()}), fitted[~is_bias]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="a folder of folders with docs and gold.txt")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument(
        "--skip", nargs="*", default=PARTLY_MARKED, help="corpora to leave out, by name"
    )
    arguments = parser.parse_args()
    model = fit(labelled_corpora(arguments.corpora, tuple(arguments.skip)))
    arguments.output.write_text(model.to_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
