"""The link analyses that graphterm ships, against dense algebra and values worked out by hand."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphterm import GraphtermError
from graphterm import link_analyses as shipped

sentence_graphs = st.lists(
    st.tuples(st.integers(1, 5), st.sampled_from("abcdefg")), min_size=1, max_size=12
).map(nx.DiGraph)


def incidence(graph):
    sentences = [node for node in graph if isinstance(node, int)]
    terms = [node for node in graph if isinstance(node, str)]
    return terms, np.array([[graph.has_edge(s, t) for t in terms] for s in sentences], dtype=float)


@given(sentence_graphs)
def test_salsa_is_where_its_walk_settles(graph):
    terms, links = incidence(graph)
    step = (links / links.sum(axis=0)).T @ (links / links.sum(axis=1, keepdims=True))
    settled = np.full(len(terms), 1 / len(terms)) @ np.linalg.matrix_power(step, 4096)
    scores = shipped.salsa(graph)
    assert [scores[term] for term in terms] == pytest.approx(settled, abs=1e-9)


def test_salsa_on_an_undirected_graph():
    # The ends of a path share a hub, and the middle is a set of its own; node 3 is no authority.
    graph = nx.path_graph(3)
    graph.add_node(3)
    assert list(shipped.salsa(graph).values()) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@given(sentence_graphs)
def test_birank_solves_its_equations(graph):
    terms, links = incidence(graph)
    S = links / np.sqrt(np.outer(links.sum(axis=1), links.sum(axis=0)))
    d = 0.85
    prior = d * (1 - d) * S.sum(axis=0) + 1 - d
    expected = np.linalg.solve(np.eye(len(terms)) - d * d * S.T @ S, prior)
    scores = shipped.birank(graph)
    assert [scores[term] for term in terms] == pytest.approx(expected)


@pytest.mark.parametrize("size", [15, 70])
def test_katz_beside_a_clique(size):
    graph = nx.disjoint_union(nx.complete_graph(size), nx.path_graph(2))
    graph.add_node("alone")
    scores = shipped.katz(graph)
    factor = 0.5 / (size - 1)
    assert [scores[0], scores[size], scores["alone"]] == pytest.approx([2, 1 / (1 - factor), 1])


@pytest.mark.parametrize("graph", [nx.karate_club_graph(), nx.les_miserables_graph()])
def test_katz_and_eigenvector_agree_with_networkx_on_a_connected_graph(graph):
    greatest = np.linalg.eigvalsh(nx.to_numpy_array(graph))[-1]
    katz = nx.katz_centrality_numpy(graph, 0.9 / greatest, normalized=False, weight="weight")
    assert shipped.katz(graph, attenuation=0.9) == pytest.approx(katz)
    eigenvector = nx.eigenvector_centrality_numpy(graph, weight="weight")
    assert shipped.eigenvector(graph) == pytest.approx(eigenvector, abs=1e-9)


def test_eigenvector_scales_each_component_by_its_eigenvalue():
    graph = nx.disjoint_union_all([nx.complete_graph(4), nx.path_graph(2), nx.empty_graph(1)])
    expected = [0.5] * 4 + [0.5**0.5 / 3] * 2 + [0]
    assert list(shipped.eigenvector(graph).values()) == pytest.approx(expected)


def test_weighted_pagerank_follows_the_counts():
    graph = nx.Graph([("a", "b", {"count": 3}), ("a", "c", {"count": 1})])
    # a = ½ + ½(b + c), b = ½ + ½ · ¾a, c = ½ + ½ · ¼a
    expected = {"a": 4 / 3, "b": 1, "c": 2 / 3}
    assert shipped.weighted_pagerank(graph, damping=0.5) == pytest.approx(expected)


def test_personalised_pagerank_restarts_by_frequency_or_at_given_terms():
    graph = nx.Graph([("a", "b"), ("c", "d")])
    nx.set_node_attributes(graph, {"a": 5, "b": 1, "c": 1, "d": 1}, "frequency")
    # Times four nodes, the restarts are 2.5 and 0.5: a = ½ · 2.5 + ½b, b = ½ · 0.5 + ½a.
    expected = {"a": 11 / 6, "b": 7 / 6, "c": 0.5, "d": 0.5}
    assert shipped.personalised_pagerank(graph, damping=0.5) == pytest.approx(expected)
    scores = shipped.personalised_pagerank(graph, terms=["C", "z"], damping=0.5)
    assert scores == {"a": 0, "b": 0, "c": pytest.approx(8 / 3), "d": pytest.approx(4 / 3)}
    assert set(shipped.personalised_pagerank(graph, terms=["z"]).values()) == {0}


@pytest.mark.parametrize("name", sorted(set(shipped.__all__) - {"birank"}))
def test_a_lone_node(name):
    assert np.isfinite(getattr(shipped, name)(nx.empty_graph(["a"]))["a"])


def test_a_sum_that_would_diverge_is_refused():
    with pytest.raises(GraphtermError, match="expected a number from 0"):
        shipped.katz(nx.path_graph(3), attenuation=1.5)


@pytest.mark.parametrize(
    ("term", "expected"), [("LED", "LED"), ("led", "led"), ("LEDs", "LED"), ("Lamps", "lamp")]
)
def test_a_walk_restarts_at_the_exact_spelling_if_the_graph_has_it(term, expected):
    graph = nx.empty_graph(["LED", "led", "lamp"])
    graph.nodes["LED"]["variants"] = "LEDs"
    scores = shipped.personalised_pagerank(graph, terms=[term])
    assert [node for node in graph if scores[node]] == [expected]
