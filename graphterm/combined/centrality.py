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

# An occurrence is linked to this many that follow it, so edges grow only as the text does.
_REACH = 2
_TOLERANCE = 1e-3
# How much more often the walk restarts at a term of the title, and at one alone in its sentence.
_TITLE, _HEADING = 2, 3
_CROWDING = 1.5
_MEAN_AUTHORITY = 4


def centralities(terms: Candidates, probability: Array, *, damping: float) -> pd.DataFrame:
    """`pagerank` and `hits` for each term. Both are 1 or more, and 1 is the least central."""
    if not len(terms):
        return pd.DataFrame({"pagerank": [], "hits": []})
    return pd.DataFrame(
        {"pagerank": _pagerank(terms, probability, damping), "hits": _hits(terms, probability)}
    )


def _pagerank(terms: Candidates, probability: Array, damping: float) -> Array:
    """Each term's PageRank in the document where it is highest.

    A main concept is the subject of some document. A word that is merely frequent, as "method" is
    in a pile of abstracts, is the subject of none. The documents' graphs are scored side by side.
    """
    tokens = terms.tokens
    section, sentence = tokens.section[terms.first], tokens.sentence[terms.first]
    node, nodes = intern(section.astype(np.int64) << 32 | terms.candidate)
    term = nodes.astype(np.int32)
    pairs = []
    for step in range(1, _REACH + 1):
        linked = (sentence[step:] == sentence[:-step]) & (node[step:] != node[:-step])
        linked &= terms.first[step:] > terms.last[:-step]
        pairs.append((node[:-step][linked], node[step:][linked]))
    one, other = map(np.concatenate, zip(*pairs, strict=True))
    weights = probability[term[one]] * probability[term[other]]
    forward = csr_array((weights, (one, other)), shape=(len(nodes),) * 2)

    in_title = sentence == tokens.sentence[tokens.section_starts[:-1]][section]
    crowd = np.bincount(sentence, probability[terms.candidate]).clip(1)
    restart = 1 + _TITLE * np.bincount(node, in_title).clip(0, 1)
    restart += _HEADING * np.bincount(node, (crowd**-2)[sentence])

    graph: Any = MatrixGraph(csr_array(forward + forward.T))
    ranks = nx.pagerank(
        graph,
        alpha=damping,
        personalization=dict(enumerate(restart.tolist())),
        tol=_TOLERANCE / len(nodes),
        max_iter=100_000,
    )
    scores = np.fromiter(ranks.values(), float, len(nodes)) * len(nodes) / (1 - damping)
    return group_max(term, scores, len(terms)).clip(1)


def _hits(terms: Candidates, probability: Array) -> Array:
    """Each term's authority among the sentences of its language.

    A sentence's vote is shared among its terms, so that headings count and long lists do not.
    """
    tokens, language = terms.tokens, terms.is_chinese.astype(np.int32)
    sentence = tokens.sentence[terms.first]
    own = tokens.is_chinese[sentence] == terms.is_chinese[terms.candidate]
    row = np.cumsum(run_starts(sentence[own]), dtype=np.int32) - 1
    incidence = csr_array(
        (np.ones(len(row)), (row, terms.candidate[own])), shape=(row[-1] + 1, len(terms))
    )
    vote = (1 + incidence @ probability) ** -_CROWDING
    incidence.data = probability[incidence.indices] * np.repeat(vote, np.diff(incidence.indptr))
    scores = authorities(incidence, language) / probability
    mean = np.bincount(language, scores) / np.bincount(language).clip(1)
    return 1 + _MEAN_AUTHORITY * scores / mean[language]
