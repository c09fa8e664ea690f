"""CC, the relevance between candidates: PageRank as formula (1) of Yang et al. (2009) has it."""

import math
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csr_array

from graphterm.arrays import Array
from graphterm.graphs.matrix_graph import MatrixGraph

# The mean change of a score at which iteration stops.
_TOLERANCE = 1e-11


def pagerank(adjacency: csr_array, *, damping: float, iterations: int | None = None) -> Array:
    """PR(A) = (1 - d) + d · Σ PR(B) / C(B) over A's neighbours B, from a start of all ones.

    Among nodes that have a link, this is `nx.pagerank` times their number, step for step. No
    score crosses between components, so many documents' graphs can be scored as one.

    >>> pagerank(csr_array([[0, 1, 0], [1, 0, 0], [0, 0, 0.0]]), damping=0.85).round(6)
    array([1.  , 1.  , 0.15])
    """
    scores = np.full(adjacency.shape[0], 1 - damping)
    links = np.diff(adjacency.indptr)
    linked = np.flatnonzero(links)
    if not len(linked):
        return scores
    graph: Any = MatrixGraph(adjacency[linked][:, linked])
    if iterations is None:
        # The error shrinks by the damping factor in every step.
        steps = 100 + math.ceil(2 * math.log(_TOLERANCE, damping or 0.5))
        # Summing over a hub's links leaves a rounding error that no further step removes.
        noise = 2 * math.ulp(1) * links.max() / (1 - damping)
        tolerance = max(_TOLERANCE, noise) / len(linked)
        ranks = nx.pagerank(graph, alpha=damping, tol=tolerance, max_iter=steps)
    else:
        ranks = dict.fromkeys(graph, 1.0)
        for _ in range(iterations):
            # Any change is within an infinite tolerance, so each call takes one step.
            ranks = nx.pagerank(graph, alpha=damping, tol=math.inf, nstart=ranks)
    scores[linked] = np.fromiter(ranks.values(), float, len(linked)) * len(linked)
    return scores
