"""The groups of nodes that are linked more among themselves than with the rest."""

import math
from numbers import Real
from typing import Any

import networkx as nx


def communities(graph: nx.Graph, random_state: int) -> list[list[Any]]:
    """The nodes by their `community`, if all have one, or else by Louvain's; the largest first.

    Louvain's are followed by one group of all the nodes that have no link.
    """
    given = nx.get_node_attributes(graph, "community")
    if len(given) < len(graph):
        return _louvain(graph, random_state)
    groups: dict[str, list[Any]] = {}
    for node, community in given.items():
        groups.setdefault(str(community), []).append(node)
    return sorted(groups.values(), key=len, reverse=True)


def with_communities(graph: nx.Graph, random_state: int) -> nx.Graph:
    """The graph itself if every node has a `community`, or else a copy in which each has."""
    if len(nx.get_node_attributes(graph, "community")) == len(graph):
        return graph
    graph = graph.copy()
    for number, members in enumerate(communities(graph, random_state)):
        nx.set_node_attributes(graph, dict.fromkeys(members, number), "community")
    return graph


def _louvain(graph: nx.Graph, random_state: int) -> list[list[Any]]:
    # Louvain walks over sets, and only those of integers keep their order under any hash seed.
    nodes = list(graph)
    number = {node: place for place, node in enumerate(nodes)}
    numbered: nx.Graph = nx.Graph()
    numbered.add_weighted_edges_from(
        (number[one], number[other], _strength(data.get("weight")))
        for one, other, data in graph.edges(data=True)
    )
    # At the usual 1, Louvain merges a large graph's small topics wherever a general word links
    # them. Above 1 it would shatter a small graph that has only one topic.
    resolution = min(max(len(numbered) / 150, 1), 2)
    found = nx.community.louvain_communities(numbered, resolution=resolution, seed=random_state)
    groups = sorted(map(sorted, found), key=lambda group: (-len(group), group[0]))
    unlinked = [place for place in range(len(nodes)) if place not in numbered]
    return [[nodes[place] for place in group] for group in [*groups, unlinked] if group]


def _strength(weight: Any) -> float:
    """An edge whose weight is missing, or is no positive number, counts as one."""
    return float(weight) if isinstance(weight, Real) and 0 < float(weight) < math.inf else 1.0
