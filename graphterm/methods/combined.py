"""The default method: is a candidate a term, and how central is it to this corpus?"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.table import Candidates
from graphterm.candidates.wide import Places, wide_spans
from graphterm.combined.adaptation import adapt
from graphterm.combined.boundaries import Gaps, Network, judge_boundaries
from graphterm.combined.candidate_features import candidate_features
from graphterm.combined.centrality import centralities
from graphterm.combined.chances import Chances
from graphterm.combined.model import Model, load_model
from graphterm.combined.survivors import survivors
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study

_LIKELY = 0.1  # the probability from which a candidate is in the graphs
_USUAL = 0.3


@dataclass(frozen=True, eq=False)
class Evidence:
    """The candidates that survive, with the chance of each occurrence and the features of each."""

    candidates: Candidates
    chance: Array
    features: pd.DataFrame

    @classmethod
    def of(cls, study: Study, networks: Mapping[str, Network], gaps: Gaps) -> "Evidence":
        tokens, places = study.tokens, Places.of(study.tokens)
        chances = Chances(judge_boundaries(gaps, networks), gaps.neighbours.before)
        spans = wide_spans(tokens, places, min_characters=study.settings.min_characters)
        wide = study.candidates(spans)
        chance = chances.of(wide.spans)
        named = (study.judgements(wide) >= 0) | (study.lists.candidates is not None)
        keep = survivors(wide, chance) | named
        candidates, chance = wide.subset(keep), chance[keep[wide.candidate]]
        return cls(candidates, chance, candidate_features(candidates, chance, places))


def combined(study: Study) -> Ranking:
    model = load_model(study.settings.weights)
    return rank(study, model, Evidence.of(study, model.networks, Gaps(study.tokens)))


def rank(study: Study, model: Model, evidence: Evidence) -> Ranking:
    settings, candidates = study.settings, evidence.candidates
    effects = evidence.features[model.candidates.index] * model.candidates
    verdict = study.judgements(candidates)
    odds = effects.to_numpy().sum(axis=1)
    support, learner = adapt(
        candidates, _sigmoid(odds), verdict, random_state=settings.random_state
    )
    odds = odds + support * model.shares["adaptation"]
    probability = _sigmoid(odds)
    likely = probability >= _LIKELY
    mean = candidates.mean(evidence.chance)
    rows = likely[candidates.candidate] & (evidence.chance >= _USUAL * mean[candidates.candidate])
    terms = Candidates(
        study.tokens,
        *candidates.spans.where(rows),
        (np.cumsum(likely) - 1)[candidates.candidate[rows]].astype(np.int32),
        candidates.fingerprint[likely],
    )
    links = centralities(terms, probability[likely], damping=settings.damping)
    centrality = np.zeros(len(candidates))
    centrality[likely] = np.log(links.to_numpy()) @ model.shares[links.columns].to_numpy()
    table = pd.DataFrame(
        {"score": odds + centrality, "probability": probability, "centrality": centrality}
    )
    return Ranking(
        candidates, table, study.document_scores(terms), probability > 0.25, learner=learner
    )


def _sigmoid(odds: Array) -> Array:
    return 1 / (1 + np.exp(-odds.clip(-30, 30)))
