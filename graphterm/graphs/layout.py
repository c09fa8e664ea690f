"""Where to draw each node: an island for each community, with room for every label."""

import math
from typing import Any

import networkx as nx
import numpy as np
import scipy  # loads its parts on first use, so that a run without a map never waits for them

from graphterm.arrays import Array
from graphterm.graphs.communities import communities

SPACING = 60.0  # between neighbouring nodes, in the units of the nodes' sizes
_WIDENING = 1.5  # labels are wider than they are tall
_SEA = 0.7  # the margin around an island, in spacings
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
# Placing by links takes cubic time, so it stops at these sizes.
_MOST_NODES_BY_LINKS = 400
_MOST_ISLANDS_BY_LINKS = 80


def positions(graph: nx.Graph, random_state: int = 0) -> dict[Any, tuple[float, float]]:
    """The x and y of each node, about `SPACING` from the nearest other."""
    groups = communities(graph, random_state)
    island = {node: number for number, group in enumerate(groups) for node in group}
    place = {node: number for group in groups for number, node in enumerate(group)}
    inner: list[nx.Graph] = [nx.empty_graph(len(group)) for group in groups]
    central = min(len(groups), _MOST_ISLANDS_BY_LINKS)
    between = np.zeros((central, central))
    for one, other in graph.edges():
        if island[one] == island[other]:
            inner[island[one]].add_edge(place[one], place[other])
        elif max(island[one], island[other]) < central:
            between[island[one], island[other]] += 1
    shapes = [_island(part, random_state) for part in inner]
    radii = np.array([np.hypot(*shape.T).max() + _SEA for shape in shapes])
    centres = _with_rings(_pack(radii[:central], between + between.T), radii)
    points = [
        ((shape + centre) * (SPACING * _WIDENING, SPACING)).round(1).tolist()
        for shape, centre in zip(shapes, centres, strict=True)
    ]
    return {node: tuple(points[island[node]][place[node]]) for node in graph}


def _directions(angles: Array) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _island(graph: nx.Graph, random_state: int) -> Array:
    """A force-directed layout, evened out onto the seeds of a sunflower."""
    turn = np.arange(len(graph))
    seats = 0.6 * np.sqrt(turn + 0.5)[:, None] * _directions(turn * _GOLDEN_ANGLE)
    if not 3 < len(graph) <= _MOST_NODES_BY_LINKS:  # the best linked in the middle
        degree = np.array([graph.degree[node] for node in graph])
        return seats[np.argsort(np.argsort(-degree, kind="stable"))]
    wanted = np.array(list(nx.spring_layout(graph, seed=random_state).values()))
    distances = scipy.spatial.distance.cdist(wanted, seats, "sqeuclidean")
    return seats[scipy.optimize.linear_sum_assignment(distances)[1]]


def _pack(radii: Array, links: Array) -> Array:
    """The centres of discs, each set against the earlier ones, near those that it is linked to."""
    centres = np.zeros((len(radii), 2))
    around = _directions(np.linspace(0, 2 * math.pi, 36, endpoint=False))
    for new in range(1, len(radii)):
        apart = radii[:new] + radii[new]
        spots = (centres[:new, None] + apart[:, None, None] * around).reshape(-1, 2)
        distances = scipy.spatial.distance.cdist(spots, centres[:new])
        pull = links[new, :new] / max(links[new, :new].sum(), 1)
        cost = distances @ pull + np.hypot(*spots.T)
        cost[(distances < apart - 1e-6).any(axis=1)] = np.inf
        centres[new] = spots[cost.round(6).argmin()]
    return centres


def _with_rings(centres: Array, radii: Array) -> Array:
    """The centres given, and those of the remaining discs in rings around them."""
    shore = (np.hypot(*centres.T) + radii[: len(centres)]).max(initial=0)
    while len(rest := radii[len(centres) :]):
        width = rest.max()
        room = int(math.pi / math.asin(width / (shore + width)))
        angles = np.linspace(0, 2 * math.pi, min(room, len(rest)), endpoint=False)
        centres = np.vstack([centres, (shore + width) * _directions(angles)])
        shore += 2 * width
    return centres
