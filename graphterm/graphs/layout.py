"""Where to draw each node: an island for each community, with room for every label."""

import math
from typing import Any

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from graphterm.arrays import Array
from graphterm.graphs.communities import communities

SPACING = 60.0  # between neighbouring nodes, in the units of the nodes' sizes
_WIDENING = 1.5  # labels are wider than they are tall
_SEA = 0.7  # the margin around an island, in spacings
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def positions(graph: nx.Graph, random_state: int = 0) -> dict[Any, tuple[float, float]]:
    """The x and y of each node, about `SPACING` from the nearest other."""
    groups = _groups(graph, random_state)
    island = {node: number for number, group in enumerate(groups) for node in group}
    place = {node: number for group in groups for number, node in enumerate(group)}
    inner: list[nx.Graph] = [nx.empty_graph(len(group)) for group in groups]
    between = np.zeros((len(groups), len(groups)))
    for one, other in graph.edges():
        if island[one] == island[other]:
            inner[island[one]].add_edge(place[one], place[other])
        else:
            between[island[one], island[other]] += 1
    shapes = [_island(part, random_state) for part in inner]
    radii = np.array([np.hypot(*shape.T).max() + _SEA for shape in shapes])
    centres = _pack(radii, between + between.T)
    points = [
        (s + c) * (SPACING * _WIDENING, SPACING) for s, c in zip(shapes, centres, strict=True)
    ]
    return {node: tuple(points[island[node]][place[node]].round(1).tolist()) for node in graph}


def _groups(graph: nx.Graph, random_state: int) -> list[list[Any]]:
    given = nx.get_node_attributes(graph, "community")
    if len(given) < len(graph):
        return communities(graph, random_state)
    groups: dict[Any, list[Any]] = {}
    for node, community in given.items():
        groups.setdefault(community, []).append(node)
    return sorted(groups.values(), key=len, reverse=True)


def _island(graph: nx.Graph, random_state: int) -> Array:
    """A force-directed layout, evened out onto the seeds of a sunflower."""
    turn = np.arange(len(graph))
    angle = turn * _GOLDEN_ANGLE
    seats = 0.6 * np.sqrt(turn + 0.5)[:, None] * np.stack([np.cos(angle), np.sin(angle)], axis=1)
    wanted = np.array(list(nx.spring_layout(graph, seed=random_state).values()))
    return seats[linear_sum_assignment(cdist(wanted, seats, "sqeuclidean"))[1]]


def _pack(radii: Array, links: Array) -> Array:
    """The centres of discs, each set against the earlier ones, near those that it is linked to."""
    centres = np.zeros((len(radii), 2))
    angle = np.linspace(0, 2 * math.pi, 36, endpoint=False)
    around = np.stack([np.cos(angle), np.sin(angle)], axis=1)
    for new in range(1, len(radii)):
        apart = radii[:new] + radii[new]
        spots = (centres[:new, None] + apart[:, None, None] * around).reshape(-1, 2)
        distances = cdist(spots, centres[:new])
        pull = links[new, :new] / max(links[new, :new].sum(), 1)
        cost = distances @ pull + np.hypot(*spots.T)
        cost[(distances < apart - 1e-6).any(axis=1)] = np.inf
        centres[new] = spots[cost.round(6).argmin()]
    return centres
