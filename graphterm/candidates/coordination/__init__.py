"""Where coordinated words share a head, as in "input and output layers" and 上、下肢."""

import pandas as pd

from graphterm.candidates.coordination.chinese import chinese_coordinations
from graphterm.candidates.coordination.english import english_coordinations
from graphterm.languages.tokens import Tokens


def coordinations(tokens: Tokens) -> pd.DataFrame:
    """Each way to read a term out of a coordination.

    Returns
    -------
    pandas.DataFrame
        The coordination runs from the token `first` to `last`, and its written-out member from
        `written`. The term is that member with `modifier` in place of its first `replaced`
        characters. Unless `is_sure`, the reading holds only if the text also has that term.
    """
    return pd.concat(
        [english_coordinations(tokens), *chinese_coordinations(tokens)], ignore_index=True
    )
