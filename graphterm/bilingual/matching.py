"""One partner for each node, by networkx's maximum-weight matching."""

from typing import Any

import networkx as nx

_PRECISION = 1000  # whole weights keep the algorithm exact


def best_matching(graph: nx.Graph) -> list[tuple[Any, Any]]:
    """The edges, no two with a node in common, whose weights have the greatest sum.

    `nx.max_weight_matching` takes cubic time, so it is left only what is really in doubt: an edge
    that outweighs its best rivals at both ends together is in every such matching.

    >>> graph = nx.Graph()
    >>> graph.add_weighted_edges_from([("a", "x", 3), ("a", "y", 2), ("b", "x", 2)])
    >>> best_matching(graph)
    [('a', 'y'), ('b', 'x')]
    """
    nodes = sorted(graph)
    number = {node: place for place, node in enumerate(nodes)}  # whose hashes never change
    edges = [
        (min(number[a], number[b]), max(number[a], number[b]), round(edge["weight"] * _PRECISION))
        for a, b, edge in graph.edges(data=True)
    ]
    rest: nx.Graph = nx.Graph()
    rest.add_weighted_edges_from(sorted(edges))
    matched = []
    while sure := _dominant_edges(rest):
        matched += sure
        rest.remove_nodes_from(node for edge in sure for node in edge)
    for component in nx.connected_components(rest):
        if len(component) > 1:
            matched += nx.max_weight_matching(nx.Graph(rest.edges(sorted(component), data=True)))
    return [(nodes[a], nodes[b]) for a, b in sorted(map(sorted, matched))]


def _dominant_edges(graph: nx.Graph) -> list[tuple[int, int]]:
    weights = {
        node: sorted([0, 0, *(edge["weight"] for edge in neighbours.values())])
        for node, neighbours in graph.adjacency()
    }
    return [
        (a, b)
        for a, b, edge in graph.edges(data=True)
        if edge["weight"] > weights[a][-2] + weights[b][-2]
    ]
