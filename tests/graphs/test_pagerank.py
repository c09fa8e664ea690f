import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import block_diag, csr_array

from graphterm.graphs.pagerank import pagerank


def matrix(graph):
    return csr_array(nx.to_numpy_array(graph))


def solved(adjacency, d):
    """Formula (1) as a system of linear equations."""
    links = adjacency.toarray()
    shares = links / np.maximum(links.sum(axis=0), 1)
    return np.linalg.solve(np.eye(len(links)) - d * shares, np.full(len(links), 1 - d))


@st.composite
def graphs(draw):
    graph = nx.empty_graph(draw(st.integers(1, 9)))
    nodes = st.sampled_from(list(graph))
    edges = draw(st.lists(st.tuples(nodes, nodes, st.integers(1, 5)), max_size=15))
    graph.add_weighted_edges_from(edge for edge in edges if edge[0] != edge[1])
    return matrix(graph)


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (nx.empty_graph(0), []),
        (nx.empty_graph(1), [0.15]),
        (nx.empty_graph(3), [0.15] * 3),
        (nx.complete_graph(4), [1] * 4),
        (nx.path_graph(3), [57 / 74, 54 / 37, 57 / 74]),
        (nx.disjoint_union(nx.path_graph(3), nx.path_graph(3)), [57 / 74, 54 / 37, 57 / 74] * 2),
    ],
    ids=["no node", "one node", "no edges", "one sentence", "a path", "two equal components"],
)
def test_small_graphs(graph, expected):
    assert pagerank(matrix(graph), damping=0.85).tolist() == pytest.approx(expected, abs=1e-9)


@given(graphs(), st.sampled_from([0, 0.3, 0.85]))
def test_the_limit_solves_the_formula(adjacency, damping):
    assert pagerank(adjacency, damping=damping) == pytest.approx(solved(adjacency, damping))


@given(graphs(), graphs())
def test_graphs_scored_together_do_not_affect_each_other(one, other):
    together = pagerank(csr_array(block_diag([one, other])), damping=0.85)
    assert together[: one.shape[0]] == pytest.approx(pagerank(one, damping=0.85), abs=1e-9)


def test_single_steps_start_from_all_ones():
    star = matrix(nx.star_graph(2))
    assert pagerank(star, damping=0.5, iterations=1) == pytest.approx([1.5, 0.75, 0.75])
    assert pagerank(star, damping=0.5, iterations=2) == pytest.approx([1.25, 0.875, 0.875])


@pytest.mark.parametrize("damping", [0.85, 0.99])
def test_converges_on_a_large_star_whose_scores_swing_to_and_fro(damping):
    leaves = 20_000
    star = nx.to_scipy_sparse_array(nx.star_graph(leaves), dtype=float)
    centre = (1 + damping * leaves) / (1 + damping)
    assert pagerank(star, damping=damping)[0] == pytest.approx(centre, rel=1e-8)
