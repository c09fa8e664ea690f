"""From a ranking to what its graphs show."""

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.term_table import joined, term_table
from graphterm.arrays import Array
from graphterm.candidates.defining_sentences import defining_sentences
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.combined.relevance import Relations
from graphterm.graphs.term_graph import MAX_TERMS
from graphterm.methods.combined.relevance import node_table, with_rows
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study


def mapped(ranking: Ranking, rows: Array) -> tuple[Candidates, pd.DataFrame]:
    """The given candidates as a set of their own, and its rows of the term table."""
    keep = np.zeros(len(ranking.candidates), dtype=bool)
    keep[rows] = True
    rows = np.flatnonzero(keep)
    table = term_table(ranking, rows).join(defining_sentences(ranking.candidates, rows))
    return ranking.candidates.subset(keep), table


def annotated(graph: nx.Graph, study: Study) -> nx.Graph:
    """A map whose terms have their `status`, `translation` and `note` from any termbase."""
    if study.lists.termbase and graph:
        variants = [graph.nodes[term].get("variants", "") for term in graph]
        table = joined(study, pd.DataFrame({"term": list(graph), "variants": variants}))
        shown = table.set_index("term").filter(["status", "translation", "note"])
        nx.set_node_attributes(graph, shown.to_dict("index"))
    return graph


def relation_graph(ranking: Ranking, listed: Array, rows: Array | None) -> nx.Graph:
    """The graph that the method scored, or its part among the candidates `rows`.

    A method that scores none gets that of its listed terms.
    """
    whole: nx.Graph = nx.Graph()
    unlinked = listed[:MAX_TERMS] if rows is None else rows
    for relations, verdict in ranking.relations or [_relations_of(ranking, listed)]:
        number = ranking.candidates.locate(relations.terms.fingerprint)
        table = node_table(relations, verdict) if ranking.relations else spellings(relations.terms)
        own = _attributes(ranking, number[number >= 0]).set_index(np.flatnonzero(number >= 0))
        table = with_rows(table, own).assign(listed=np.isin(number, listed))
        graph = relations.graph.to_networkx(table, None if rows is None else np.isin(number, rows))
        whole = _side_by_side(whole, graph, relations.terms.tokens.language) if whole else graph
        unlinked = np.setdiff1d(unlinked, number)
    # Such as a term that a coordination implies, which has no words of its own in the text.
    for row in _attributes(ranking, unlinked).to_dict("records"):
        whole.add_nodes_from([(row.pop("term"), row)], kind="candidate", listed=True)
    return whole


def _attributes(ranking: Ranking, rows: Array) -> pd.DataFrame:
    return term_table(ranking, rows).drop(columns=["example", "kind"], errors="ignore")


def _side_by_side(graph: nx.Graph, other: nx.Graph, language: str | None) -> nx.Graph:
    """The languages are scored apart, so what both have is two nodes: LED and "LED (en)"."""
    names = {node: f"{node} ({language})" for node in other if node in graph}
    for _, _, edge in other.edges(data=True):
        for role in edge.keys() & {"broader", "narrower"}:
            edge[role] = names.get(edge[role], edge[role])
    graph.update(nx.relabel_nodes(other, names))
    return graph


def _relations_of(ranking: Ranking, listed: Array) -> tuple[Relations, Array]:
    terms = ranking.candidates.subset(np.isin(range(len(ranking.candidates)), listed[:MAX_TERMS]))
    return Relations(terms, np.zeros((len(terms), 1))), np.full(len(terms), -1)
