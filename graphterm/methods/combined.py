"""The default method: is a candidate a term, and how central is it to this corpus?"""

from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from graphterm.arrays import Array
from graphterm.candidates.abbreviations import abbreviations
from graphterm.candidates.table import Spans
from graphterm.candidates.wide import Places, why_not_wide, wide_spans
from graphterm.combined.adaptation import adapt
from graphterm.combined.centrality import centralities
from graphterm.combined.odds import end_of_terms, sigmoid
from graphterm.combined.probability import Estimate, Model, estimate, load_model
from graphterm.combined.reasons import reasons
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study

_LIKELY = 0.1  # the probability from which a candidate is in the graphs
_SURE = 4  # the log-odds that the user's own verdict gives at least


def combined(study: Study) -> Ranking:
    model = load_model(study.settings.weights)
    # The last digits of a product of matrices depend on the number of threads.
    with threadpool_limits(1, "blas"):
        return rank(study, model, gather(study, model))


def candidate_spans(study: Study) -> Spans:
    """Every span that the model is to judge."""
    places = Places.of(study.tokens, study.lists.delimiters)
    spans = wide_spans(study.tokens, places, min_characters=study.settings.min_characters)
    return study.spans(spans)


def gather(study: Study, model: Model) -> Estimate:
    """The model's view of the candidates. Those that the user named always survive."""
    return estimate(
        study.tokens,
        candidate_spans(study),
        model,
        keep=lambda every: (study.judgements(every) >= 0) | (study.lists.candidates is not None),
        jobs=study.settings.jobs,
    )


def rank(study: Study, model: Model, evidence: Estimate) -> Ranking:
    """The score is the log-odds of being a term, plus the logarithm of the centrality."""
    settings, candidates, shares = study.settings, evidence.candidates, model.shares
    effects = evidence.contributions.copy()
    verdict = study.judgements(candidates)
    support, learner = adapt(
        candidates, sigmoid(_total(effects)), verdict, random_state=settings.random_state
    )
    effects["adaptation"] = shares.get("adaptation", 0) * support
    odds = _total(effects)
    sure = np.select([verdict == 1, verdict == 0], [odds.clip(_SURE), odds.clip(max=-_SURE)], odds)
    effects["verdict"] = sure - odds

    short, long = _short_forms(study, evidence, sure, verdict)
    candidates = candidates.merged(short, long)
    effects = effects.iloc[_surest_forms(sure, short, long)].reset_index(drop=True)
    odds = _total(effects)
    probability = sigmoid(odds)

    likely = probability >= _LIKELY
    terms = candidates.subset(likely)
    links = centralities(terms, probability[likely], settings)
    for name, column in links.items():
        effects[name] = 0.0
        effects.loc[likely, name] = shares.get(name, 0) * np.log(column.to_numpy())
    score = _total(effects)
    columns = {"score": score, "probability": probability, "centrality": np.exp(score - odds)}
    return Ranking(
        candidates,
        pd.DataFrame(columns),
        study.document_scores(terms),
        is_term=(score >= end_of_terms(score, probability)) | (study.lists.candidates is not None),
        reasons=partial(reasons, effects, probability),
        why_absent=partial(_why_absent, study),
        learner=learner,
    )


def _total(effects: pd.DataFrame) -> Array:
    return effects.to_numpy().sum(axis=1)


def _short_forms(
    study: Study, evidence: Estimate, odds: Array, verdict: Array
) -> tuple[Array, Array]:
    """The abbreviations that share a row with their long forms, unless the user parts them."""
    if study.lists.candidates is not None:
        return np.zeros(0, dtype=int), np.zeros(0, dtype=int)
    candidates = evidence.candidates
    short, long = abbreviations(candidates, evidence.chance * sigmoid(odds)[candidates.candidate])
    accepted = candidates.among(study.accepted.fingerprints)
    hidden = (verdict >= 0) & ~accepted
    apart = (accepted[short] & hidden[long]) | (accepted[long] & hidden[short])
    # Rejecting a row's term rejects the row, but rejecting its abbreviation rejects only that.
    apart |= (verdict[short] == 0) & ~hidden[long]
    return short[~apart], long[~apart]


def _surest_forms(odds: Array, short: Array, long: Array) -> Array:
    """For each row that is left after merging, the one of its forms that has the best odds."""
    surest = np.arange(len(odds))
    surest[long] = np.where(odds[short] > odds[long], short, long)  # a long form has only one
    return np.delete(surest, short)


def _why_absent(study: Study, span: Spans) -> tuple[str, str]:
    places = Places.of(study.tokens, study.lists.delimiters)
    cause = why_not_wide(study.tokens, places, span, min_characters=study.settings.min_characters)
    if cause:
        return "candidates", f"is no candidate: {cause}"
    return "boundaries", "a term is very unlikely to start and end where it does"
