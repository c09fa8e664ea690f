"""A graph as a GEXF or GraphML file that Gephi opens ready to read."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
from networkx.readwrite.gexf import GEXFWriter
from networkx.readwrite.graphml import GraphMLWriter

from graphterm.errors import GraphtermError, unknown
from graphterm.export.cells import one_line, plain_columns
from graphterm.export.files import STANDARD_OUTPUT, check_writable, write_text
from graphterm.graphs.communities import with_communities
from graphterm.graphs.layout import positions
from graphterm.graphs.style import node_styles

FORMATS = ("gexf", "graphml")
MAX_EDGES = 500_000

# Gephi or networkx's writers take an attribute of such a name for a part of the drawing.
_RESERVED = {
    *("id", "edgeid", "pid", "key", "label", "edgelabel", "type", "weight", "edge weight"),
    *("start", "end", "spells", "slices", "parents", "viz", "d3", "d7"),
    *("x", "y", "z", "xpos", "ypos", "size", "r", "g", "b", "color"),
}


def check_output(path: str | os.PathLike[str], format: str | None = None) -> str:
    """The format to write. Raises now if there is no telling it, or no writing the path."""
    check_writable(path)
    if format is None:
        piped = os.fspath(path) == STANDARD_OUTPUT
        format = "gexf" if piped else Path(path).suffix.removeprefix(".")
        if format.lower() not in FORMATS:
            raise GraphtermError(f"cannot tell the format of {path}: end it in .gexf or .graphml")
    if format.lower() not in FORMATS:
        raise unknown("format", format, FORMATS)
    return format.lower()


def check_edges(edges: int, path: str | os.PathLike[str]) -> None:
    if edges > MAX_EDGES:
        raise GraphtermError(f"cannot write {path}: {edges:,} edges, and the most is {MAX_EDGES:,}")


def write_graph(
    graph: nx.Graph,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    random_state: int = 0,
) -> None:
    """Write any networkx graph with labels, positions, sizes, colours and typed attributes.

    Parameters
    ----------
    graph
        Such as `result.term_graph()` or `result.sentence_graph(name)`. It is left unchanged.
    path
        A .gexf or .graphml file, or "-" for standard output.
    format
        "gexf" or "graphml", whatever the path's suffix.
    random_state
        The seed of the layout, and of the communities of a graph that has none yet.
    """
    format = check_output(path, format)
    check_edges(graph.number_of_edges(), path)
    drawn = _drawn(with_communities(graph, random_state), random_state)
    root = _gexf(drawn) if format == "gexf" else _graphml(drawn)
    ElementTree.indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    write_text([declaration, ElementTree.tostring(root, encoding="unicode"), "\n"], path)


def _drawn(graph: nx.Graph, random_state: int) -> nx.Graph:
    """A copy that holds only what XML can, with each node's looks under `viz`, as in GEXF."""
    ids = dict(zip(graph, _distinct(graph), strict=True))
    places, styles = positions(graph, random_state), node_styles(graph)
    drawn = type(graph)()
    records = _plain((data for _, data in graph.nodes(data=True)), apart="label")
    for node, record in zip(graph, records, strict=True):
        style, (x, y) = styles[node], places[node]
        viz = {
            "color": dict(zip("rgb", bytes.fromhex(style.colour[1:]), strict=True)),
            "size": style.size,
            "position": {"x": x, "y": y, "z": 0.0},
        }
        drawn.add_nodes_from([(ids[node], record | {"label": one_line(style.label), "viz": viz})])
    edges = list(graph.edges(data=True))
    records = _plain((data for _, _, data in edges), apart="weight")
    for (one, other, _), record in zip(edges, records, strict=True):
        if isinstance(record.get("weight"), str):
            raise GraphtermError("cannot write a graph whose edges' weights are not all numbers")
        count = record.get("count")
        record["weight"] = float(record.get("weight", count if isinstance(count, int) else 1))
        drawn.add_edges_from([(ids[one], ids[other], record)])
    return drawn


def _distinct(names: Iterable[Any], reserved: Iterable[str] = ()) -> list[str]:
    """Each name as one line of text, with underscores added where it would equal another."""
    taken, reserved, distinct = {""}, set(reserved), []
    for name in names:
        text = one_line(str(name))
        while text in taken or text.lower() in reserved:
            text += "_"
        taken.add(text)
        distinct.append(text)
    return distinct


def _plain(records: Iterable[Mapping[Any, Any]], *, apart: str) -> list[dict[str, Any]]:
    """The attributes with one plain type for each name, and without their missing values.

    Only the reserved name `apart` keeps its meaning.
    """
    rows = list(records)
    names = list(dict.fromkeys(name for row in rows for name in row))
    table = pd.DataFrame(
        {
            title: _typed(pd.Series([row.get(name) for row in rows], dtype=object))
            for name, title in zip(names, _distinct(names, _RESERVED - {apart}), strict=True)
        }
    )
    columns = plain_columns(table).items()
    return [
        {title: values[row] for title, values in columns if values[row] not in (None, "")}
        for row in range(len(rows))
    ]


def _typed(values: pd.Series) -> pd.Series:
    kind = pd.api.types.infer_dtype(values.dropna())
    if kind in ("floating", "mixed-integer-float"):
        return values.astype(float)
    if kind == "integer" and values.dropna().abs().max() < 2**63:
        return values.astype("Int64")
    return values.astype("boolean") if kind == "boolean" else values


def _gexf(graph: nx.Graph) -> ElementTree.Element:
    root = GEXFWriter(graph).xml
    meta, body = root
    root.remove(meta)  # today's date, by which two runs would differ
    del body.attrib["name"]  # the schema has no such attribute
    return root


def _graphml(graph: nx.Graph) -> ElementTree.Element:
    for _, data in graph.nodes(data=True):
        viz = data.pop("viz")
        data.update(viz["color"], size=viz["size"], x=viz["position"]["x"], y=viz["position"]["y"])
    root = GraphMLWriter(graph).xml
    # networkx numbers its keys d0, d1, …, but Gephi takes d3 and d7 for labels, as yEd writes them.
    for tag, attribute in (("key", "id"), ("data", "key")):
        for element in root.iter(tag):
            element.set(attribute, "k" + element.attrib[attribute][1:])
    # A multigraph's edges get their keys for ids, and Gephi drops an edge that repeats an id.
    for number, edge in enumerate(root.iter("edge")):
        edge.set("id", f"e{number}")
    return root
