"""How central each likely term is: PageRank within documents, and HITS across the corpus."""

from functools import partial
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphterm.arrays import Array, among_greatest, count_pairs, group_max, intern, run_starts
from graphterm.candidates.table import Candidates, Spans
from graphterm.graphs.hits import authorities
from graphterm.graphs.matrix_graph import MatrixGraph
from graphterm.parallel import side_by_side
from graphterm.settings import Settings

# An occurrence is linked to this many that follow it, so edges grow only as the text does.
_REACH = 2
_TOLERANCE = 1e-2
# A large corpus keeps the nodes that recur most in their documents, and a sample of its sentences.
MAX_NODES = 200_000
MAX_SENTENCES = 50_000
# How much more often the walk restarts at a term of the title, and at one alone in its sentence.
_TITLE, _HEADING = 2, 3
_CROWDING = 1.5
_MEAN_AUTHORITY = 4


def centralities(terms: Candidates, probability: Array, settings: Settings) -> pd.DataFrame:
    """`pagerank` and `hits` for each term. Both are 1 or more, and 1 is the least central."""
    if not len(terms):
        return pd.DataFrame({"pagerank": [], "hits": []})
    within, across = side_by_side(
        partial(_pagerank, terms, probability, settings.damping),
        partial(_hits, terms, probability),
        jobs=settings.jobs,
    )
    return pd.DataFrame({"pagerank": within, "hits": across})


def _pagerank(terms: Candidates, probability: Array, damping: float) -> Array:
    """Each term's PageRank in the document where it is highest.

    A main concept is the subject of some document. A word that is merely frequent, as "method" is
    in a pile of abstracts, is the subject of none. The documents' graphs are scored side by side.
    """
    tokens = terms.tokens
    (first, last), node, term = _nodes(terms, probability)
    sentence = tokens.sentence[first]
    pairs = []
    for step in range(1, _REACH + 1):
        linked = (sentence[step:] == sentence[:-step]) & (node[step:] != node[:-step])
        linked &= first[step:] > last[:-step]
        pairs.append((node[:-step][linked], node[step:][linked]))
    one, other = map(np.concatenate, zip(*pairs, strict=True))
    one, other, count = count_pairs(one, other)
    weights = count * probability[term[one]] * probability[term[other]]
    forward = csr_array((weights, (one, other)), shape=(len(term),) * 2)

    in_title = sentence == tokens.sentence[tokens.section_starts[:-1]][tokens.section[first]]
    crowd = np.bincount(sentence, probability[term][node]).clip(1)
    restart = 1 + _TITLE * np.bincount(node, in_title).clip(0, 1)
    restart += _HEADING * np.bincount(node, (crowd**-2)[sentence])

    graph: Any = MatrixGraph(csr_array(forward + forward.T))
    ranks = nx.pagerank(
        graph,
        alpha=damping,
        personalization=dict(enumerate(restart.tolist())),
        tol=_TOLERANCE / len(term),
        max_iter=100_000,
    )
    scores = np.fromiter(ranks.values(), float, len(term)) * len(term) / (1 - damping)
    return group_max(term, scores, len(terms)).clip(1)


def _nodes(terms: Candidates, probability: Array) -> tuple[Spans, Array, Array]:
    """The occurrences in the graphs, the node of each, and the term of each node."""
    node, nodes = intern(terms.tokens.section[terms.first].astype(np.int64) << 32 | terms.candidate)
    term = nodes.astype(np.int32)
    keep = among_greatest(np.bincount(node) * probability[term], MAX_NODES)
    rows = keep[node]
    return terms.spans.where(rows), (np.cumsum(keep, dtype=np.int32) - 1)[node[rows]], term[keep]


def _hits(terms: Candidates, probability: Array) -> Array:
    """Each term's authority among the sentences of its language.

    A sentence's vote is shared among its terms, so that headings count and long lists do not.
    """
    tokens, scores = terms.tokens, np.ones(len(terms))
    sentence = tokens.sentence[terms.first]
    for chinese in np.unique(terms.is_chinese):
        own, read = terms.is_chinese == chinese, tokens.is_chinese == chinese
        step = -(-read.sum() // MAX_SENTENCES)
        rows = np.flatnonzero((read & (np.cumsum(read) % step == 0))[sentence])
        rows = rows[own[terms.candidate[rows]]]
        if len(rows):
            row = np.cumsum(run_starts(sentence[rows]), dtype=np.int32) - 1
            column, seen = intern(terms.candidate[rows])
            incidence = csr_array((np.ones(len(rows)), (row, column)))
            authority = _authority(incidence, probability[seen])
            scores[seen] += _MEAN_AUTHORITY * authority * own.sum() / authority.sum()
    return scores


def _authority(incidence: csr_array, probability: Array) -> Array:
    vote = (1 + incidence @ probability) ** -_CROWDING
    incidence.data = probability[incidence.indices] * np.repeat(vote, np.diff(incidence.indptr))
    return authorities(incidence, np.zeros(len(probability), dtype=np.int32))
