"""The words and characters that each candidate is made of, and the words that stand beside it.

These say nothing about another corpus, so no shipped model can use them. One that is trained on
the user's corpus can: it learns that here 综合征 ends terms, and that 伴有 comes before them.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from graphterm.arrays import Array, intern, ranges
from graphterm.candidates.table import Candidates
from graphterm.languages.characters import encode


def company(candidates: Candidates, numbers: Array) -> csr_array:
    """A sparse row for each of some candidates."""
    tokens, size = candidates.tokens, len(numbers)
    vocabulary, word = tokens.vocabulary, tokens.word
    lemma, each = vocabulary.lemma, np.arange(size)
    first, last = candidates.earliest.where(numbers)
    length = last - first + 1
    owner, inside = np.repeat(each, length), word[ranges(first, length)]
    beginning, ending = vocabulary.affixes

    def block(rows: Array, columns: Array, weights: Array) -> csr_array:
        places = rows.astype(np.int32), columns.astype(np.int32)  # liblinear takes no wider ones
        return csr_array((weights, places), shape=(size, columns.max(initial=0) + 1))

    han = vocabulary.is_han[inside]
    counts = vocabulary.length[inside[han]]
    starts = np.cumsum(vocabulary.length) - vocabulary.length
    characters = intern(encode("".join(vocabulary.forms)))[0][ranges(starts[inside[han]], counts)]
    holder = np.repeat(owner[han], counts)
    ones, share = np.ones(size), 1 / candidates.frequency[numbers]
    beside = (side[numbers].tocoo() for side in candidates.neighbours)
    blocks = [
        block(each, lemma[word[first]], ones),
        block(each, lemma[word[last]], ones),
        block(each, beginning[word[first]], ones),
        block(each, ending[word[last]], ones),
        block(owner, lemma[inside], length[owner] ** -0.5),
        block(holder, characters, np.bincount(holder)[holder] ** -0.5),
        *(block(side.row, side.col, side.data * share[side.row]) for side in beside),
    ]
    return csr_array(hstack(blocks, format="csr"))
