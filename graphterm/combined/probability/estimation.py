"""From every span that could be a term to the likely ones, and the evidence for each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from graphterm.arrays import Array, among_greatest
from graphterm.candidates.table import Candidates, Spans
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability.boundaries import boundary_inputs, span_chances
from graphterm.combined.probability.candidate_features import candidate_features
from graphterm.combined.probability.cues import before_definitions
from graphterm.combined.probability.model import Model
from graphterm.combined.probability.network import Network
from graphterm.combined.probability.text import Text
from graphterm.combined.probability.wording import wording_inputs
from graphterm.languages.tokens import Tokens
from graphterm.parallel import side_by_side

Selection = Callable[[Candidates], Array]


@dataclass(frozen=True, eq=False)
class Estimate:
    """What the model makes of a text.

    Attributes
    ----------
    candidates
        Those that have some chance of being a term.
    chance
        For each of their occurrences, the chance that a term starts and ends just there.
    contributions
        A row for each candidate, whose sum is its log-odds of being a term. The columns are
        named "family: name".
    """

    candidates: Candidates
    chance: Array
    contributions: pd.DataFrame


def estimate(
    tokens: Tokens,
    spans: Spans | Callable[[], Spans],
    model: Model,
    *,
    keep: Selection | None = None,
    jobs: int | None = 1,
) -> Estimate:
    """Judge which spans of a text are whole terms.

    Parameters
    ----------
    tokens
        The text, in one language.
    spans
        The distinct spans to judge, in reading order; or what finds them, which then runs while
        the words are described.
    model
        The weights, from `load_model`.
    keep
        Gives a mask of the candidates that survive however unlikely they are.
    jobs
        With 1, no second thread is used.
    """
    text = Text(tokens)
    if callable(spans):
        spans, _ = side_by_side(spans, partial(boundary_inputs, text), jobs=jobs)
    candidates, chance = prune(text, spans, model.boundaries[text.language], keep=keep, jobs=jobs)
    features = candidate_features(candidates, chance)
    contributions = features[model.candidates.index] * model.candidates
    if len(candidates) and (network := model.wording.get(text.language)):
        inputs = wording_inputs(
            text, candidates, features, own_log_odds(features, model.candidates)
        )
        contributions["wording: its words and neighbours"] = network.log_odds(inputs)[0]
    return Estimate(candidates, chance, contributions)


def own_log_odds(features: pd.DataFrame, weights: pd.Series) -> Array:
    """What the candidates' features add up to, without those that the whole corpus shares."""
    own = weights[~weights.index.str.startswith("corpus:")]
    return features[own.index].to_numpy() @ own.to_numpy()


def prune(
    text: Text,
    spans: Spans,
    network: Network,
    *,
    keep: Selection | None = None,
    jobs: int | None = 1,
) -> tuple[Candidates, Array]:
    """The candidates whose occurrences have, together, some chance, and each occurrence's."""
    every, chance = side_by_side(
        partial(Candidates.of, text.tokens, spans),
        partial(span_chances, text, spans, network),
        jobs=jobs,
    )
    total = every.mean(chance) * np.sqrt(every.frequency)
    survives = (total > PARAMETERS.min_chance) & among_greatest(total, PARAMETERS.max_survivors)
    # However plain it looks, what the text defines may be a term there.
    defined = np.zeros(len(text.tokens), dtype=bool)
    defined[before_definitions(text.tokens)] = True
    survives[every.candidate[defined[every.last]]] = True
    if keep:
        survives |= keep(every)
    return every.subset(survives), chance[survives[every.candidate]]
