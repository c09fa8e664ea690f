"""A graph to pan, zoom and search, in a notebook or as a file."""

import html
import math
import os
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import networkx as nx

from graphterm.explorer.bundle import bundle, check_output
from graphterm.explorer.scene import scene
from graphterm.export.files import write_text


@dataclass(frozen=True)
class Drawing:
    """Shows itself when it is the last value of a notebook's cell."""

    page: str = field(repr=False)
    height: int

    def _repr_html_(self) -> str:
        # A frame keeps the notebook's styles and keyboard shortcuts apart from the drawing's.
        return (
            f'<iframe title="Graph" sandbox="allow-scripts" srcdoc="{html.escape(self.page)}" '
            f'style="width: 100%; height: {self.height}px; box-sizing: border-box; '
            'border: 1px solid #e2e8f0"></iframe>'
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the drawing as one HTML file that needs no network."""
        check_output(path)
        write_text([self.page], path)


def draw(
    graph: nx.Graph, *, title: str | None = None, height: int = 600, random_state: int = 0
) -> Drawing:
    """Draw any networkx graph interactively. Clicking a node shows its links and attributes.

    Parameters
    ----------
    graph
        Such as `result.term_graph()` or `result.sentence_graph(name)`. It is left unchanged.
    title
        The heading. By default, the graph's name, document or central term.
    height
        In pixels, in a notebook.
    random_state
        The seed of the layout, and of the communities of a graph that has none yet.
    """
    drawn = scene(graph, random_state)
    attributes = [
        {str(name): _plain(value) for name, value in data.items() if str(value)}
        for _, data in graph.nodes(data=True)
    ]
    data = {
        **drawn,
        "attributes": attributes,
        "links": graph.number_of_edges(),
        "isScored": any("score" in own for own in attributes),
    }
    return Drawing(bundle("drawing", title or _title(graph), data), int(height))


def _title(graph: nx.Graph) -> str:
    names = (graph.graph.get(key) for key in ("name", "document", "centre"))
    is_map = bool(nx.get_node_attributes(graph, "community_name"))
    return str(next(filter(None, names), "Map of the terms" if is_map else "Graph"))


def _plain(value: Any) -> float | str:
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    return float(value) if is_number else str(value)
