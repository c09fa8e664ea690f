"""Which candidates make the list: the best of each language, without their fragments."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.candidates.nesting import fragments
from graphterm.candidates.table import Candidates
from graphterm.combined.parameters import PARAMETERS

_RESERVES = 2  # the rows that may move up into the list are within this many times its length


def cut_off(
    candidates: Candidates, score: Array, probability: Array, is_chinese: Array, is_judged: Array
) -> tuple[Array, Array]:
    """A mask of the listed candidates, and what each loses of its log-odds for being a fragment.

    A fragment of a listed term drops below the list's end, and the next row takes its place.
    One that the user has judged stays where it is.
    """
    expected = pd.Series(probability).groupby(is_chinese).transform("sum").to_numpy()
    length = np.ceil(PARAMETERS.list_length * expected)
    in_reach = _places(score, is_chinese) <= _RESERVES * length
    whole, piece = fragments(candidates, probability, among=in_reach)
    is_fragment = np.zeros(len(score), dtype=bool)
    while True:
        place = _places(np.where(is_fragment, np.nan, score), is_chinese)
        is_listed = in_reach & (place <= length)
        found = piece[is_listed[whole] & ~is_fragment[piece] & ~is_judged[piece]]
        if not len(found):
            break
        is_fragment[found] = True
    above_the_end = (score - score[is_listed].min(initial=np.inf)).clip(0)
    return is_listed, is_fragment * (above_the_end + PARAMETERS.fragment_penalty)


def _places(score: Array, is_chinese: Array) -> Array:
    """Each candidate's place in its own language. Equal scores share the best one.

    >>> _places(np.array([3.0, 1.0, 3.0, 2.0]), np.array([True, True, True, False]))
    array([1., 3., 1., 1.])
    """
    scores = pd.Series(round_significant(np.nan_to_num(score))).mask(np.isnan(score))
    return scores.groupby(is_chinese).rank("min", ascending=False).to_numpy()
