"""The default method. It asks three questions of each candidate, and each has its columns.

1. `probability`: is it a whole term, and no fragment or clause?
2. `relevance`: does it belong to this field, as this user sees it?
3. `cc`, `cs`: how central is it?

    score = log(probability / (1 - probability)) + Σ exponent · log(column) - penalties

A stage is worked out again only if its inputs have changed, and a verdict changes only the second.
"""

from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

from graphterm.combined.cut_off import cut_off
from graphterm.combined.exponents import chosen_exponents, usual_exponents
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability import load_model
from graphterm.combined.reasons import reasons
from graphterm.methods.combined.centrality import centrality_stage
from graphterm.methods.combined.probability import probability_stage, why_absent
from graphterm.methods.combined.relevance import relevance_stage
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study


def combined(study: Study, joining: list[str]) -> Ranking:
    """Rank by the three questions, and by the link analyses that are `joining` them."""
    model = load_model(study.settings.weights)
    exponents = chosen_exponents(study.settings, usual_exponents(model.shares), joining=joining)
    # The last digits of a product of matrices depend on the number of threads.
    with threadpool_limits(1, "blas"):
        languages, terms = probability_stage(study, model)
        verdict, sure = study.judgements(terms.candidates), PARAMETERS.verdict_log_odds
        least, most = np.where(verdict == 1, sure, -np.inf), np.where(verdict == 0, -sure, np.inf)
        log_odds = terms.log_odds.clip(least, most)
        columns, relations, learner = relevance_stage(study, languages, terms, exponents)
        columns, scores, sampled = centrality_stage(study, terms, log_odds, columns, exponents)

    added = pd.DataFrame(
        {name: exponents[name] * np.log(columns[name]) for name in exponents}, index=columns.index
    )
    score = log_odds + added.to_numpy().sum(axis=1)
    is_given = study.lists.candidates is not None
    is_term, penalty = cut_off(terms, score, is_judged=(verdict >= 0) | is_given)
    # Only now, so that a name moves down the list but stays in it.
    demotion = PARAMETERS.name_penalty * (terms.is_name & (verdict < 0))
    table = {
        "score": score - penalty - demotion,
        "probability": expit(log_odds),
        "centrality": np.exp(
            added.drop(columns="relevance", errors="ignore").to_numpy().sum(axis=1)
        ),
        **{name: columns[name] for name in exponents if name != "frequency"},
    }
    own = pd.DataFrame(
        {"fragment": -penalty, "name": -demotion, "verdict": log_odds - terms.log_odds}
    )
    return Ranking(
        terms.candidates,
        pd.DataFrame(table),
        scores,
        is_name=terms.is_name,
        is_term=is_term | is_given,
        reasons=partial(reasons, [terms.contributions, added], own, terms.probability),
        why_absent=partial(why_absent, study),
        learner=learner,
        relations=relations,
        sampled=sampled,
    )
