"""From a ranking to what its graphs show."""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.term_table import term_table
from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates
from graphterm.graphs.scores import BUILT_IN, built_in_scores
from graphterm.methods.ranking import Ranking


def mapped(ranking: Ranking, rows: Array) -> tuple[Candidates, pd.DataFrame]:
    """The given candidates as a set of their own, and its rows of the term table."""
    keep = np.zeros(len(ranking.candidates), dtype=bool)
    keep[rows] = True
    return ranking.candidates.subset(keep), term_table(ranking, np.flatnonzero(keep))


def document_graph(ranking: Ranking, document: str, kind: str) -> Any:
    """One of a document's graphs, whose candidates carry their scores, and their `cc` or `cs`."""
    graphs = ranking.document_scores.graphs
    batch = graphs.named(document)
    graph = graphs.graph(batch, kind)
    ranked = ranking.candidates.locate(graphs.candidates.fingerprint[batch.candidate])
    known = ranked >= 0
    terms = graphs.terms[batch.candidate]
    in_corpus = ranking.table.filter(["score", "probability"]).iloc[ranked[known]]
    for name, nodes, values in (
        *((str(name), terms[known], in_corpus[name].to_numpy(dtype=float)) for name in in_corpus),
        (BUILT_IN[kind], terms, built_in_scores(BUILT_IN[kind], batch)),
    ):
        scores = round_significant(values).tolist()
        nx.set_node_attributes(graph, dict(zip(nodes, scores, strict=True)), name)
    return graph
