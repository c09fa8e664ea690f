"""`nx.pagerank` on sparse matrices: the paper's CC, and the default method's personalised walks."""

import math

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from graphterm.arrays import Array
from graphterm.graphs.matrix_graph import graph_of

# The change of all the scores together, which sum to one, at which iteration stops.
_TOLERANCE = 1e-11


def pagerank(adjacency: csr_array, *, damping: float, iterations: int | None = None) -> Array:
    """PR(A) = (1 - d) + d · Σ PR(B) / C(B) over A's neighbours B, from a start of all ones.

    This is formula (1) of Yang et al. (2009). Among nodes that have a link, it is `nx.pagerank`
    times their number, step for step. No score crosses between components, so many documents'
    graphs can be scored as one.

    >>> pagerank(csr_array([[0, 1, 0], [1, 0, 0], [0, 0, 0.0]]), damping=0.85).round(6)
    array([1.  , 1.  , 0.15])
    """
    scores = np.full(adjacency.shape[0], 1 - damping)
    linked = np.flatnonzero(np.diff(adjacency.indptr))
    ranks = personalised(adjacency[linked][:, linked], None, damping=damping, iterations=iterations)
    scores[linked] = ranks * len(linked)
    return scores


def personalised(
    adjacency: csr_array,
    restart: Array | None,
    *,
    damping: float,
    iterations: int | None = None,
    tolerance: float = _TOLERANCE,
) -> Array:
    """`nx.pagerank` of each node, for a walk that restarts at the first nodes by their weights."""
    size = adjacency.shape[0]
    if not size:
        return np.zeros(0)
    graph = graph_of(adjacency)
    weights = None if restart is None else dict(enumerate(restart.tolist()))
    if iterations is None:
        # The error shrinks by the damping factor in every step.
        steps = 100 + math.ceil(2 * math.log(_TOLERANCE, damping or 0.5))
        # Summing over a hub's links leaves a rounding error that no further step removes.
        noise = 2 * math.ulp(1) * np.diff(adjacency.indptr).max() / (1 - damping)
        tolerance = max(tolerance, noise) / size
        ranks = nx.pagerank(graph, damping, weights, max_iter=steps, tol=tolerance)
    else:
        ranks = dict.fromkeys(graph, 1.0)
        for _ in range(iterations):
            # Any change is within an infinite tolerance, so each call takes one step.
            ranks = nx.pagerank(graph, damping, weights, tol=math.inf, nstart=ranks)
    return np.fromiter(ranks.values(), float, size)
