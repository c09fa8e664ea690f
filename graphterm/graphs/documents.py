"""The two graphs of each document, as matrices for scoring and as networkx graphs for people."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import cast

import networkx as nx
import numpy as np
from scipy.sparse import coo_array, csr_array, triu

from graphterm.arrays import Array, run_starts
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.errors import unknown
from graphterm.settings import Settings

WHOLE_CORPUS = "corpus"
_BATCH_OCCURRENCES = 50_000
_BATCH_DOCUMENTS = 250
_OF_GRAPHS = ("damping", "iterations", "weighted", "window")


@dataclass(frozen=True, eq=False)
class GraphBatch:
    """The graphs of some documents side by side. A node is one candidate in one document."""

    document: Array  # of each node
    candidate: Array
    sentences: Array  # the sentence of each row of `incidence`
    node: Array  # of each occurrence
    row: Array
    position: Array
    settings: Settings

    def incidence(self, *, counts: bool) -> csr_array:
        """Sentences × nodes: whether, or how often, the sentence holds the candidate."""
        shape = (len(self.sentences), len(self.candidate))
        return _matrix(self.row, self.node, shape, counts=counts)

    def cooccurrence(self, *, counts: bool) -> csr_array:
        """Nodes × nodes: whether, or how often, two candidates share a sentence or a window."""
        if self.settings.window:
            one, other = self._pairs_within(self.settings.window)
            both = np.concatenate([one, other]), np.concatenate([other, one])
            return _matrix(*both, (len(self.candidate),) * 2, counts=counts)
        incidence = self.incidence(counts=False)
        shared = incidence.T.tocsr() @ incidence
        shared.setdiag(0)
        shared.eliminate_zeros()
        if not counts:
            shared.data[:] = 1
        return shared

    def _pairs_within(self, window: int) -> Array:
        """The nodes of each two occurrences that start fewer than `window` tokens apart."""
        pairs = [np.zeros((2, 0), dtype=np.int64)]
        for step in range(1, len(self.node)):
            near = self.position[step:] - self.position[:-step] < window
            if not near.any():
                break
            one, other = self.node[:-step][near], self.node[step:][near]
            linked = (one != other) & (self.document[one] == self.document[other])
            pairs.append(np.stack([one[linked], other[linked]]))
        return np.hstack(pairs)


def _matrix(rows: Array, columns: Array, shape: tuple[int, ...], *, counts: bool) -> csr_array:
    matrix = coo_array((np.ones(len(rows)), (rows, columns)), shape=shape).tocsr()
    if not counts:
        matrix.data[:] = 1
    return matrix


class DocumentGraphs:
    """Builds the graphs of a candidate set on demand, from its table of occurrences."""

    def __init__(self, candidates: Candidates, settings: Settings) -> None:
        self.candidates = candidates
        self.settings = settings
        tokens = candidates.tokens
        whole = settings.scope == "corpus"
        self.names = [WHOLE_CORPUS] if whole else tokens.section_names
        starts = np.array([0, len(tokens)]) if whole else tokens.section_starts
        # Batches travel to other processes, and need neither the user's lists nor functions.
        self._graph_settings = Settings(**{name: getattr(settings, name) for name in _OF_GRAPHS})
        self._first_rows = np.searchsorted(candidates.first, starts)

    @cached_property
    def terms(self) -> Array:
        """The string of each candidate, which is its node."""
        return spellings(self.candidates)["term"].to_numpy(dtype=object)

    def batch(self, start: int, stop: int) -> GraphBatch:
        """The graphs of the documents from `start` up to `stop`."""
        bounds = self._first_rows[start : stop + 1]
        rows = slice(bounds[0], bounds[-1])
        document = np.repeat(np.arange(start, stop), np.diff(bounds))
        nodes, node = np.unique(
            document << 32 | self.candidates.candidate[rows], return_inverse=True
        )
        position = self.candidates.first[rows]
        sentence = self.candidates.tokens.sentence[position]
        opens = run_starts(sentence)
        return GraphBatch(
            document=(nodes >> 32).astype(np.int32),
            candidate=nodes.astype(np.int32),
            sentences=sentence[opens],
            node=node,
            row=np.cumsum(opens) - 1,
            position=position,
            settings=self._graph_settings,
        )

    @cached_property
    def batch_bounds(self) -> list[tuple[int, int]]:
        """Ranges of documents that are small enough to score together."""
        opens = run_starts(self._first_rows[:-1] // _BATCH_OCCURRENCES)
        opens[::_BATCH_DOCUMENTS] = True
        starts = np.flatnonzero(opens).tolist()
        return list(zip(starts, [*starts[1:], len(self.names)], strict=True))

    def batches(self) -> Iterator[GraphBatch]:
        return (self.batch(start, stop) for start, stop in self.batch_bounds)

    def named(self, name: str) -> GraphBatch:
        """The graphs of one document or section, or of a lone document with all its sections."""
        if name in self.names:
            number = self.names.index(name)
            return self.batch(number, number + 1)
        if [name] == [document.name for document in self.candidates.tokens.documents]:
            whole = self.settings.changed({"scope": "corpus"})
            return DocumentGraphs(self.candidates, whole).batch(0, 1)
        raise unknown("document", name, self.names)

    def graph(self, batch: GraphBatch, kind: str) -> nx.Graph:
        """The "cooccurrence" or the "sentence" graph."""
        return self.builder(batch, kind)()

    def builder(self, batch: GraphBatch, kind: str) -> Callable[[], nx.Graph]:
        """What builds that graph. It holds none of the corpus, so another process can run it."""
        terms = self.terms[batch.candidate]
        if kind != "sentence":
            return partial(_cooccurrence_graph, batch, terms)
        tokens = self.candidates.tokens
        starts = tokens.sentence_starts
        texts = tokens.quote(starts[batch.sentences], starts[batch.sentences + 1] - 1)
        return partial(_sentence_graph, batch, terms, texts)

    def cooccurrence_graph(self, batch: GraphBatch) -> nx.Graph:
        """One document's candidates, linked where they share a sentence."""
        return self.graph(batch, "cooccurrence")

    def sentence_graph(self, batch: GraphBatch) -> nx.DiGraph:
        """One document's sentences, each pointing to the candidates that it holds.

        A sentence's node is its number, which no candidate's string can equal.
        """
        return cast(nx.DiGraph, self.graph(batch, "sentence"))


