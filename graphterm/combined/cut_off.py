"""Which candidates make the list: the best of each language, without their fragments."""

import math

import numpy as np

from graphterm.arrays import Array, round_significant
from graphterm.candidates.nesting import fragments
from graphterm.combined.joining import CorpusTerms
from graphterm.combined.parameters import PARAMETERS

_RESERVES = 2  # the rows that may move up into the list are within this many times its length


def cut_off(terms: CorpusTerms, score: Array, *, is_judged: Array) -> tuple[Array, Array]:
    """A mask of the listed candidates, and what each loses of its log-odds for being a fragment.

    A fragment of a listed term drops below the list's end, and the next row takes its place.
    One that the user has judged stays where it is.
    """
    is_listed, penalty = np.zeros(len(score), dtype=bool), np.zeros(len(score))
    recurs = (terms.probability >= PARAMETERS.min_probability) & (terms.frequency > 1)
    for own in (terms.is_chinese, ~terms.is_chinese):
        length, longer = _lengths(terms.probability[own])
        rivals = np.where(own, round_significant(score), -np.inf)
        in_reach = _best(rivals, _RESERVES * longer)
        whole, piece = fragments(terms.candidates, terms.probability, in_reach, terms.is_copy)
        rivals[~in_reach] = -np.inf
        while True:
            listed = _best(rivals, length) | (recurs & _best(rivals, longer))
            found = piece[listed[whole] & np.isfinite(rivals[piece]) & ~is_judged[piece]]
            if not len(found):
                break
            rivals[found] = -np.inf
        is_fragment = in_reach & np.isinf(rivals)
        above_the_end = (score[is_fragment] - score[listed].min(initial=np.inf)).clip(0)
        penalty[is_fragment] = above_the_end + PARAMETERS.fragment_penalty
        is_listed |= listed
    return is_listed, penalty


def _lengths(probability: Array) -> list[int]:
    """The expected number of terms with a margin, and with the wider one for those that recur.

    >>> _lengths(np.full(18, 0.5)), _lengths(np.array([0.9, 0.2, 0.01, 0.01]))
    ([12, 18], [2, 2])
    """
    expected, likely = probability.sum(), np.sum(probability >= PARAMETERS.min_probability)
    longest = expected + np.array(PARAMETERS.list_margins) * math.sqrt(expected)
    return [math.ceil(np.clip(likely, expected, most)) for most in longest]


def _best(scores: Array, count: int) -> Array:
    """A mask of the `count` best finite scores, and of any that equal the last of them.

    >>> _best(np.array([3.0, 1.0, 2.0, 2.0]), 2)
    array([ True, False,  True,  True])
    """
    count = min(count, len(scores))
    return np.isfinite(scores) & (
        scores >= (np.partition(scores, -count)[-count] if count else np.inf)
    )
