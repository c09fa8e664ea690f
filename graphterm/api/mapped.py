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
from graphterm.methods.combined.relevance import node_table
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
    for relations, verdict in ranking.relations or [_relations_of(ranking, listed)]:
        number = ranking.candidates.locate(relations.terms.fingerprint)
        table = node_table(relations, verdict) if ranking.relations else spellings(relations.terms)
        # An abbreviation is a node, but has no row of its own.
        own = term_table(ranking, number[number >= 0]).set_index(np.flatnonzero(number >= 0))
        table = own.drop(columns=["example", "kind"], errors="ignore").combine_first(table)
        table = table.astype({"frequency": int, "documents": "Int64"})
        table["listed"] = np.isin(number, listed)
        graph = relations.graph.to_networkx(table, None if rows is None else np.isin(number, rows))
        if not whole:
            whole = graph
        else:
            # The languages are scored apart, so what both have is two nodes.
            suffix = f" ({relations.terms.tokens.language})"
            whole.update(nx.relabel_nodes(graph, {n: n + suffix for n in graph if n in whole}))
    return whole


def _relations_of(ranking: Ranking, listed: Array) -> tuple[Relations, Array]:
    terms = ranking.candidates.subset(np.isin(range(len(ranking.candidates)), listed[:MAX_TERMS]))
    return Relations(terms, np.zeros((len(terms), 1))), np.full(len(terms), -1)
