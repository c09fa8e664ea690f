"""Learning which words stand just before terms, and which just after (Yang et al. 2010, §3.3)."""

import numpy as np
import pandas as pd

from graphterm.arrays import ranges
from graphterm.candidates.delimiter_file import SIDES
from graphterm.candidates.table import Spans
from graphterm.languages.tokens import Tokens

USUAL_SIZE = 500  # about the size of the paper's stop list


def count_delimiters(tokens: Tokens, terms: Spans, *, size: int = USUAL_SIZE) -> pd.DataFrame:
    """The commonest neighbours of the terms: `word`, `predecessor` and `successor`.

    A count is zero on a side where the word is no delimiter: where it is not among the `size`
    commonest, or stands no more often than it does inside terms. Overlapping terms count as one.
    """
    vocabulary = tokens.vocabulary
    inside = np.zeros(len(tokens), dtype=bool)
    inside[ranges(terms.first, terms.last - terms.first + 1)] = True
    # Numbers are particular to a text, and a spreadsheet would turn some of them into dates.
    eligible = vocabulary.is_word & [not any(map(str.isdigit, form)) for form in vocabulary.forms]
    places = {
        "predecessor": ~inside & np.roll(inside, -1),
        "successor": ~inside & np.roll(inside, 1),
        "inside": inside,
    }
    counts = pd.DataFrame(
        {
            name: np.bincount(tokens.word[at], minlength=len(vocabulary))
            for name, at in places.items()
        }
    )
    words = pd.Series(vocabulary.forms, name="word").str.lower()
    counts = counts[eligible].groupby(words).sum()
    kept = {side: counts[side][counts[side] > counts["inside"]].nlargest(size) for side in SIDES}
    table = pd.DataFrame(kept).fillna(0).astype(int).sort_index()
    order = table.sum(axis="columns").sort_values(ascending=False, kind="stable").index
    return table.loc[order].rename_axis("word").reset_index()
