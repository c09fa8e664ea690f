"""How central is a term? Link analyses on each document's two graphs answer."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from graphterm.arrays import Array, intern, run_starts
from graphterm.candidates.table import Candidates
from graphterm.combined.joining import CorpusTerms
from graphterm.combined.parameters import PARAMETERS
from graphterm.graphs.batch import GraphBatch, Weighting
from graphterm.graphs.documents import WHOLE_CORPUS, DocumentGraphs
from graphterm.settings import Settings


@dataclass(frozen=True, eq=False)
class LikelyTermGraphs:
    """The default method's graphs, and which of their nodes count towards a term's centrality."""

    graphs: DocumentGraphs
    is_likely: Array  # a mask of the rows of the term table that are in them
    counts: Array  # a mask of the nodes, graph after graph, that are not only in copied passages
    left_out: float  # the share of the nodes that a very large corpus goes without

    @classmethod
    def of(cls, every: CorpusTerms, settings: Settings) -> Self:
        """A graph for each language of each document."""
        is_likely = every.probability >= PARAMETERS.min_probability
        terms, probability = every.candidates.subset(is_likely), every.probability[is_likely]
        occurrences = is_likely[every.candidates.candidate]
        is_chinese, is_copy = every.in_chinese[occurrences], every.is_copy[occurrences]
        graph, names = _graph_numbers(terms, is_chinese, settings.scope)
        node, nodes = intern(graph.astype(np.int64) << 32 | terms.candidate)
        merit = np.bincount(node) * probability[nodes & 0xFFFFFFFF]
        counts = np.bincount(node, ~is_copy) > 0
        keep, in_chinese = np.ones(len(nodes), dtype=bool), np.bincount(node, is_chinese) > 0
        for own in (in_chinese, ~in_chinese):
            if len(rivals := merit[own & counts]) > (most := PARAMETERS.max_nodes):
                keep[own] = merit[own] >= np.partition(rivals, -most)[-most]
        rows = np.flatnonzero(keep[node])
        rows = rows[np.argsort(graph[rows], kind="stable")]
        graphs = DocumentGraphs(
            terms,
            settings.changed({"window": settings.window or PARAMETERS.window}),
            names,
            rows,
            starts=np.searchsorted(graph[rows], np.arange(len(names) + 1)),
            weigh=partial(_weighting, probability),
        )
        left_out = float(np.sum(~keep) / max(len(keep), 1))
        return cls(graphs, is_likely, counts[keep][np.argsort(nodes[keep])], left_out)

    def centrality(self, scores: Array) -> Array:
        """From a link analysis's scores in the documents to one for each row, of 1 or more."""
        nodes = self.graphs.nodes
        relative = pd.Series(relative_scores(scores, nodes["document"].to_numpy()))[self.counts]
        term, join = nodes["candidate"][self.counts], self.graphs.settings.join
        if join:
            joined = relative.groupby(term).agg(join)
        else:
            # Between the sum and the greatest. A main concept is the subject of some documents,
            # while "method", in a pile of abstracts, is frequent but the subject of none.
            joined = (relative**2).groupby(term).sum() ** 0.5
        centrality = np.ones(len(self.is_likely))
        centrality[np.flatnonzero(self.is_likely)[joined.index]] += joined.to_numpy()
        return centrality


def relative_scores(scores: Array, graph: Array) -> Array:
    """Scores on any scale as multiples of their graph's mean, counted from the least if below 0.

    >>> relative_scores(np.array([1.0, 3.0, -1.0, 1.0, 0.0]), np.array([0, 0, 1, 1, 2]))
    array([0.5, 1.5, 0. , 2. , 0. ])
    """
    column = pd.Series(scores)
    column -= column.groupby(graph).transform("min").clip(upper=0)
    return (column / column.groupby(graph).transform("mean")).fillna(0).to_numpy()


def _graph_numbers(terms: Candidates, is_chinese: Array, scope: str) -> tuple[Array, list[str]]:
    """Each occurrence's graph, and the graphs' names.

    HITS would give all to one language, so a document's lesser one has a graph of its own.
    """
    tokens = terms.tokens
    names, document = [one.name for one in tokens.documents], tokens.document[terms.first]
    if scope == "corpus":
        names, document = [WHOLE_CORPUS], np.zeros_like(document)
    mostly_chinese = np.bincount(document, 2 * is_chinese - 1, len(names)) >= 0
    is_lesser = is_chinese != mostly_chinese[document]
    number, bilingual = intern(document[is_lesser])
    document[is_lesser] = len(names) + number
    lesser = [f"{names[one]}#{'en' if mostly_chinese[one] else 'zh'}" for one in bilingual]
    return document, names + lesser


def _weighting(probabilities: Array, batch: GraphBatch) -> Weighting:
    probability, size = probabilities[batch.candidate], len(batch.candidate)
    crowd = np.bincount(batch.row, probability[batch.node])  # the terms that a sentence holds
    is_title = np.zeros(len(crowd), dtype=bool)
    is_title[batch.row[run_starts(batch.document[batch.node])]] = True
    in_title = np.bincount(batch.node, is_title[batch.row], size) > 0
    # A term that has a sentence to itself is a heading.
    in_headings = np.bincount(batch.node, (crowd.clip(1) ** -2.0)[batch.row], size)
    restart = 1 + PARAMETERS.title_restart * in_title + PARAMETERS.heading_restart * in_headings
    # A sentence's vote is shared among its terms, so that a long list does not outweigh the rest.
    return Weighting(probability, restart, vote=(1 + crowd) ** -PARAMETERS.crowding)
