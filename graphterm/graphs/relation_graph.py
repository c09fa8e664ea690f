"""The relation graph: terms, joined through what they share and to their broader terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import block_array, csr_array, hstack

from graphterm.arrays import Array, count_pairs, intern
from graphterm.candidates.table import Candidates
from graphterm.graphs.hierarchy import hierarchy
from graphterm.graphs.shared_features import Features, shared_features


class _Shared(NamedTuple):
    """The features of one kind that two terms or more have."""

    kind: str
    weights: csr_array  # terms × features
    keys: Array
    name: Callable[[int], str]


@dataclass(frozen=True, eq=False)
class RelationGraph:
    """Its nodes are numbered: first the terms, then the features that they share.

    A shared feature is a node of its own, so edges grow with the terms and not with their square.
    """

    terms: Candidates
    shared: list[_Shared]
    pairs: pd.DataFrame  # the edges between terms: the `hierarchy`, with a `weight`

    @classmethod
    def of(cls, terms: Candidates, is_likely: Array, weights: Mapping[str, float]) -> Self:
        """The graph of some terms. `weights` says how much each kind of edge counts."""
        shared = [_shared(one, len(terms), weights[one.kind]) for one in shared_features(terms)]
        pairs = hierarchy(terms, is_likely)
        return cls(terms, shared, pairs.assign(weight=pairs["kind"].map(weights).astype(float)))

    @cached_property
    def features(self) -> csr_array:
        """Terms × features: the weights of the edges between them."""
        return csr_array(hstack([one.weights for one in self.shared], format="csr"))

    @cached_property
    def adjacency(self) -> csr_array:
        pairs, size = self.pairs, len(self.terms)
        direct = csr_array((pairs["weight"], (pairs["inner"], pairs["outer"])), shape=(size, size))
        blocks = [[direct + direct.T, self.features], [self.features.T.tocsr(), None]]
        return csr_array(block_array(blocks, format="csr"))

    def to_networkx(self, table: pd.DataFrame, among: Array | None = None) -> nx.Graph:
        """The graph. `table` has a row for each term: its node as `term`, and its attributes.

        With the mask `among`, it holds only those terms, and the features that two of them share.
        """
        keep = np.ones(len(self.terms), dtype=bool) if among is None else among
        terms, table = table["term"].to_numpy(dtype=object), table.drop(columns="term")
        graph: nx.Graph = nx.Graph()
        graph.add_nodes_from(
            (term, {"kind": "candidate"} | {k: v for k, v in row.items() if pd.notna(v)})
            for term, row in zip(terms[keep], table[keep].to_dict("records"), strict=True)
        )
        for kind, weights, keys, name in self.shared:
            edges = weights[keep].tocoo()
            is_shared = np.bincount(edges.col, minlength=len(keys)) > 1
            nodes = np.full(len(keys), None)
            nodes[is_shared] = [f"{kind}: {name(key)}" for key in keys[is_shared].tolist()]
            graph.add_nodes_from(nodes[is_shared], kind="feature")
            rows = is_shared[edges.col]
            ends = terms[keep][edges.row[rows]], nodes[edges.col[rows]], edges.data[rows].tolist()
            graph.add_weighted_edges_from(zip(*ends, strict=True), kind=kind)
        pairs = self.pairs[keep[self.pairs["inner"]] & keep[self.pairs["outer"]]]
        for inner, outer, is_broader, kind, weight in pairs.itertuples(index=False):
            roles = {"broader": terms[inner], "narrower": terms[outer]} if is_broader else {}
            graph.add_edge(terms[inner], terms[outer], kind=kind, weight=weight, **roles)
        return graph


def _shared(features: Features, terms: int, weight: float) -> _Shared:
    number, keys = intern(features.key)
    term, feature, count = count_pairs(features.term, number)
    # The more features of one kind a term has, the less each weighs.
    strength = np.sqrt(count)
    strength /= np.sqrt(np.bincount(term, strength))[term]
    # What only a few terms share may be chance, and leads a walk straight back to its start.
    holders = np.bincount(feature, minlength=len(keys))
    strength *= weight * np.log(holders)[feature] ** 2
    rows, is_shared = holders[feature] > 1, holders > 1
    places = term[rows], (np.cumsum(is_shared, dtype=np.int32) - 1)[feature[rows]]
    weights = csr_array((strength[rows], places), shape=(terms, int(is_shared.sum())))
    return _Shared(features.kind, weights, keys[is_shared], features.name)
