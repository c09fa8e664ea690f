"""One document's graph as a plain networkx graph, for the user and for a user's link analysis."""

from dataclasses import dataclass
from typing import Self

import networkx as nx
import numpy as np

from graphterm.arrays import Array
from graphterm.graphs.batch import GraphBatch
from graphterm.graphs.documents import DocumentGraphs


@dataclass(frozen=True, eq=False)
class GraphView:
    """All that builds the graph. It holds none of the corpus, so another process can build it."""

    document: str
    kind: str  # "cooccurrence" or "sentence"
    batch: GraphBatch
    terms: Array  # the candidates' nodes
    attributes: dict[str, Array]  # of each of them
    texts: list[str]  # of the sentences

    @classmethod
    def of(
        cls,
        graphs: DocumentGraphs,
        document: str,
        kind: str,
        batch: GraphBatch,
        attributes: dict[str, Array],
    ) -> Self:
        tokens, texts = graphs.candidates.tokens, []
        if kind == "sentence":
            starts = tokens.sentence_starts
            texts = tokens.quote(starts[batch.sentences], starts[batch.sentences + 1] - 1)
        terms, variants = graphs.strings[["term", "variants"]].to_numpy()[batch.candidate].T
        own = {"frequency": np.bincount(batch.node), "variants": variants}
        if batch.weighting:
            own |= {"probability": batch.weighting.probability, "restart": batch.weighting.restart}
        return cls(document, kind, batch, terms, attributes | own, texts)

    def build(self) -> nx.Graph:
        """A sentence's node is its number, which no candidate's string can equal."""
        batch, on_sentences = self.batch, self.kind == "sentence"
        graph: nx.Graph = (nx.DiGraph if on_sentences else nx.Graph)(document=self.document)
        graph.add_nodes_from(
            (number, {"kind": "sentence", "text": text.strip()})
            for number, text in enumerate(self.texts, 1)
        )
        graph.add_nodes_from(
            zip(self.terms, _records(self.attributes), strict=True), kind="candidate"
        )

        counts = batch.counts(self.kind).tocoo()
        rows = slice(None) if on_sentences else counts.row < counts.col
        columns = {"count": counts.data[rows].astype(int)}
        # networkx uses `weight` wherever it finds one, so an unweighted graph must not have it.
        if batch.weighting:
            columns["weight"] = batch.weights(self.kind).data[rows]
        elif batch.settings.weighted:
            columns["weight"] = columns["count"]
        sources = counts.row[rows] + 1 if on_sentences else self.terms[counts.row[rows]]
        targets = self.terms[counts.col[rows]]
        graph.add_edges_from(zip(sources.tolist(), targets, _records(columns), strict=True))
        return graph


def _records(columns: dict[str, Array]) -> list[dict]:
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]
