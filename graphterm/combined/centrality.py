"""How central is a term? Link analyses on each document's two graphs answer."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
import pandas as pd

from graphterm.arrays import Array, intern, ranges, run_starts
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
    left_out: float  # the share of the occurrences that a very large corpus goes without

    @classmethod
    def of(cls, every: CorpusTerms, settings: Settings) -> Self:
        """A graph for each language of each document."""
        is_likely = every.probability >= PARAMETERS.min_probability
        terms, probability = every.candidates.subset(is_likely), every.probability[is_likely]
        occurrences = is_likely[every.candidates.candidate]
        is_chinese, is_copy = every.in_chinese[occurrences], every.is_copy[occurrences]

        # A sentence is in one language, so these work on sentences, which are far fewer.
        opening = np.flatnonzero(run_starts(terms.tokens.sentence[terms.first]))
        sizes = np.diff(opening, append=len(terms.first))
        document = terms.tokens.document[terms.first[opening]]
        names = [one.name for one in terms.tokens.documents]
        if settings.scope == "corpus":
            names, document = [WHOLE_CORPUS], np.zeros_like(document)
        graph, names = _graph_numbers(document, names, is_chinese[opening], sizes)
        kept = _sample(graph, sizes, is_chinese[opening], is_copy[opening])
        kept = kept[np.argsort(graph[kept], kind="stable")]
        rows, graph = ranges(opening[kept], sizes[kept]), np.repeat(graph[kept], sizes[kept])
        graphs = DocumentGraphs(
            terms,
            settings.changed({"window": settings.window or PARAMETERS.window}),
            names,
            rows,
            starts=np.searchsorted(graph, np.arange(len(names) + 1)),
            weigh=partial(_weighting, probability),
        )
        node, nodes = intern(graph.astype(np.int64) << 32 | terms.candidate[rows])
        counts = (np.bincount(node, ~is_copy[rows]) > 0)[np.argsort(nodes)]
        return cls(graphs, is_likely, counts, 1 - len(rows) / len(terms.first) if len(rows) else 0)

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


def _graph_numbers(
    document: Array, names: list[str], is_chinese: Array, sizes: Array
) -> tuple[Array, list[str]]:
    """Each sentence's graph, and the graphs' names.

    HITS would give all to one language, so a document's lesser one has a graph of its own.
    """
    mostly_chinese = np.bincount(document, np.where(is_chinese, sizes, -sizes), len(names)) >= 0
    is_lesser = is_chinese != mostly_chinese[document]
    number, bilingual = intern(document[is_lesser])
    graph = document.copy()
    graph[is_lesser] = len(names) + number
    lesser = [f"{names[one]}#{'en' if mostly_chinese[one] else 'zh'}" for one in bilingual]
    return graph, names + lesser


def _sample(graph: Array, sizes: Array, is_chinese: Array, is_copy: Array) -> Array:
    """The sentences to keep: in a very large corpus, an even sample of each long document."""
    sentences = pd.DataFrame({"graph": graph, "size": sizes, "is_chinese": is_chinese})
    languages = sentences[~is_copy].groupby("is_chinese")
    quota = (PARAMETERS.max_occurrences / languages["graph"].nunique()).clip(PARAMETERS.min_quota)
    quota[languages["size"].sum() <= PARAMETERS.max_occurrences] = np.inf
    by_graph = sentences.groupby("graph")["size"]
    step = (by_graph.transform("sum") / sentences["is_chinese"].map(quota)).clip(1)
    return np.flatnonzero(by_graph.cumcount() % step < 1)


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
