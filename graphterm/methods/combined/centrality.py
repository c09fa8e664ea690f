"""The third stage: `cc`, `cs`, and a user's link analyses of the documents' graphs."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.combined.centrality import LikelyTermGraphs
from graphterm.combined.joining import CorpusTerms
from graphterm.graphs.scores import BUILT_IN, DocumentScores
from graphterm.methods.study import Study

_OF_GRAPHS = ("damping", "iterations", "window", "scope", "join", "link_analyses", "workers")


def centrality_stage(
    study: Study,
    terms: CorpusTerms,
    log_odds: Array,
    columns: pd.DataFrame,
    exponents: Mapping[str, float],
) -> tuple[pd.DataFrame, DocumentScores, float]:
    """`columns` with this stage's added; the scores by document; and the share left unscored."""
    settings, memory, columns = study.settings, study.memory, columns.copy()
    inputs = terms, *(getattr(settings, name) for name in _OF_GRAPHS)
    graphs = memory.reuse("graphs", inputs, partial(LikelyTermGraphs.of, terms, settings))
    scores = DocumentScores(graphs.graphs, study.progress)

    def scored(name: str) -> tuple[Array, Array]:
        return scores[name], graphs.centrality(scores[name])

    for name in filter(exponents.__contains__, BUILT_IN):
        scores.columns[name], columns[name] = memory.reuse(name, (graphs,), partial(scored, name))
    if "frequency" in exponents:
        columns["frequency"] = np.bincount(terms.candidates.candidate, ~terms.is_copy, len(columns))

    # A user's analysis sees the score that the built-in ones give.
    score = log_odds + np.log(columns.to_numpy()) @ [exponents[name] for name in columns.columns]
    shown = columns.filter(["relevance"]).assign(score=score)[graphs.is_likely]
    scores = scores.showing(**{name: shown[name].to_numpy() for name in shown.columns})
    for name in filter(exponents.__contains__, scores.analyses):
        columns[name] = scored(name)[1]
    return columns, scores, graphs.left_out
