"""Link analyses to compare with CC and CS: functions from a graph to `{node: score}`.

networkx's plain centralities, such as `degree_centrality` and `core_number`, need no adapter.
Those here would fail or mislead on a document's graph, which is disconnected and full of cliques.
A function's `graph` attribute names the graph that it runs on, if not the co-occurrence graph.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import networkx as nx
import numpy as np
from scipy.sparse import block_array, csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg, eigsh

from graphterm.arrays import Array
from graphterm.graphs.pagerank import pagerank
from graphterm.languages.vocabulary import list_forms, variant_key
from graphterm.settings.kinds import fraction

__all__ = ["birank", "eigenvector", "katz", "personalised_pagerank", "salsa", "weighted_pagerank"]

Scores = dict[Any, float]
_Function = TypeVar("_Function", bound=Callable[..., Scores])
_CONVERGED: dict[str, Any] = {"tol": 1e-13, "max_iter": 100_000}


def _on_sentences(function: _Function) -> _Function:
    vars(function)["graph"] = "sentence"
    return function


def weighted_pagerank(graph: nx.Graph, *, damping: float = 0.85) -> Scores:
    """CC with each edge weighted by its `count`, whatever the setting `weighted` says."""
    return _by_node(graph, pagerank(_undirected(graph, "count"), damping=fraction(damping)))


def personalised_pagerank(
    graph: nx.Graph, *, terms: Collection[str] | None = None, damping: float = 0.85
) -> Scores:
    """PageRank that restarts at candidates in proportion to their `frequency`.

    With `terms`, it restarts at those alone, in any spelling; a graph with none scores zero.
    The scores are scaled to a mean of one, so that a short document's do not outweigh a long one's.
    """
    restarts = dict(graph.nodes(data="frequency", default=1))
    if terms is not None:
        wanted = _keys([terms] if isinstance(terms, str) else terms)
        restarts = {node: n for node, n in restarts.items() if wanted & _spellings(graph, node)}
    if not restarts:
        return dict.fromkeys(graph, 0.0)
    # Starting there too leaves exact zeros where no walk arrives.
    ranks = nx.pagerank(
        graph, fraction(damping), personalization=restarts, nstart=restarts, **_CONVERGED
    )
    return {node: rank * len(graph) for node, rank in ranks.items()}


def _spellings(graph: nx.Graph, node: Any) -> set[str]:
    return _keys([str(node), *filter(None, graph.nodes[node].get("variants", "").split("|"))])


def _keys(strings: Collection[str]) -> set[str]:
    return set(map(variant_key, list_forms(strings)))


def katz(graph: nx.Graph, *, attenuation: float = 0.5) -> Scores:
    """The walks from each node, one of length k counting (attenuation / λ)^k; unnormalised.

    λ is the graph's greatest eigenvalue. A fixed factor, such as networkx's 0.1, makes the sum
    diverge as soon as a sentence holds eleven candidates.

    >>> round(katz(nx.complete_graph(15))[0], 6)
    2.0
    """
    adjacency = _undirected(graph)
    factor = fraction(attenuation) / (_dominant(adjacency)[0] or 1)
    walks, _ = cg(eye_array(len(graph)) - factor * adjacency, np.ones(len(graph)), rtol=1e-13)
    return _by_node(graph, walks)


def eigenvector(graph: nx.Graph) -> Scores:
    """Each connected component's principal eigenvector, scaled to the length λ / λmax.

    On a connected graph this is eigenvector centrality. Elsewhere that is undefined, or zero
    outside one component; here the weaker components count in proportion to their eigenvalues.
    """
    adjacency = _undirected(graph)
    _, component = connected_components(adjacency, directed=False)
    scores, greatest = np.zeros(len(graph)), 0.0
    order = np.argsort(component, kind="stable")
    for members in np.split(order, np.cumsum(np.bincount(component))[:-1]):
        value, vector = _dominant(adjacency[members][:, members])
        scores[members], greatest = value * vector, max(greatest, value)
    return _by_node(graph, scores / (greatest or 1))


@_on_sentences
def salsa(graph: nx.Graph) -> Scores:
    """The authority scores of SALSA (Lempel and Moran 2001), which sum to one.

    A walker steps back along a link into its node, then forward along a link out of the hub that
    it reached. From an even start it settles, within each set of authorities that share hubs, in
    proportion to in-degree; and each such set keeps the share of walkers that it began with.

    >>> salsa(nx.DiGraph([(1, "a"), (1, "b"), (2, "b"), (3, "b")]))["b"]
    0.75
    """
    links = _adjacency(graph)
    in_degree = links.sum(axis=0)
    is_authority = in_degree > 0
    # Each node stands twice: as a hub, then as an authority.
    sides = block_array([[None, links], [links.T, None]])
    group = connected_components(sides, directed=False)[1][len(graph) :][is_authority]
    scores = np.zeros(len(graph))
    within = in_degree[is_authority] / np.bincount(group, in_degree[is_authority])[group]
    scores[is_authority] = within * np.bincount(group)[group] / len(group)
    return _by_node(graph, scores)


@_on_sentences
def birank(graph: nx.DiGraph, *, damping: float = 0.85) -> Scores:
    """BiRank (He et al. 2017) between the nodes that point and those pointed to; all priors are 1.

    Without priors it would be no more than the square root of the degree.
    """
    # networkx orders each side by a set, which for strings would vary with the hash seed.
    numbered = nx.convert_node_labels_to_integers(graph)
    sentences = {node: 1.0 for node in numbered if numbered[node]}
    candidates = {node: 1.0 for node in numbered if node not in sentences}
    ranks = nx.bipartite.birank(
        numbered,
        candidates,
        alpha=fraction(damping),
        beta=fraction(damping),
        top_personalization=candidates,
        bottom_personalization=sentences,
        **_CONVERGED,
    )
    return {node: ranks[number] for number, node in enumerate(graph)}


def _adjacency(graph: nx.Graph, weight: str = "weight") -> csr_array:
    return nx.to_scipy_sparse_array(graph, weight=weight, dtype=np.dtype(float))


def _undirected(graph: nx.Graph, weight: str = "weight") -> csr_array:
    """A sentence graph's edges lead nowhere from a candidate, unless they are taken both ways."""
    adjacency = _adjacency(graph, weight)
    return csr_array(adjacency.maximum(adjacency.T))


def _dominant(adjacency: csr_array) -> tuple[float, Array]:
    """The greatest eigenvalue of a symmetric matrix, and its eigenvector."""
    if not adjacency.nnz:
        return 0.0, np.zeros(adjacency.shape[0])
    if adjacency.shape[0] <= 50:  # most components are this small, and ARPACK is slow to start
        values, vectors = np.linalg.eigh(adjacency.toarray())
    else:
        values, vectors = eigsh(adjacency, k=1, which="LA", v0=np.ones(adjacency.shape[0]))
    return float(values[-1]), np.abs(vectors[:, -1])


def _by_node(graph: nx.Graph, scores: Array) -> Scores:
    """Without the solver's last digits, so that nodes in equal positions tie."""
    return dict(zip(graph, scores.round(12).tolist(), strict=True))
