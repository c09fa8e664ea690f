"""The seeds of fault-tolerant learning: the two ends of each ranking (Yang et al. 2010, §3.4)."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array

UNLABELLED = -1
_CANDIDATES_PER_SEED = 100


def seed_count(candidates: int, size: int) -> int:
    """The seeds to take from each end of a ranking: `size`, or fewer from a small corpus."""
    return min(size, max(candidates // _CANDIDATES_PER_SEED, 1))


def choose_seeds(
    termhood: pd.DataFrame, *, size: int, never_negative: Array, random_state: int
) -> pd.DataFrame:
    """For each column of scores, a column of labels: 1 at its top, 0 at its bottom, -1 between.

    A missing score means that the ranking lacks the candidate. Ties are broken at random, since
    the bottom of a ranking is one huge tie. A positive seed never has its ranking's lowest score,
    and is never a negative seed of another ranking.

    >>> scores = pd.DataFrame({"tf-idf": [9.0, 0.0, 2.0, 1.0]})
    >>> everywhere = np.array([False, True, False, False])
    >>> choose_seeds(scores, size=1, never_negative=everywhere, random_state=0)["tf-idf"].tolist()
    [1, -1, -1, 0]
    """
    shuffled = termhood.sample(frac=1, random_state=random_state)
    rankings = {name: scores.dropna() for name, scores in shuffled.items()}
    sizes = {name: seed_count(len(scores), size) for name, scores in rankings.items()}
    seeds = pd.DataFrame(UNLABELLED, index=termhood.index, columns=termhood.columns, dtype=np.int8)
    for name, scores in rankings.items():
        seeds.loc[scores[scores > scores.min()].nlargest(sizes[name]).index, str(name)] = 1
    barred = seeds.eq(1).any(axis="columns") | never_negative
    for name, scores in rankings.items():
        seeds.loc[scores[~barred[scores.index]].nsmallest(sizes[name]).index, str(name)] = 0
    return seeds
