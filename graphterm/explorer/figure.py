"""A graph as a still figure, for a paper or a slide."""

import math
import os
import warnings
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.textpath import text_to_path

from graphterm.arrays import Array
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.explorer.fonts import families_for
from graphterm.explorer.scene import Community, Node, scene

_LEGEND_ENTRIES = 18
_BETWEEN_COMMUNITIES = "#b4bfce"
_FEWEST_LACKING_IF_NO_FONT = 0.5  # the share of a figure's Chinese characters
_NO_FONT = (
    "no installed font has Chinese characters: install one (on Debian or Ubuntu, "
    "`apt install fonts-noto-cjk`; elsewhere, Noto Sans SC from fonts.google.com), "
    "or give its file as font="
)


def plot(
    graph: nx.Graph,
    *,
    ax: Axes | None = None,
    font: str | os.PathLike[str] | None = None,
    random_state: int = 0,
) -> Axes:
    """Draw any networkx graph with matplotlib, with as many labels as fit without touching.

    Parameters
    ----------
    graph
        Such as `result.term_graph(top=150)`. It is left unchanged.
    ax
        Where to draw; by default, a new figure of a size that suits the graph.
    font
        A font's name or file. By default, an installed one that has the labels' characters.
    random_state
        The seed of the layout, and of the communities of a graph that has none yet.

    Returns
    -------
    The axes: `plot(graph).figure.savefig("map.pdf")` saves the figure.
    """
    drawn = scene(graph, random_state)
    nodes, named = drawn["nodes"], drawn["communities"][:_LEGEND_ENTRIES]
    names = [node["label"] for node in nodes] + [community["name"] for community in named]
    families, names = _legible(names, None if font is None else os.fspath(font))
    if ax is None:
        width = min(max(math.sqrt(len(nodes)), 8), 16)
        _, ax = plt.subplots(figsize=(width, 0.75 * width), layout="constrained")
    ax.set_axis_off()
    if not nodes:
        return ax
    places = np.array([(node["x"], -node["y"]) for node in nodes])
    room = math.sqrt(np.prod(_size_in_points(ax)) / len(nodes))
    radii = min(room / 16, 3.2) * (1 + 2 * np.array([node["size"] for node in nodes]))
    colours = [node["colour"] for node in nodes]
    ax.scatter(places[:, 0], places[:, 1], s=(2 * radii) ** 2, c=colours, linewidths=0, zorder=2)
    _edges(ax, drawn["edges"], drawn["directed"], places, radii, colours)
    ax.margins(0.04, 0.01)
    if len(named) > 1:
        _legend(ax, named, names[len(nodes) :], families)
    _labels(ax, nodes, names, places, radii, families)
    return ax


def _legible(names: list[str], font: str | None) -> tuple[list[str], list[str]]:
    """The font families for some names, and the names without what would be an empty box."""
    text = "".join(names)
    families, lacking = families_for(text, font)
    chinese = {character for character in text if "\u4e00" <= character <= "\u9fff"}
    if len(chinese & lacking) > _FEWEST_LACKING_IF_NO_FONT * len(chinese):
        raise GraphtermError(_NO_FONT)
    if lacking:
        message = f"no installed font has {' '.join(sorted(lacking)[:10])}: drawn as ?"
        warnings.warn(message, GraphtermWarning, stacklevel=3)
    return families, [name.translate(dict.fromkeys(map(ord, lacking), "?")) for name in names]


def _size_in_points(ax: Axes) -> Array:
    return np.array(ax.bbox.size) * 72 / ax.figure.dpi


def _edges(
    ax: Axes,
    edges: list[tuple[int, int]],
    directed: bool,
    places: Array,
    radii: Array,
    colours: list[str],
) -> None:
    # Each arrow is an artist of its own, and thousands take minutes.
    arrows: dict[str, Any] = {"arrows": False}
    if directed and len(edges) <= 1000:
        arrows = {"arrows": True, "arrowsize": 6}
    nx.draw_networkx_edges(
        nx.empty_graph(len(places), nx.DiGraph),
        dict(enumerate(places)),
        edgelist=edges,
        edge_color=[
            colours[other] if directed or colours[one] == colours[other] else _BETWEEN_COMMUNITIES
            for one, other in edges
        ],
        node_size=(2 * radii) ** 2,
        width=0.6,
        alpha=0.45,
        ax=ax,
        **arrows,
    )


def _legend(ax: Axes, named: list[Community], names: list[str], families: list[str]) -> None:
    font = FontProperties(family=families, size=8)
    widest = max(_width(name, font) for name in names) + 40
    legend = ax.legend(
        [Line2D([], [], marker="o", linestyle="", color=entry["colour"]) for entry in named],
        names,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=max(int(_size_in_points(ax)[0] // widest), 1),
        frameon=False,
        handletextpad=0.1,
        columnspacing=1,
        prop=font,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def _width(text: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def _labels(
    ax: Axes, nodes: list[Node], names: list[str], places: Array, radii: Array, families: list[str]
) -> None:
    """The greatest nodes first; each label goes above, below or beside its node, or is left out."""
    ax.figure.figure.draw_without_rendering()  # settles the layout
    points = ax.transData.transform(places) * 72 / ax.figure.dpi
    taken = np.zeros((0, 4))  # the centre and half size of each label so far
    for number in np.argsort(-radii, kind="stable"):
        font = FontProperties(family=families, size=8 + 2 * nodes[number]["size"])
        half = np.array([_width(names[number], font), font.get_size()]) / 2 + 1.5
        across, up = half + radii[number] - 0.5
        for offset in ((0, up), (0, -up), (across, 0), (-across, 0)):
            centre = points[number] + offset
            if (abs(taken[:, :2] - centre) < taken[:, 2:] + half).all(axis=1).any():
                continue
            taken = np.vstack([taken, [*centre, *half]])
            ax.annotate(
                names[number],
                tuple(places[number]),
                offset,
                textcoords="offset points",
                ha="center",
                va="center",
                color="#1e293b",
                fontproperties=font,
                parse_math=False,
                in_layout=False,  # or making room for labels would push them together
                path_effects=[withStroke(linewidth=2, foreground="white")],
            )
            break
