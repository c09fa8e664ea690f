"""What a corpus shows about each candidate as a whole."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array, group_max
from graphterm.candidates.nesting import nested_pairs
from graphterm.candidates.table import Candidates, Spans, total_within
from graphterm.candidates.wide import Places
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability.cues import cues
from graphterm.languages.tokens import Tokens

_TINY = 1e-9


def candidate_features(candidates: Candidates, chance: Array) -> pd.DataFrame:
    """A row for each candidate. `chance` is that of each occurrence."""
    tokens, size = candidates.tokens, len(candidates)
    first, last = candidates.earliest
    new = _new_sentences(tokens)[tokens.sentence[candidates.first]]
    frequency = np.log(np.bincount(candidates.candidate, new, size).clip(1))
    mean = candidates.mean(chance) + _TINY
    best = group_max(candidates.candidate, chance, size) + _TINY
    rarity = total_within(1 / tokens.vocabulary.general_frequency[tokens.word], candidates.earliest)
    commonness = 1 / rarity.clip(1)
    is_content = Places.of(tokens).ends
    alone = ~is_content[candidates.first - 1] & ~is_content[candidates.last + 1]
    variety = sum(np.log(np.diff(side.indptr)) for side in candidates.neighbours)
    nestedness, is_enclosed = _nestedness(candidates, mean)
    columns = {
        "corpus: bias": np.ones(size),
        "corpus: confidence": np.full(size, _confidence(chance)),
        "corpus: size": np.full(size, np.log10(np.clip(len(tokens), *PARAMETERS.sizes)) - 4),
        "boundaries: on average": np.log(mean),
        "boundaries: at best": np.log(best / mean),
        "frequency: of any candidate": frequency,
        "frequency: of a single word": frequency * (first == last),
        "general language: everyday words": np.log10(
            commonness / PARAMETERS.everyday_frequency
        ).clip(0),
        "independence: varied neighbours": variety - 2 * frequency,
        "independence: stands alone": np.log1p(
            np.bincount(candidates.candidate, alone & new, size)
        ),
        "independence: part of a longer term": nestedness,
        "independence: never outside it": 1.0 * is_enclosed,
        **cues(candidates, chance * new),
    }
    return pd.DataFrame(columns)


def _new_sentences(tokens: Tokens) -> Array:
    """A mask of the sentences that have not come before. A copied one is no further evidence."""
    starts = tokens.sentence_starts
    return ~pd.Index(Spans(starts[:-1], starts[1:] - 1).fingerprints(tokens)).duplicated()


def _confidence(chance: Array) -> float:
    """How sure the network is of the places that it favours, against how sure it usually is.

    In a genre unlike those it was fitted on it doubts everything, though the text has its terms.
    """
    typical = np.sum(chance**2, dtype=float) / (np.sum(chance, dtype=float) + _TINY)
    bound = PARAMETERS.max_confidence
    return float(np.clip(np.log(typical / PARAMETERS.usual_chance + _TINY), -bound, bound))


def _nestedness(candidates: Candidates, mean: Array) -> tuple[Array, Array]:
    """The greatest share of a candidate's occurrences that one longer, likely term accounts for.

    And whether it never occurs outside one that is not much less likely than itself.
    """
    frequency, size = candidates.frequency, len(candidates)
    likely = np.sqrt(np.minimum(mean * np.sqrt(frequency), 1))
    outer, inner = nested_pairs(candidates)
    share = np.minimum(frequency[outer] / frequency[inner], 1)
    enclosed = inner[(share == 1) & (mean[outer] > PARAMETERS.rival_ratio * mean[inner])]
    return group_max(inner, share * likely[outer], size), np.bincount(enclosed, minlength=size) > 0
