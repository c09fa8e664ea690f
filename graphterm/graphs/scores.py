"""Every document's scores under CC, CS or a user's link analysis."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from numbers import Real
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from graphterm.arrays import Array, round_significant
from graphterm.errors import GraphtermError
from graphterm.graphs.documents import DocumentGraphs, GraphBatch
from graphterm.graphs.hits import authorities
from graphterm.graphs.pagerank import pagerank
from graphterm.progress import Progress, silent
from graphterm.settings import LinkAnalysis

BUILT_IN = {"cooccurrence": "cc", "sentence": "cs"}  # the paper's link analysis on each graph
# Roughly, the seconds that scoring takes for each document and for each occurrence.
_SECONDS = {"cc": (0, 1.5e-6), "cs": (2e-3, 1e-6)}
_SECONDS_OF_OTHERS = (1e-3, 2e-5)


def built_in_scores(name: str, batch: GraphBatch) -> Array:
    """The cc or cs of each node of a batch."""
    settings = batch.settings
    if name == "cs":
        return authorities(batch.incidence(counts=settings.weighted), batch.document)
    adjacency = batch.cooccurrence(counts=settings.weighted)
    return pagerank(adjacency, damping=settings.damping, iterations=settings.iterations)


class DocumentScores:
    """Columns with a row for each candidate in each document, each computed on first access."""

    def __init__(self, graphs: DocumentGraphs, progress: Progress = silent) -> None:
        self.graphs = graphs
        self._analyses = graphs.settings.link_analyses or {}
        self.names = [*BUILT_IN.values(), *self._analyses]
        self._progress = progress
        self._columns: dict[str, Array] = {}

    @cached_property
    def nodes(self) -> pd.DataFrame:
        """The number of each row's `document` and `candidate`."""
        pairs = [np.stack([batch.document, batch.candidate]) for batch in self.graphs.batches()]
        return pd.DataFrame(np.hstack(pairs).T, columns=["document", "candidate"])

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            self._columns[name] = np.concatenate(self._score(name))
        return self._columns[name]

    def table(self) -> pd.DataFrame:
        """All the scores, with documents and candidates by name."""
        names = {
            "document": np.array(self.graphs.names, dtype=object)[self.nodes["document"]],
            "candidate": self.graphs.terms[self.nodes["candidate"]],
        }
        scores = {name: round_significant(self[name]) for name in self.names}
        return pd.DataFrame(names, dtype="str").assign(**scores)

    def _score(self, name: str) -> list[Array]:
        graphs = self.graphs
        if name in self._analyses:
            groups = (
                [self._graph(name, number) for number in range(*bounds)]
                for bounds in graphs.batch_bounds
            )
            tasks = (partial(_analyse, name, self._analyses[name], group) for group in groups)
        else:
            tasks = (partial(built_in_scores, name, batch) for batch in graphs.batches())
        a_document, an_occurrence = _SECONDS.get(name, _SECONDS_OF_OTHERS)
        seconds = a_document * len(graphs.names) + an_occurrence * len(graphs.candidates.first)
        results = graphs.settings.workers.run(tasks, seconds=seconds)
        # On matrices this small, the threads of linear algebra only wait for one another.
        with threadpool_limits(1, "blas"):
            return list(self._progress(results, f"Scoring {name}", len(graphs.batch_bounds)))

    def _graph(self, name: str, document: int) -> "_Graph":
        graphs = self.graphs
        batch = graphs.batch(document, document + 1)
        build = graphs.builder(batch, self._analyses[name].graph)
        return _Graph(graphs.names[document], graphs.terms[batch.candidate], build)


class _Graph(NamedTuple):
    document: str
    terms: Array
    build: Callable[[], nx.Graph]


def _analyse(name: str, analysis: LinkAnalysis, graphs: list[_Graph]) -> Array:
    """A user's function on some documents' graphs."""
    scores = []
    for graph in graphs:
        try:
            scores += _checked_scores(analysis, graph) if len(graph.terms) else []
        except Exception as error:  # the user's code may raise anything
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            message = f"link analysis {name!r} failed on {graph.document}: {cause}"
            raise GraphtermError(message) from error
    return np.array(scores, dtype=float)


def _checked_scores(analysis: LinkAnalysis, graph: _Graph) -> list[float]:
    scores = analysis.function(graph.build(), **analysis.arguments)
    if not isinstance(scores, Mapping | pd.Series):
        raise TypeError(f"it returned a {type(scores).__name__}, not {{node: score}}")
    for term in graph.terms:
        score = scores.get(term)
        if not isinstance(score, Real) or not math.isfinite(score):
            raise ValueError(f"the score of {term!r} is {score!r}, not a finite number")
    return [scores[term] for term in graph.terms]
