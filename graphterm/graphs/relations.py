"""How each two terms relate across the corpus: the edges from which the term graph is drawn."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array

from graphterm.arrays import Array, count_pairs, ranges, run_starts
from graphterm.candidates.nesting import nested_pairs, rows_inside
from graphterm.candidates.table import Candidates
from graphterm.graphs.shared_features import CONJUNCTIONS


def relations(candidates: Candidates) -> pd.DataFrame:
    """A row for each related pair of candidates in either order: `one`, `other`, and

    - `count`: the sentences that they share;
    - `weight`, between 0 and 1: that count over the geometric mean of their own numbers of
      sentences, times count / (count + 1), since one shared sentence may be chance. A term and one
      that it contains are weighted as if they shared at least one;
    - `coordinated`: how often they are joined as in "A、B" or "A and B";
    - `contains`: 1 if `one` contains `other`, -1 if `other` contains `one`, or else 0.
    """
    size = len(candidates)
    sentence = candidates.tokens.sentence[candidates.first]
    held = _tally(sentence, candidates.candidate, (len(candidates.tokens.sentence_starts), size))
    incidence = held.sign()
    shared = incidence.T.tocsr() @ incidence
    sentences = shared.diagonal()
    shared = shared - _only_overlapping(candidates, sentence, held)
    shared.setdiag(0)
    shared.eliminate_zeros()
    nested = _tally(*nested_pairs(candidates), (size, size))
    coordinated = _tally(*_coordinated_pairs(candidates), (size, size))
    pairs = shared.maximum((nested + nested.T).sign()).tocoo()
    one, other = pairs.row, pairs.col
    cosine = pairs.data / np.sqrt(sentences[one].astype(float) * sentences[other])
    table = {
        "one": one,
        "other": other,
        "count": _at(shared, one, other),
        "weight": cosine * pairs.data / (pairs.data + 1),
        "coordinated": _at(coordinated + coordinated.T, one, other),
        "contains": _at(nested - nested.T, one, other),
    }
    return pd.DataFrame(table)[one != other]


def _tally(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    return coo_array((np.ones(len(rows), dtype=np.int32), (rows, columns)), shape=shape).tocsr()


def _at(matrix: csr_array, rows: Array, columns: Array) -> Array:
    matrix.sum_duplicates()  # sorts each row, without which every look-up would scan it
    return matrix[rows, columns] if len(rows) else np.zeros(0, dtype=matrix.dtype)


def _only_overlapping(candidates: Candidates, sentence: Array, held: csr_array) -> csr_array:
    """For each pair, the sentences where neither occurs clear of the other.

    买卖合同 alone is no evidence that 合同 keeps its company, however often a sentence repeats it.
    """
    term, size = candidates.candidate, len(candidates)
    after = np.arange(1, len(term) + 1)
    reach = np.searchsorted(candidates.first, candidates.last, side="right") - after
    earlier, later = np.repeat(after - 1, reach), ranges(after, reach)
    row, cover, _ = count_pairs(np.append(earlier, later), term[np.append(later, earlier)])
    # One number for each ordered pair of terms in each sentence, and how many rows it covers.
    keys, covered = np.unique(
        (sentence[row].astype(np.int64) * size + term[row]) * size + cover, return_counts=True
    )
    where, one, other = keys // size**2, keys // size % size, keys % size
    whole = covered == _at(held, where, one)
    mirrored = (where * size + other) * size + one
    mutual = whole & np.isin(mirrored, keys[whole], assume_unique=True)
    return _tally(one[mutual], other[mutual], (size, size))


def _coordinated_pairs(candidates: Candidates) -> tuple[Array, Array]:
    """The terms on the two sides of each conjunction; the longest, where several end there."""
    tokens = candidates.tokens
    outermost = np.ones(len(candidates.first), dtype=bool)
    outermost[rows_inside(candidates, candidates.spans)[1]] = False
    first, last = candidates.spans.where(outermost)
    term = candidates.candidate[outermost]
    conjunction, comma = (tokens.vocabulary.among(words) for words in (CONJUNCTIONS, [","]))

    def stands(words: Array, at: Array) -> Array:
        return words[tokens.word.take(at, mode="clip")]

    # A comma coordinates only in an English list: "A, B and C" or "A, B, and C".
    at_comma = stands(comma, last + 1) & ~tokens.is_chinese[tokens.sentence[last]]
    serial = at_comma & stands(conjunction, last + 2) & stands(comma, first - 1)
    conjoined = serial | stands(conjunction, last + 1)
    start = last + 2 + serial
    following = np.searchsorted(first, start).clip(max=len(first) - 1)
    joined = (first[following] == start) & (conjoined | (at_comma & conjoined[following]))
    joined &= tokens.sentence[first] == tokens.sentence[first[following]]
    return term[joined], term[following[joined]]


def closest(pairs: pd.DataFrame, size: int) -> pd.DataFrame:
    """The `size` rows of greatest weight for each `one`; ties go to the pair seen more often.

    The rows are those of `relations`, or some of them, in their order.
    """
    weight, count, other = (pairs[name].to_numpy() for name in ("weight", "count", "other"))
    starts = np.flatnonzero(run_starts(pairs["one"].to_numpy()))
    chosen = []
    for rows in np.split(np.arange(len(pairs)), starts[1:]):
        if len(rows) > size:  # a term may have thousands, which need not all be sorted
            rows = rows[weight[rows] >= np.partition(weight[rows], -size)[-size]]
        chosen.append(rows[np.lexsort((other[rows], -count[rows], -weight[rows]))[:size]])
    return pairs.iloc[np.concatenate(chosen)]