def _cooccurrence_graph(batch: GraphBatch, terms: Array) -> nx.Graph:
    graph: nx.Graph = nx.Graph()
    _add_candidates(graph, batch, terms)
    _add_edges(graph, batch, triu(batch.cooccurrence(counts=True)), terms, terms)
    return graph


def _sentence_graph(batch: GraphBatch, terms: Array, texts: list[str]) -> nx.DiGraph:
    graph: nx.DiGraph = nx.DiGraph()
    graph.add_nodes_from(
        (number, {"kind": "sentence", "text": text.strip()}) for number, text in enumerate(texts, 1)
    )
    _add_candidates(graph, batch, terms)
    _add_edges(graph, batch, batch.incidence(counts=True), np.arange(1, len(texts) + 1), terms)
    return graph


def _add_candidates(graph: nx.Graph, batch: GraphBatch, terms: Array) -> None:
    graph.add_nodes_from(
        (term, {"kind": "candidate", "frequency": frequency})
        for term, frequency in zip(terms, np.bincount(batch.node).tolist(), strict=True)
    )


def _add_edges(
    graph: nx.Graph, batch: GraphBatch, counts: csr_array, sources: Array, targets: Array
) -> None:
    # networkx uses `weight` wherever it finds one, so an unweighted graph must not have it.
    names = ("count", "weight") if batch.settings.weighted else ("count",)
    edges = counts.tocoo()
    attributes = (dict.fromkeys(names, count) for count in edges.data.astype(int).tolist())
    ends = sources[edges.row].tolist(), targets[edges.col].tolist()
    graph.add_edges_from(zip(*ends, attributes, strict=True))
