"""The two graphs of each document: which occurrences they hold, in batches to score."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from graphterm.arrays import Array, count_pairs, run_starts
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.errors import unknown
from graphterm.graphs.batch import GraphBatch, Weighting
from graphterm.settings import Settings

WHOLE_CORPUS = "corpus"
_BATCH_OCCURRENCES = 50_000
_BATCH_DOCUMENTS = 500
_OF_GRAPHS = ("damping", "iterations", "weighted", "window")


@dataclass(frozen=True, eq=False)
class DocumentGraphs:
    """Builds the graphs of a candidate set on demand, from its table of occurrences."""

    candidates: Candidates
    settings: Settings
    names: list[str]
    rows: Array  # the occurrences that the graphs hold, graph after graph
    starts: Array  # each graph's first place in `rows`, then their number
    weigh: Callable[[GraphBatch], Weighting] | None = None

    @classmethod
    def of_sections(cls, candidates: Candidates, settings: Settings) -> Self:
        """The paper's graphs: one for each document, or for each section of a lone one."""
        tokens, whole = candidates.tokens, settings.scope == "corpus"
        names = [WHOLE_CORPUS] if whole else tokens.section_names
        starts = np.searchsorted(
            candidates.first, [0, len(tokens)] if whole else tokens.section_starts
        )
        return cls(candidates, settings, names, np.arange(len(candidates.first)), starts)

    @cached_property
    def strings(self) -> pd.DataFrame:
        """Each candidate's node, as `term`, and its `variants`."""
        return spellings(self.candidates).astype(object)

    @cached_property
    def nodes(self) -> pd.DataFrame:
        """The number of each node's graph, as `document`, and of its `candidate`."""
        document = np.repeat(np.arange(len(self.names)), np.diff(self.starts))
        document, candidate, _ = count_pairs(document, self.candidates.candidate[self.rows])
        return pd.DataFrame({"document": document, "candidate": candidate})

    def batch(self, start: int, stop: int) -> GraphBatch:
        """The graphs from `start` up to `stop`."""
        bounds = self.starts[start : stop + 1]
        document = np.repeat(np.arange(start, stop), np.diff(bounds))
        return self._batch(self.rows[bounds[0] : bounds[-1]], document)

    @cached_property
    def batch_bounds(self) -> list[tuple[int, int]]:
        """Ranges of graphs that are small enough to score together."""
        opens = run_starts(self.starts[:-1] // _BATCH_OCCURRENCES)
        opens[::_BATCH_DOCUMENTS] = True
        starts = np.flatnonzero(opens).tolist()
        return list(zip(starts, [*starts[1:], len(self.names)], strict=True))

    def batches(self) -> Iterator[GraphBatch]:
        return (self.batch(start, stop) for start, stop in self.batch_bounds)

    def named(self, name: str) -> GraphBatch:
        """The graph that was scored under a name, or else that of a document or a section."""
        if name in self.names:
            number = self.names.index(name)
            return self.batch(number, number + 1)
        tokens = self.candidates.tokens
        documents = [document.name for document in tokens.documents]
        for names, starts in (
            (documents, tokens.document_starts),
            (tokens.section_names, tokens.section_starts),
        ):
            if name in names:
                bounds = np.searchsorted(self.candidates.first, starts[names.index(name) :][:2])
                return self._batch(np.arange(*bounds), np.zeros(np.ptp(bounds), dtype=np.int64))
        raise unknown("document", name, self.names)

    def _batch(self, rows: Array, document: Array) -> GraphBatch:
        nodes, node = np.unique(
            document << 32 | self.candidates.candidate[rows], return_inverse=True
        )
        position = self.candidates.first[rows]
        sentence = self.candidates.tokens.sentence[position]
        opens = run_starts(sentence)
        batch = GraphBatch(
            document=(nodes >> 32).astype(np.int32),
            candidate=nodes.astype(np.int32),
            sentences=sentence[opens],
            node=node.astype(np.int32),
            row=np.cumsum(opens, dtype=np.int32) - 1,
            position=position,
            settings=self._graph_settings,
        )
        return replace(batch, weighting=self.weigh(batch)) if self.weigh else batch

    @cached_property
    def _graph_settings(self) -> Settings:
        """Batches travel to other processes, and need neither the user's lists nor functions."""
        return Settings(**{name: getattr(self.settings, name) for name in _OF_GRAPHS})
