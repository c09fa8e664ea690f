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
    """CC with each edge weighted by its `count`, whatever the setting `weighted` says.

    ``score(a) = (1 - d) + d · Σ score(b) · count(a, b) / count(b)`` over the neighbours *b* of *a*,
    where count(b) is that of all the edges of *b*.

    Parameters
    ----------
    graph : networkx.Graph
        A directed graph's edges are taken both ways. An edge without a `count` has 1.
    damping : float, default 0.85
        *d*, the chance that the walk goes on.

    Returns
    -------
    dict
        Each node's score.

    Examples
    --------
    >>> graph = nx.Graph([("a", "b", {"count": 3}), ("b", "c", {"count": 1})])
    >>> round(weighted_pagerank(graph, damping=0.5)["a"], 6)
    1.0
    """
    return _by_node(graph, pagerank(_undirected(graph, "count"), damping=fraction(damping)))


def personalised_pagerank(
    graph: nx.Graph, *, terms: Collection[str] | None = None, damping: float = 0.85
) -> Scores:
    """PageRank that restarts at candidates in proportion to their `frequency`.

    It is ``nx.pagerank`` times the number of nodes. So the mean is one, and a short document's
    scores do not outweigh a long one's.

    Parameters
    ----------
    graph : networkx.Graph
        Its edges count by their `weight`, if they have one.
    terms : collection of str, optional
        Restart at these alone. Each is the node that has that spelling, as its name or among its
        `variants`; or else any that differs only in case, spaces, hyphens or number. A graph with
        none of them scores zero.
    damping : float, default 0.85
        *d*, the chance that the walk goes on.

    Returns
    -------
    dict
        Each node's score.

    Examples
    --------
    >>> graph = nx.Graph([("gas turbine", "rotor"), ("yeast", "dough")])
    >>> scores = personalised_pagerank(graph, terms=["Gas turbines"], damping=0.5)
    >>> round(scores["rotor"], 3), scores["dough"]
    (1.333, 0.0)
    """
    restarts = dict(graph.nodes(data="frequency", default=1))
    if terms is not None:
        wanted = _nodes_of(graph, [terms] if isinstance(terms, str) else terms)
        restarts = {node: count for node, count in restarts.items() if node in wanted}
    if not restarts:
        return dict.fromkeys(graph, 0.0)
    # Starting there too leaves exact zeros where no walk arrives.
    ranks = nx.pagerank(
        graph, fraction(damping), personalization=restarts, nstart=restarts, **_CONVERGED
    )
    return {node: rank * len(graph) for node, rank in ranks.items()}


def _nodes_of(graph: nx.Graph, terms: Collection[str]) -> set[Any]:
    """The nodes that some terms name. An exact spelling comes first, since LED may not be led."""
    spellings = {
        node: set(list_forms([str(node), *filter(None, variants.split("|"))]))
        for node, variants in graph.nodes(data="variants", default="")
    }
    exact = set(list_forms(terms))
    loose = set(map(variant_key, exact.difference(*spellings.values())))
    return {
        node for node, own in spellings.items() if own & exact or loose & set(map(variant_key, own))
    }


def katz(graph: nx.Graph, *, attenuation: float = 0.5) -> Scores:
    """The walks from each node, one of length k counting (attenuation / λ)^k; unnormalised.

    That is ``(I - attenuation / λ · A)⁻¹ · 1``, for the adjacency matrix *A* and its greatest
    eigenvalue λ. A fixed factor, such as networkx's 0.1, makes the sum diverge as soon as a
    sentence holds eleven candidates.

    Parameters
    ----------
    graph : networkx.Graph
        Its edges count by their `weight`, and a directed graph's are taken both ways.
    attenuation : float, default 0.5
        From 0 up to, but not including, 1. The greater it is, the more long walks count.

    Returns
    -------
    dict
        Each node's score.

    Examples
    --------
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
    In a component with the adjacency matrix *A*, the scores *x* satisfy ``A · x = λ · x``.

    Parameters
    ----------
    graph : networkx.Graph
        Its edges count by their `weight`, and a directed graph's are taken both ways.

    Returns
    -------
    dict
        Each node's score.

    Examples
    --------
    >>> scores = eigenvector(nx.Graph(["ab", "bc", "ca", "xy"]))
    >>> round(scores["a"], 3), round(scores["x"], 3)
    (0.577, 0.354)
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
    proportion to in-degree; and each such set keeps the share of walkers that it began with:

    ``score = in-degree / the set's total in-degree × the set's size / the number of authorities``

    Parameters
    ----------
    graph : networkx.DiGraph
        From hubs to authorities, as from sentences to candidates. Edges count by their `weight`.

    Returns
    -------
    dict
        Each node's score.

    Examples
    --------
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

    ``score(a) = (1 - d) + d · Σ score(b) · weight(a, b) / √(degree(a) · degree(b))`` over the
    neighbours *b* of *a*, with weighted degrees. Without the priors, which give the first term, it
    would be no more than the square root of the degree.

    Parameters
    ----------
    graph : networkx.DiGraph
        From sentences to candidates.
    damping : float, default 0.85
        *d*, the share of a score that comes from the neighbours.

    Returns
    -------
    dict
        Each node's score.

    Examples
    --------
    >>> round(birank(nx.DiGraph([(1, "a"), (2, "a")]), damping=0.5)["a"], 3)
    1.138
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
