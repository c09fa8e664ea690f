"""How to draw each node, alike in Gephi, on the page and in a notebook."""

import colorsys
from numbers import Integral
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import pandas as pd

_SMALLEST, _LARGEST = 5.0, 20.0
_LABEL_LENGTH = 12
_GREY = "#a0a4ab"
# Lightness and saturation. Hues nearly return after 13, 21 and 34 steps, and five divides none.
_SHADES = ((0.48, 0.62), (0.68, 0.7), (0.32, 0.65), (0.55, 0.85), (0.56, 0.3))


class NodeStyle(NamedTuple):
    label: str
    size: float  # a radius, in the units of the layout
    colour: str  # as #rrggbb


def node_styles(graph: nx.Graph) -> dict[Any, NodeStyle]:
    """Size by `score`, or else by degree; colour by `community`, but sentences grey."""
    scores = nx.get_node_attributes(graph, "score") or dict(graph.degree)
    values = pd.Series([scores.get(node) for node in graph], dtype=object)
    values = pd.to_numeric(values, errors="coerce")
    # By rank, since the methods' scores have no common scale; squared, so that the best stand out.
    share = values.rank(pct=True).fillna(0).to_numpy() ** 2
    sizes = np.round(_SMALLEST + (_LARGEST - _SMALLEST) * share, 1).tolist()
    colours = _colours(graph)
    return {
        node: NodeStyle(_label(node, data), size, colours[node])
        for (node, data), size in zip(graph.nodes(data=True), sizes, strict=True)
    }


def community_colour(number: int) -> str:
    """Hues a golden angle apart, so that any number of communities differ from the next few."""
    hue = (0.58 + number * 0.381966) % 1
    channels = colorsys.hls_to_rgb(hue, *_SHADES[number % len(_SHADES)])
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def _colours(graph: nx.Graph) -> dict[Any, str]:
    numbers: dict[str, int] = {}  # for communities that a user has given names
    colours = {}
    for node, data in graph.nodes(data=True):
        number = data.get("community", 0)
        if not isinstance(number, Integral):
            number = numbers.setdefault(str(number), len(numbers))
        colours[node] = _GREY if data.get("kind") == "sentence" else community_colour(int(number))
    return colours


def _label(node: Any, data: dict[str, Any]) -> str:
    if "label" in data or data.get("kind") != "sentence":
        return str(data.get("label", node))
    text = " ".join(str(data.get("text", node)).split())
    return text if len(text) <= _LABEL_LENGTH else text[:_LABEL_LENGTH] + "…"
