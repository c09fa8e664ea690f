"""Which terms are broader than which: by nesting, and by phrases such as "is a kind of"."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.nesting import rows_inside
from graphterm.candidates.spellings import spell
from graphterm.candidates.table import Candidates, Spans
from graphterm.graphs.shared_features import heads
from graphterm.languages.tags import Tag

# The patterns of Hearst (1992), and their Chinese counterparts: what stands between two terms.
_BROADER_FOLLOWS = [
    *(f"{verb} {kind}" for verb in ("is a", "are a") for kind in ("kind of", "type of", "form of")),
    *("is a", "is an", "and other", "or other", "是一种", "是一类", "属于", "等"),
    *(conjunction + "其他" for conjunction in ("和", "及", "以及", "或", "或者")),
]
_BROADER_PRECEDES = ["such as", ", such as", ", especially", "如", ",如", ",例如", "(如", "(例如"]
_PATTERN_TOKENS = 4


def hierarchy(terms: Candidates, is_likely: Array) -> pd.DataFrame:
    """A row for each linked pair of terms: `inner`, `outer`, `kind`, and `inner_is_broader`.

    The kinds are "is a", which only links the terms of the mask `is_likely`, and "nesting". A
    nested term is the broader one if it is the other's head, as "turbine" is of "wind turbine".
    """
    stated = _stated(terms.subset(is_likely))
    stated[["inner", "outer"]] = np.flatnonzero(is_likely)[stated[["inner", "outer"]]]
    pairs = pd.concat([stated, _nested(terms)], ignore_index=True)
    ends = np.sort(pairs[["inner", "outer"]].to_numpy(np.int64))
    return pairs[(ends[:, 0] != ends[:, 1]) & ~pd.Index(ends[:, 0] << 32 | ends[:, 1]).duplicated()]


def _nested(terms: Candidates) -> pd.DataFrame:
    outer, row = rows_inside(terms, terms.earliest)
    inner = terms.candidate[row]
    head = heads(terms)
    is_head = terms.first[row] + (head - terms.earliest.first)[inner] == head[outer]
    return pd.DataFrame({"inner": inner, "outer": outer, "inner_is_broader": is_head}).assign(
        kind="nesting"
    )


def _stated(terms: Candidates) -> pd.DataFrame:
    tokens, vocabulary = terms.tokens, terms.tokens.vocabulary
    # Of the occurrences that start at one word, the last is the longest.
    rows = np.flatnonzero(np.diff(terms.first, append=len(tokens)))
    rows = rows[terms.last[rows] > np.maximum.accumulate(np.insert(terms.last[rows], 0, -1))[:-1]]
    one, other = rows[:-1], rows[1:]
    gap = Spans(terms.last[one] + 1, terms.first[other] - 1)
    patterns = dict.fromkeys(_BROADER_FOLLOWS, True) | dict.fromkeys(_BROADER_PRECEDES, False)
    beginnings = vocabulary.among(
        text[:end] for text in patterns for end in range(1, len(text) + 1)
    )
    # "A is a B maker" says nothing of B, nor does "the B of C is an A" of C.
    goes_on = np.isin(vocabulary.tag, (Tag.GENITIVE, Tag.PREPOSITION))
    is_content = vocabulary.is_word & (vocabulary.tag < Tag.ADVERB)
    close = (
        (gap.first <= gap.last)
        & (gap.last - gap.first < _PATTERN_TOKENS)
        & beginnings[tokens.word[gap.first]]
        & ~(is_content | (vocabulary.tag == Tag.GENITIVE))[tokens.word[terms.last[other] + 1]]
        & ~(goes_on & vocabulary.is_spelt)[tokens.word[terms.first[one] - 1]]
    )
    follows = pd.Series(spell(tokens, gap.where(close)), dtype=object).map(patterns)
    found = follows.notna().to_numpy()
    one, other = (terms.candidate[side[close][found]] for side in (one, other))
    broader = np.where(follows[found].to_numpy(bool), other, one)
    columns = {"inner": broader, "outer": one + other - broader}
    return pd.DataFrame(columns).assign(inner_is_broader=True, kind="is a")
