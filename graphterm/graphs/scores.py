"""Every document's scores under CC, CS or a user's link analysis."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Self

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.graphs.batch import GraphBatch
from graphterm.graphs.documents import DocumentGraphs
from graphterm.graphs.hits import authorities
from graphterm.graphs.pagerank import pagerank, personalised
from graphterm.graphs.plugins import run_analysis
from graphterm.graphs.views import GraphView
from graphterm.parallel import one_blas_thread
from graphterm.progress import Progress, silent
from graphterm.settings import LinkAnalysis

BUILT_IN = ("cc", "cs")
_TOLERANCE = 1e-8  # of the change of all the scores of a batch together
# Roughly, the seconds that scoring takes for each document and for each occurrence.
_SECONDS = {"cc": (0, 1e-6), "cs": (0, 1e-6)}
_SECONDS_OF_OTHERS = (1e-3, 2e-5)


def built_in_scores(name: str, batch: GraphBatch) -> Array:
    """The cc or cs of each node of a batch."""
    if name == "cs":
        return authorities(batch.weights("sentence"), batch.document)
    adjacency, settings = batch.weights("cooccurrence"), batch.settings
    if not batch.weighting:
        return pagerank(adjacency, damping=settings.damping, iterations=settings.iterations)
    ranks = personalised(
        adjacency,
        batch.weighting.restart,
        damping=settings.damping,
        iterations=settings.iterations,
        tolerance=_TOLERANCE,
    )
    # No score crosses between graphs, so each one's share is in proportion to its own PageRank.
    return ranks / np.bincount(batch.document, ranks)[batch.document]


@dataclass(frozen=True, eq=False)
class DocumentScores:
    """Columns with a row for each candidate in each document, each computed on first access."""

    graphs: DocumentGraphs
    progress: Progress = silent
    in_corpus: dict[str, Array] = field(default_factory=dict)  # each candidate's, for its nodes
    columns: dict[str, Array] = field(default_factory=dict)  # those worked out so far

    def showing(self, **in_corpus: Array) -> Self:
        """The same scores, on graphs whose candidates have more attributes."""
        rounded = {name: round_significant(values) for name, values in in_corpus.items()}
        return replace(self, in_corpus=self.in_corpus | rounded)

    @property
    def analyses(self) -> dict[str, LinkAnalysis]:
        """The user's link analyses of a document's graphs."""
        every = self.graphs.settings.link_analyses or {}
        return {name: one for name, one in every.items() if one.graph != "relation"}

    def __getitem__(self, name: str) -> Array:
        if name not in self.columns:
            self.columns[name] = np.concatenate(self._score(name))
        return self.columns[name]

    def table(self) -> pd.DataFrame:
        """All the scores, with documents and candidates by name."""
        names = {
            "document": np.array(self.graphs.names, dtype=object)[self.graphs.nodes["document"]],
            "candidate": self.graphs.strings["term"].to_numpy()[self.graphs.nodes["candidate"]],
        }
        scores = {name: round_significant(self[name]) for name in (*BUILT_IN, *self.analyses)}
        return pd.DataFrame(names, dtype="str").assign(**scores)

    def graph(self, document: str, kind: str) -> nx.Graph:
        """One graph, whose candidates carry their scores in it under every link analysis."""
        batch = self.graphs.named(document)
        view = partial(self._view, document, batch=batch)
        scores = {name: built_in_scores(name, batch) for name in BUILT_IN}
        users = {
            name: _analyse(name, analysis, [view(analysis.graph, scores=scores)])
            for name, analysis in self.analyses.items()
        }
        return view(kind, scores=scores | users).build()

    def _view(
        self, document: str, kind: str, *, batch: GraphBatch, scores: dict[str, Array]
    ) -> GraphView:
        attributes = {name: values[batch.candidate] for name, values in self.in_corpus.items()}
        attributes |= {name: round_significant(values) for name, values in scores.items()}
        return GraphView.of(self.graphs, document, kind, batch, attributes)

    def _views(self, kind: str, built_in: dict[str, Array]) -> Iterator[GraphView]:
        end = 0
        for number, name in enumerate(self.graphs.names):
            batch = self.graphs.batch(number, number + 1)
            own = slice(end, end := end + len(batch.candidate))
            yield self._view(
                name, kind, batch=batch, scores={n: c[own] for n, c in built_in.items()}
            )

    def _score(self, name: str) -> list[Array]:
        graphs = self.graphs
        if analysis := self.analyses.get(name):
            views = self._views(analysis.graph, {name: self[name] for name in BUILT_IN})
            tasks = (
                partial(_analyse, name, analysis, list(islice(views, stop - start)))
                for start, stop in graphs.batch_bounds
            )
        else:
            tasks = (partial(built_in_scores, name, batch) for batch in graphs.batches())
        a_document, an_occurrence = _SECONDS.get(name, _SECONDS_OF_OTHERS)
        seconds = a_document * len(graphs.names) + an_occurrence * len(graphs.rows)
        results = graphs.settings.workers.run(tasks, seconds=seconds)
        # On matrices this small, the threads of linear algebra only wait for one another.
        with one_blas_thread():
            return list(self.progress(results, f"Scoring {name}", len(graphs.batch_bounds)))


def _analyse(name: str, analysis: LinkAnalysis, views: list[GraphView]) -> Array:
    """A user's function on some documents' graphs."""
    scores = [
        run_analysis(name, analysis, view.build(), view.terms, where=view.document)
        for view in views
        if len(view.terms)
    ]
    return np.concatenate([np.zeros(0), *scores])
