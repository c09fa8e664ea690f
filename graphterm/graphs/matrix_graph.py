"""A graph that is already a sparse matrix, served to networkx through its backend interface.

`nx.pagerank` and `nx.hits` begin by turning their graph into a SciPy matrix. Adding millions of
edges one by one only to have them converted back would cost far more than the scoring. So this
backend supplies the matrix, and leaves the algorithms to networkx's own, unchanged code.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import networkx as nx
from networkx.algorithms.link_analysis import hits_alg, pagerank_alg
from scipy.sparse import csr_array

_NAME = "graphterm"


def graph_of(adjacency: csr_array) -> Any:
    """A weighted, directed graph of the nodes 0 to n - 1, for `nx.pagerank` and `nx.hits`."""
    if _NAME in nx.config.backends:
        return MatrixGraph(adjacency)
    # A copy of the package that was never installed has no entry point, and so no backend.
    return nx.from_scipy_sparse_array(adjacency, create_using=nx.DiGraph)


@dataclass(frozen=True, eq=False)
class MatrixGraph:
    __networkx_backend__ = _NAME
    adjacency: csr_array

    def __len__(self) -> int:
        return self.adjacency.shape[0]

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))


def _adjacency(graph: MatrixGraph, *_: Any, **__: Any) -> csr_array:
    return graph.adjacency


class Backend:
    """What networkx calls for a `MatrixGraph`; registered as an entry point in pyproject.toml."""

    pagerank = staticmethod(vars(pagerank_alg)["pagerank"].orig_func)
    hits = staticmethod(vars(hits_alg)["hits"].orig_func)
    adjacency_matrix = to_scipy_sparse_array = staticmethod(_adjacency)
