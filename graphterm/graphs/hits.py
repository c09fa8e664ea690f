"""CS, the relevance of candidates to sentences: formulas (2) and (3) of Yang et al. (2009)."""

import inspect
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from graphterm.arrays import Array, group_max
from graphterm.graphs.matrix_graph import graph_of

# networkx 3.7 defaults to power iteration, which crawls when two parts of a graph nearly tie.
_SOLVER: dict[str, Any] = (
    {"method": "svd"} if "method" in inspect.signature(nx.hits).parameters else {}
)
_TIE = 1 - 1e-9
# The solver's last bits vary. Scores are snapped to a binary grid, on which shares such as 1/2048
# lie exactly and so cannot be rounded either way.
_GRID = 2.0**36
_SETTLED, _TINY = 1e-12, 1e-300
_STEPS_A_CHECK, _MOST_CHECKS = 20, 15
_EDGES_A_SOLUTION = 300_000  # in the time of one call of the solver, a step passes so many
_FEW = 20  # calls, which are not worth a second step


def authorities(incidence: csr_array, document: Array) -> Array:
    """The authority of each column of a sentence × candidate matrix; a document's sum to one.

    This is the limit of the I and O operations from a start of all ones. It lies wholly in the
    connected components of the greatest singular value. The solver behind `nx.hits` gives an
    arbitrary mixture when several tie, so each is solved alone and weighted as that start would.
    """
    sentences, size = incidence.shape
    if not size:
        return np.zeros(0)
    count, component = connected_components(_bipartite(incidence), directed=False)
    of_row, of_column = component[:sentences], component[sentences:]
    owner = group_max(of_column, document, count)

    scores, contends, is_open = _first_steps(incidence, of_column, owner)
    rows, columns = np.argsort(of_row, kind="stable"), np.argsort(of_column, kind="stable")
    blocks = incidence[rows][:, columns]
    row_starts = np.searchsorted(of_row[rows], np.arange(count + 1))
    column_starts = np.searchsorted(of_column[columns], np.arange(count + 1))
    for number in np.flatnonzero(is_open):
        own = slice(*column_starts[number : number + 2])
        scores[columns[own]] = _solve(blocks[slice(*row_starts[number : number + 2]), own])

    scores /= np.sqrt(np.bincount(of_column, scores**2))[of_column]
    hubs = incidence @ scores
    strength = np.bincount(of_row, hubs**2, count) * contends
    dominant = strength >= group_max(owner, strength, owner.max() + 1)[owner] * _TIE
    scores *= (np.bincount(of_row, hubs, count) * dominant)[of_column]
    scores /= np.bincount(document, scores)[document]
    return np.round(scores * _GRID) / _GRID


def _first_steps(
    incidence: csr_array, of_column: Array, owner: Array
) -> tuple[Array, Array, Array]:
    """The first I and O operations, which show the components that need no solver.

    Most are too weak to matter, and a small one soon reaches its limit. Starting `nx.hits` takes a
    millisecond, which thousands of short documents could not afford for each of them.

    Returns the scores, and masks of the components that may dominate and of those still unsolved.
    """
    count, transposed = len(owner), incidence.T.tocsr()
    scores, is_open = transposed.sum(axis=1), np.ones(count, dtype=bool)
    # Bounds on each component's squared singular value, by Rayleigh and by Collatz.
    at_least, at_most = np.ones(count), np.ones(count)
    for steps in (1, *[_STEPS_A_CHECK] * _MOST_CHECKS):
        columns = np.flatnonzero(is_open[of_column])
        inward, component, before = transposed[columns], of_column[columns], scores[columns]
        outward, scale = inward.T, 1 / at_least[component]
        for _ in range(steps):
            before = inward @ (outward @ before) * scale
        before /= np.sqrt(np.bincount(component, before**2))[component]
        after = inward @ (outward @ before)
        at_least[is_open] = np.bincount(component, before * after, count)[is_open]
        at_most[is_open] = group_max(component, after / before.clip(_TINY), count)[is_open]
        scores[columns] = after = after / at_least[component]
        contends = at_most >= group_max(owner, at_least, owner.max() + 1)[owner] * _TIE
        is_open = contends & (group_max(component, np.abs(after - before), count) > _SETTLED)
        if is_open.sum() <= (_FEW if steps == 1 else inward.nnz * steps / _EDGES_A_SOLUTION):
            break
    return scores, contends, is_open


def _bipartite(incidence: csr_array) -> csr_array:
    """The adjacency matrix of the sentences followed by the candidates that they point to."""
    sentences, size = incidence.shape
    pointers = np.append(incidence.indptr, np.full(size, incidence.nnz, incidence.indptr.dtype))
    return csr_array(
        (incidence.data, incidence.indices + sentences, pointers), shape=(sentences + size,) * 2
    )


def _solve(incidence: csr_array) -> Array:
    """`nx.hits` on one connected component."""
    graph = graph_of(_bipartite(incidence))
    start = dict.fromkeys(graph, 1.0)
    _, scores = nx.hits(graph, max_iter=100_000, tol=0, nstart=start, normalized=False, **_SOLVER)
    return np.abs(np.fromiter(scores.values(), float, len(scores))[incidence.shape[0] :])
