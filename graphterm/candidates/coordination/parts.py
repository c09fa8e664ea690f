"""The parts of a coordination that both languages have: its items, and their shared head."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array, ranges
from graphterm.languages import chinese, english
from graphterm.languages.tokens import Tokens

_LONGEST_HEAD = 3  # words
_LONGEST_LIST = 4  # items before the last


def readings(
    first: Array, written: Array, last: Array, modifier: Array, replaced: Array, is_sure: Array
) -> pd.DataFrame:
    """Some rows of the table that `coordinations` describes."""
    places = {"first": first, "written": written, "last": last, "replaced": replaced}
    return pd.DataFrame(places, dtype=np.int32).assign(
        modifier=pd.Series(modifier, dtype=object), is_sure=np.asarray(is_sure, dtype=bool)
    )


def content_words(tokens: Tokens) -> Array:
    """A mask of the vocabulary's words that are no function words."""
    vocabulary = tokens.vocabulary
    grammar = vocabulary.among([*chinese.FUNCTION_WORDS, *english.FUNCTION_WORDS])
    return vocabulary.is_word & ~grammar


def heads(tokens: Tokens, is_content: Array, at: Array, fewest: Array) -> tuple[Array, Array]:
    """Each way to go on from a place by `fewest` or more content words: its row, and the end."""
    ahead = tokens.word.take(at[:, np.newaxis] + np.arange(1, _LONGEST_HEAD + 1), mode="clip")
    count = (is_content[ahead].cumprod(axis=1).sum(axis=1) + 1 - fewest).clip(0)
    return np.repeat(np.arange(len(at)), count), ranges(at + fewest, count)


def earlier_items(tokens: Tokens, item: Array, is_item: Array) -> tuple[Array, Array]:
    """The given items, and those that commas set before them: the row of each, and its place."""
    is_comma = tokens.vocabulary.among(",、")
    rows, items = [np.arange(len(item))], [item]
    for _ in range(_LONGEST_LIST - 1):
        more = is_comma[tokens.word[items[-1] - 1]] & is_item[tokens.word[items[-1] - 2]]
        rows.append(rows[-1][more])
        items.append(items[-1][more] - 2)
    return np.concatenate(rows), np.concatenate(items)
