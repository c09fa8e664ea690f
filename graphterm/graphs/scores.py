"""Every document's scores under CC, CS or a user's link analysis."""

from collections.abc import Mapping
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.errors import GraphtermError
from graphterm.graphs.documents import DocumentGraphs, GraphBatch
from graphterm.graphs.hits import authorities
from graphterm.graphs.pagerank import pagerank
from graphterm.progress import Progress, silent
from graphterm.settings import LinkAnalysis

BUILT_IN = {"cooccurrence": "cc", "sentence": "cs"}  # the paper's link analysis on each graph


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
        stage = f"Scoring {name}"
        if name in self._analyses:
            numbers = self._progress(range(len(graphs.names)), stage, len(graphs.names))
            return [self._apply(name, number) for number in numbers]
        batches = self._progress(graphs.batches(), stage, len(graphs.batch_bounds))
        return [built_in_scores(name, batch) for batch in batches]

    def _apply(self, name: str, document: int) -> Array:
        """A user's function on one document's graph."""
        batch = self.graphs.batch(document, document + 1)
        if not len(batch.candidate):
            return np.zeros(0)
        try:
            return self._checked_scores(self._analyses[name], batch)
        except Exception as error:  # the user's code may raise anything
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            where = self.graphs.names[document]
            raise GraphtermError(f"link analysis {name!r} failed on {where}: {cause}") from error

    def _checked_scores(self, analysis: LinkAnalysis, batch: GraphBatch) -> Array:
        scores = analysis.function(self.graphs.graph(batch, analysis.graph), **analysis.arguments)
        if not isinstance(scores, Mapping | pd.Series):
            raise TypeError(f"it returned a {type(scores).__name__}, not {{node: score}}")
        terms = self.graphs.terms[batch.candidate]
        for term in terms:
            score = scores.get(term)
            if not isinstance(score, Real) or not np.isfinite(float(score)):
                raise ValueError(f"the score of {term!r} is {score!r}, not a finite number")
        return np.array([scores[term] for term in terms], dtype=float)
