"""A graph made ready to draw, alike for the page, a notebook and a figure."""

from typing import Any, TypedDict

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.errors import GraphtermError
from graphterm.export.cells import one_line
from graphterm.graphs.communities import communities, with_communities
from graphterm.graphs.layout import SPACING, positions
from graphterm.graphs.style import node_styles
from graphterm.graphs.term_graph import MAX_TERMS

# With more edges than both of these, a drawing would be a grey mass.
_CROWDED_EDGES, _CROWDED_EDGES_A_NODE = 1000, 4
_LINKS_KEPT = 2
_LARGEST_RING = 41


class Node(TypedDict):
    label: str
    x: float
    y: float  # downwards, as on a screen
    size: float  # from 0 for the least node to 1 for the greatest
    colour: str


class Community(TypedDict):
    name: str
    colour: str
    members: list[int]


class Scene(TypedDict):
    """Nodes are numbered in the graph's own order."""

    nodes: list[Node]
    edges: list[tuple[int, int]]
    directed: bool
    communities: list[Community]  # those that have a name, the largest first


def scene(graph: nx.Graph, random_state: int) -> Scene:
    _check(graph)
    graph = with_communities(_strongest_links(graph), random_state)
    groups, styles = communities(graph, random_state), node_styles(graph)
    places = _around_centre(graph, groups) or positions(graph, random_state)
    number = {node: place for place, node in enumerate(graph)}
    sizes = np.array([style.size for style in styles.values()])
    if len(graph):
        sizes = (sizes - sizes.min()) / np.ptp(sizes) if np.ptp(sizes) else np.full(len(graph), 0.5)
    nodes = [
        Node(label=one_line(label), x=x, y=-y, size=size, colour=colour)
        for (label, _, colour), (x, y), size in zip(
            styles.values(), map(places.__getitem__, graph), sizes.round(3).tolist(), strict=True
        )
    ]
    named = [
        Community(
            name=one_line(str(name)),
            colour=styles[members[0]].colour,
            members=[number[node] for node in members],
        )
        for members in groups
        if (name := graph.nodes[members[0]].get("community_name"))
    ]
    edges = [(number[one], number[other]) for one, other in graph.edges()]
    return Scene(nodes=nodes, edges=edges, directed=graph.is_directed(), communities=named)


def _strongest_links(graph: nx.Graph) -> nx.Graph:
    """The graph itself, or if it is crowded a copy with only each node's strongest links.

    A link's `count` or `weight` is set against those of its ends, or every node would keep only
    its links to the commonest ones.
    """
    if graph.number_of_edges() <= max(_CROWDED_EDGES, _CROWDED_EDGES_A_NODE * len(graph)):
        return graph
    edges = list(graph.edges(data=True))
    number = {node: place for place, node in enumerate(graph)}
    ends = np.array([(number[one], number[other]) for one, other, _ in edges])
    given = pd.Series([data.get("count", data.get("weight")) for *_, data in edges], dtype=object)
    weight = pd.to_numeric(given, errors="coerce").where(lambda values: values > 0).fillna(1.0)
    total = np.bincount(ends.ravel(), weight.repeat(2))
    strength = (weight / np.sqrt(total[ends].prod(axis=1))).repeat(2)
    kept = strength.groupby(ends.ravel()).rank("first", ascending=False) <= _LINKS_KEPT
    thinned = nx.create_empty_copy(graph)
    thinned.add_edges_from(edges[place] for place in strength.index[kept].unique())
    return thinned


def _around_centre(graph: nx.Graph, groups: list[list[Any]]) -> dict[Any, tuple[float, float]]:
    """A small neighbourhood as a ring, community by community. Empty for any other graph."""
    centre = graph.graph.get("centre")
    if centre not in graph or len(graph) > _LARGEST_RING:
        return {}
    ring = [node for group in groups for node in group if node != centre]
    angles = np.linspace(0, 2 * np.pi, len(ring), endpoint=False)
    points = np.column_stack([6 * np.sin(angles), 4 * np.cos(angles)]) * SPACING
    return {
        centre: (0.0, 0.0),
        **dict(zip(ring, map(tuple, points.round(1).tolist()), strict=True)),
    }


def _check(graph: Any) -> None:
    if not isinstance(graph, nx.Graph):
        raise GraphtermError(
            f"expected a graph, such as result.term_graph(), not a {type(graph).__name__}"
        )
    if len(graph) > MAX_TERMS:
        raise GraphtermError(
            f"cannot draw {len(graph):,} nodes; the most is {MAX_TERMS:,}: "
            "draw a subgraph, or use write_graph and Gephi"
        )
