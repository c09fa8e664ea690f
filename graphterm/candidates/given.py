"""The candidates that a user gives, with the abbreviations that the text defines for them."""

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.abbreviations import abbreviations
from graphterm.candidates.table import Candidates, Spans, union
from graphterm.candidates.wide import Places, wide_spans
from graphterm.languages.tokens import Tokens

_OTHERS = 0.01  # the belief in a long form that the user has not given


def with_abbreviations(tokens: Tokens, given: Spans) -> tuple[Candidates, Array, Array]:
    """The candidates at some spans and their abbreviations, and the numbers of each such pair.

    An abbreviation that is given too is a candidate in its own right, and in no pair.
    """
    wide = wide_spans(tokens, Places.of(tokens), min_characters=2)
    every = Candidates.of(tokens, union(given, wide))
    keep = every.among(given.fingerprints(tokens))
    short, long = abbreviations(every, np.where(keep, 1, _OTHERS)[every.candidate])
    wanted = keep[long] & ~keep[short]
    keep[short[wanted]] = True
    number = np.cumsum(keep) - 1
    return every.subset(keep), number[short[wanted]], number[long[wanted]]
