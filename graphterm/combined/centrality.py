"""How central each likely term is: PageRank within documents, and HITS across the corpus."""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphterm.arrays import Array, group_max, intern, run_starts
from graphterm.candidates.table import Candidates
from graphterm.graphs.hits import authorities
from graphterm.graphs.matrix_graph import MatrixGraph

_REACH = 3  # how many of the following terms of its sentence an occurrence is linked to
_TOLERANCE = 1e-4
_SENTENCE = 0.5
_SCALE = 4


def centralities(terms: Candidates, probability: Array, *, damping: float) -> pd.DataFrame:
    """`pagerank` and `hits` for each term. Both are 1 for a term that nothing links to."""
    if not len(terms):
        return pd.DataFrame({"pagerank": [], "hits": []})
    return pd.DataFrame(
        {"pagerank": _pagerank(terms, probability, damping), "hits": _hits(terms, probability)}
    )


def _pagerank(terms: Candidates, probability: Array, damping: float) -> Array:
    """Each term's PageRank in the document where it is highest.

    A main concept is the subject of some document. A word that is merely frequent, as "method" is
    in a pile of abstracts, is the subject of none. Each step of the walk prefers likely terms.
    """
    tokens = terms.tokens
    node, nodes = intern(tokens.section[terms.first].astype(np.int64) << 32 | terms.candidate)
    term, sentence = nodes.astype(np.int32), tokens.sentence[terms.first]
    pairs = []
    for step in range(1, _REACH + 1):
        linked = (sentence[step:] == sentence[:-step]) & (node[step:] != node[:-step])
        linked &= terms.first[step:] > terms.last[:-step]
        pairs.append((node[:-step][linked], node[step:][linked]))
    one, other = map(np.concatenate, zip(*pairs, strict=True))
    weights = probability[term[one]] * probability[term[other]]
    forward = csr_array((weights, (one, other)), shape=(len(nodes),) * 2)
    graph: Any = MatrixGraph(csr_array(forward + forward.T))
    ranks = nx.pagerank(graph, alpha=damping, tol=_TOLERANCE / len(nodes), max_iter=100_000)
    scores = np.fromiter(ranks.values(), float, len(nodes))
    # An unlinked node has 1 - d times what the mean linked node has.
    linked = np.diff(graph.adjacency.indptr) > 0
    least = scores[linked].mean() * (1 - damping) if linked.any() else scores[0]
    return group_max(term, scores / least, len(terms)).clip(1)


def _hits(terms: Candidates, probability: Array) -> Array:
    """Each term's authority among the sentences of its language.

    A sentence's vote is shared among its terms, so that headings count and long lists do not.
    """
    tokens, language = terms.tokens, terms.is_chinese.astype(np.int32)
    sentence = tokens.sentence[terms.first]
    own = tokens.is_chinese[sentence] == terms.is_chinese[terms.candidate]
    row, column = np.cumsum(run_starts(sentence[own])) - 1, terms.candidate[own]
    incidence = csr_array((np.ones(len(row)), (row, column)), shape=(row[-1] + 1, len(terms)))
    crowding = np.repeat(1 + incidence @ probability, np.diff(incidence.indptr))
    incidence.data = probability[incidence.indices] / crowding**_SENTENCE
    scores = authorities(incidence, language) / probability
    usual = (np.bincount(language, scores) / np.bincount(language).clip(1))[language]
    return 1 + _SCALE * scores / usual
