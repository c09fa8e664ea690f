"""The centralities, against graphs that are written out by hand."""

import networkx as nx
import numpy as np
import pytest

from graphterm.api.extraction import read_study
from graphterm.candidates.listed import find
from graphterm.candidates.table import Candidates
from graphterm.combined import centrality
from graphterm.settings import Settings

TEXTS = ["Yeast and flour. Dough has yeast, flour, salt and yeast. Salt.", "Flour and dough."]
NAMES = ["yeast", "flour", "dough", "salt"]
P = dict(zip(NAMES, [0.9, 0.8, 0.5, 0.2], strict=True))


def measure(texts=TEXTS):
    tokens = read_study(None, Settings(), texts=texts).tokens
    terms = Candidates.of(tokens, find(tokens, NAMES).spans)
    return centrality.centralities(terms, np.array([*P.values()]), Settings()).set_axis(NAMES)


def test_pagerank_is_that_of_the_best_document(monkeypatch):
    monkeypatch.setattr(centrality, "_TOLERANCE", 1e-10)
    counts = {
        "yeast flour": 3,
        "dough yeast": 1,
        "dough flour": 1,
        "yeast salt": 2,
        "flour salt": 1,
    }
    graph = nx.Graph()
    for pair, count in counts.items():
        one, other = pair.split()
        graph.add_edge((0, one), (0, other), weight=count * P[one] * P[other])
    graph.add_edge((1, "flour"), (1, "dough"), weight=P["flour"] * P["dough"])
    # One, two more in a title, and three over the square of each sentence's sum of probabilities.
    restart = {
        (0, "yeast"): 3 + 3 / 1.7**2 + 6 / 3.3**2,
        (0, "flour"): 3 + 3 / 1.7**2 + 3 / 3.3**2,
        (0, "dough"): 1 + 3 / 3.3**2,
        (0, "salt"): 1 + 3 / 3.3**2 + 3,
        (1, "flour"): 3 + 3 / 1.3**2,
        (1, "dough"): 3 + 3 / 1.3**2,
    }
    ranks = nx.pagerank(graph, personalization=restart, tol=1e-12, max_iter=1000)
    best = [max(ranks.get((number, name), 0) for number in (0, 1)) for name in NAMES]
    assert measure()["pagerank"].tolist() == pytest.approx(np.array(best) * 6 / 0.15)


def test_hits_is_the_first_singular_vector_of_the_weighted_sentences():
    held = np.array([[1, 1, 0, 0], [1, 1, 1, 1], [0, 0, 0, 1], [0, 1, 1, 0]]) * [*P.values()]
    crowds = np.array([[1.7], [3.3], [0.2], [1.3]])
    authority = np.abs(np.linalg.svd(held / (1 + crowds) ** 1.5)[2][0])
    assert measure()["hits"].tolist() == pytest.approx(1 + 4 * authority / authority.mean())


def test_a_large_corpus_keeps_the_nodes_that_recur_and_some_sentences(monkeypatch):
    monkeypatch.setattr(centrality, "MAX_NODES", 2)
    monkeypatch.setattr(centrality, "MAX_SENTENCES", 2)
    scores = measure()
    assert (scores["pagerank"] > 1).tolist() == [True, True, False, False]
    assert np.isfinite(scores["hits"]).all()
    assert scores["hits"].mean() == pytest.approx(5)
