"""The graphs of some documents as sparse matrices, side by side."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from graphterm.arrays import Array
from graphterm.settings import Settings


class Weighting(NamedTuple):
    """What the default method adds to the paper's graphs."""

    probability: Array  # of each node
    restart: Array  # of each node: how often PageRank's walk restarts there
    vote: Array  # of each sentence: the factor of its edges


@dataclass(frozen=True, eq=False)
class GraphBatch:
    """A node is one candidate in one document, and a row is one sentence."""

    document: Array  # of each node
    candidate: Array
    sentences: Array  # the sentence of each row
    node: Array  # of each occurrence
    row: Array
    position: Array
    settings: Settings
    weighting: Weighting | None = None

    def counts(self, kind: str) -> csr_array:
        """The `count` of each edge of the "cooccurrence" or the "sentence" graph.

        That is nodes × nodes: how often two candidates share a sentence or a window; or
        sentences × nodes: how often the sentence holds the candidate.
        """
        size = len(self.candidate)
        if kind == "sentence":
            return _tally(self.row, self.node, (len(self.sentences), size))
        if self.settings.window:
            earlier, later = self._pairs_within(self.settings.window)
            forward = _tally(earlier, later, (size, size))
            return csr_array(forward + forward.T)
        holds = self.counts("sentence").sign()
        shared = holds.T.tocsr() @ holds
        shared.setdiag(0)
        shared.eliminate_zeros()
        return shared

    def weights(self, kind: str) -> csr_array:
        """The `weight` of the same edges, which is 1 in a graph that has none."""
        weights = self.counts(kind)
        if self.weighting:
            probability, _, vote = self.weighting
            source = vote if kind == "sentence" else probability
            weights.data *= (
                np.repeat(source, np.diff(weights.indptr)) * probability[weights.indices]
            )
        elif not self.settings.weighted:
            weights.data[:] = 1
        return weights

    def _pairs_within(self, window: int) -> Array:
        """The nodes of each two occurrences that start fewer than `window` tokens apart."""
        pairs = [np.zeros((2, 0), dtype=self.node.dtype)]
        document, near = self.document[self.node], np.arange(len(self.node))
        for step in range(1, len(self.node)):
            near = near[near + step < len(self.node)]
            near = near[self.position[near + step] - self.position[near] < window]
            near = near[document[near + step] == document[near]]
            if not len(near):
                break
            ends = np.stack([self.node[near], self.node[near + step]])
            pairs.append(ends[:, ends[0] != ends[1]])
        return np.hstack(pairs)


def _tally(rows: Array, columns: Array, shape: tuple[int, ...]) -> csr_array:
    return coo_array((np.ones(len(rows)), (rows, columns)), shape=shape).tocsr()
