"""The map of a corpus's terms, and each term's closest neighbours.

Every function takes the candidates to relate and their rows of the term table, in the order of
the candidates' numbers.
"""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates
from graphterm.errors import GraphtermError
from graphterm.graphs.communities import communities
from graphterm.graphs.relations import closest, relations
from graphterm.settings.kinds import whole

MAX_TERMS = 5000
UNLINKED = "(no links)"
_LINKS_KEPT = 4
_NAMING_TERMS = 3


def check_size(name: str, size: object) -> int:
    """A number of terms that a map can hold."""
    try:
        return whole(1, MAX_TERMS)(size)
    except GraphtermError as error:
        raise GraphtermError(f"{name}: for a map, {error}") from None


def term_graph(candidates: Candidates, table: pd.DataFrame, *, random_state: int) -> nx.Graph:
    """The terms, best first, each with its strongest links and its community."""
    return _graph(table, closest(relations(candidates), _LINKS_KEPT), random_state)


def neighbourhood(
    candidates: Candidates, table: pd.DataFrame, centre: int, *, size: int, random_state: int
) -> nx.Graph:
    """The candidate numbered `centre`, its closest neighbours, and their strongest links."""
    pairs = relations(candidates)
    spokes = closest(pairs[pairs["one"] == centre], size)
    around = spokes["other"]
    rim = closest(pairs[pairs["one"].isin(around) & pairs["other"].isin(around)], 2)
    graph = _graph(
        table, pd.concat([spokes, rim]), random_state, only=np.append(around, np.int64(centre))
    )
    graph.graph["centre"] = table["term"].iloc[centre]
    return graph


def associations(candidates: Candidates, table: pd.DataFrame, *, size: int = 10) -> pd.DataFrame:
    """Each term's closest neighbours, closest first.

    The columns are `term`, `neighbour`, `count`, `weight`, `coordinated` and `container`, which is
    the one of the two that contains the other, or "".
    """
    return _named(closest(relations(candidates), size), table)


def _named(pairs: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    terms = table["term"].to_numpy(dtype=object)
    one, other = terms[pairs["one"]], terms[pairs["other"]]
    container = np.select([pairs["contains"] > 0, pairs["contains"] < 0], [one, other], "")
    columns = {
        "term": pd.array(one, dtype="str"),
        "neighbour": pd.array(other, dtype="str"),
        "count": pairs["count"].to_numpy(),
        "weight": round_significant(pairs["weight"].to_numpy(), 6),
        "coordinated": pairs["coordinated"].to_numpy(),
        "container": pd.array(container, dtype="str"),
    }
    return pd.DataFrame(columns)


def _graph(
    table: pd.DataFrame, pairs: pd.DataFrame, random_state: int, only: Array | None = None
) -> nx.Graph:
    rows = table if only is None else table.iloc[np.sort(only)]
    rows = rows.sort_values(["score", "frequency"], ascending=False, kind="stable")
    graph: nx.Graph = nx.Graph()
    graph.add_nodes_from((row.pop("term"), row) for row in rows.to_dict("records"))
    edges: list[Any] = _named(pairs, table).to_dict("records")
    graph.add_edges_from((edge.pop("term"), edge.pop("neighbour"), edge) for edge in edges)
    for number, members in enumerate(communities(graph, random_state)):
        name = _community_name(graph, members)
        for term in members:
            graph.nodes[term].update(community=number, community_name=name)
    return graph


def _community_name(graph: nx.Graph, members: list[str]) -> str:
    """Its central terms, leaving out any that repeats one. The members come best first."""
    if not graph.degree[members[0]]:
        return UNLINKED
    strength = dict(graph.subgraph(members).degree(weight="count"))
    # Shared sentences favour general words, so they are damped, and divided by the rank.
    ranked = enumerate(members, _NAMING_TERMS)
    merit = {term: strength[term] ** 0.5 / rank for rank, term in ranked}
    chosen: list[str] = []
    for term in sorted(members, key=lambda term: -merit[term]):
        if not any(term in other or other in term for other in chosen):
            chosen.append(term)
        if len(chosen) == _NAMING_TERMS:
            break
    return " · ".join(chosen)
