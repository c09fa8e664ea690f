"""The groups of nodes that are linked more among themselves than with the rest."""

from typing import Any

import networkx as nx


def communities(graph: nx.Graph, random_state: int) -> list[list[Any]]:
    """Louvain's communities, the largest first. The nodes without a link make up the last one."""
    nodes = list(graph)
    # Louvain walks over sets, and only those of integers keep their order under any hash seed.
    numbered = nx.Graph(nx.convert_node_labels_to_integers(graph))
    unlinked = list(nx.isolates(numbered))
    numbered.remove_nodes_from(unlinked)
    found = nx.community.louvain_communities(numbered, seed=random_state)
    groups = sorted(map(sorted, found), key=lambda group: (-len(group), group[0]))
    return [[nodes[number] for number in group] for group in [*groups, unlinked] if group]
