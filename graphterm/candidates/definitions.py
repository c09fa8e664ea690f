"""Places where a text sets one candidate in brackets beside another, as it does to define one."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.nesting import rows_inside
from graphterm.candidates.table import Candidates, Spans
from graphterm.languages import chinese
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_LONGEST_BRACKET = 16  # tokens


def definitions(candidates: Candidates) -> pd.DataFrame:
    """Pairs of occurrences that may be a short form and its long form: `short_row`, `long_row`.

    `is_spelt_out` marks those like 支持向量机(support vector machine, SVM).
    """
    tokens, bracketed = candidates.tokens, _bracketed(candidates)
    # 《公司法》(以下简称…) ends in a quotation mark.
    end = bracketed["bracket"].to_numpy() - 1
    end = end - (tokens.vocabulary.punctuation[tokens.word[end]] == Tag.QUOTE)
    rows = np.flatnonzero(np.isin(candidates.last, end, kind="table"))
    outside = pd.DataFrame({"end": candidates.last[rows], "outer": rows})
    pairs = bracketed.assign(end=end).merge(outside)

    vocabulary = tokens.vocabulary

    def is_one_word(column: str) -> Array:
        first, last = candidates.spans.where(pairs[column].to_numpy())
        return (first == last) & (vocabulary.is_spelt & ~vocabulary.is_phrase)[tokens.word[first]]

    acronym_inside = is_one_word("inner") & (pairs["fills"] | pairs["is_spelt_out"])
    usual = pairs[pairs["is_named"] | acronym_inside]
    reversed_order = pairs[pairs["fills"] & is_one_word("outer") & ~is_one_word("inner")]
    both = [
        usual.rename(columns={"inner": "short_row", "outer": "long_row"}),
        reversed_order.rename(columns={"inner": "long_row", "outer": "short_row"}),
    ]
    return pd.concat(both, ignore_index=True)[["short_row", "long_row", "is_spelt_out"]]


def _bracketed(candidates: Candidates) -> pd.DataFrame:
    """The occurrences that end a pair of brackets, and what stands before them there."""
    vocabulary, word = candidates.tokens.vocabulary, candidates.tokens.word
    opening, closing = _brackets(candidates.tokens)
    pair, row = rows_inside(candidates, Spans(opening, closing))
    bracket = opening[pair]
    first, last = candidates.spans.where(row)
    quote = vocabulary.punctuation == Tag.QUOTE
    before, after = first - 1 - quote[word[first - 1]], last + 1 + quote[word[last + 1]]
    introduces = np.array([form.endswith(chinese.FOR_SHORT) for form in vocabulary.forms])
    # A phrase in letters before a comma is the full form. A lone word is one item of a list.
    after_phrase = (vocabulary.punctuation[word[before]] == Tag.COMMA) & (before - bracket > 2)
    after_phrase &= (vocabulary.is_spelt & ~vocabulary.is_upper)[word[before - 1]]
    columns = {
        "bracket": bracket,
        "inner": row,
        "fills": before == bracket,
        "is_named": introduces[word[before]],  # as in 公司法(以下简称…)
        "is_spelt_out": after_phrase,
    }
    return pd.DataFrame(columns)[after == closing[pair]]


def _brackets(tokens: Tokens) -> tuple[Array, Array]:
    """The tokens that open and close each short, innermost pair of round brackets."""
    opens, closes = (tokens.vocabulary.among([mark]) for mark in "()")
    at = np.flatnonzero((opens | closes)[tokens.word])
    opening, closing = at[:-1], at[1:]
    paired = opens[tokens.word[opening]] & closes[tokens.word[closing]]
    paired &= closing - opening <= _LONGEST_BRACKET
    return opening[paired], closing[paired]
