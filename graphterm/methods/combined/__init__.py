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

from graphterm.arrays import Array
from graphterm.combined.cut_off import cut_off
from graphterm.combined.exponents import chosen_exponents, usual_exponents
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability import load_model
from graphterm.combined.reasons import reasons
from graphterm.methods.combined.centrality import centrality_stage
from graphterm.methods.combined.probability import probability_stage, why_absent
from graphterm.methods.combined.relevance import relation_analyses, relevance_stage
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.parallel import one_blas_thread, side_by_side


def combined(study: Study, joining: list[str]) -> Ranking:
    """Rank by the three questions. `joining` holds the NAMEs of a method "combined+NAME"."""
    model = load_model(study.settings.weights)
    exponents = chosen_exponents(study.settings, usual_exponents(model.shares), joining=joining)
    with one_blas_thread():
        languages, terms = probability_stage(study, model)
        (centrality, is_name), (columns, relations, learner) = side_by_side(
            lambda: (centrality_stage(study, terms, exponents), terms.is_name),
            partial(relevance_stage, study, languages, terms, exponents),
            jobs=study.settings.jobs,
        )
        verdict = study.judgements(terms.candidates)
        log_odds = _with_verdicts(terms.log_odds, verdict)
        # A user's analysis sees the score that the built-in ones give.
        built_in = columns | centrality.columns
        shown = {"score": log_odds + sum(_weighed(built_in, exponents).values())}
        centrality = centrality.with_analyses(exponents, columns | shown)
        shown |= built_in | {"probability": expit(log_odds)}
        columns |= relation_analyses(study, terms, relations, exponents, shown)

    columns |= centrality.columns
    added = pd.DataFrame(_weighed(columns, exponents), index=range(len(log_odds)), dtype=float)
    score, is_given = log_odds + _total(added), study.lists.candidates is not None
    is_term, as_fragment = cut_off(terms, score, is_judged=(verdict >= 0) | is_given)
    # Only now, so that a name moves down the list but stays in it.
    as_name = PARAMETERS.name_penalty * (is_name & (verdict < 0))
    table = {
        "score": score - as_fragment - as_name,
        "probability": expit(log_odds),
        "centrality": np.exp(_total(added.drop(columns="relevance", errors="ignore"))),
        **{name: columns[name] for name in exponents if name != "frequency"},
    }
    own = {"fragment": -as_fragment, "name": -as_name, "verdict": log_odds - terms.log_odds}
    return Ranking(
        terms.candidates,
        pd.DataFrame(table),
        centrality.scores,
        is_term=is_term | is_given,
        is_name=is_name,
        reasons=partial(
            reasons, [terms.contributions, added], pd.DataFrame(own), terms.probability
        ),
        why_absent=partial(why_absent, study),
        learner=learner,
        relations=relations,
        sampled=centrality.graphs.left_out,
    )


def _with_verdicts(log_odds: Array, verdict: Array) -> Array:
    """The user is surer than the model can be."""
    sure = PARAMETERS.verdict_log_odds
    return log_odds.clip(
        np.where(verdict == 1, sure, -np.inf), np.where(verdict == 0, -sure, np.inf)
    )


def _weighed(columns: dict[str, Array], exponents: dict[str, float]) -> dict[str, Array]:
    """What each column adds to the score."""
    return {name: exponents[name] * np.log(values) for name, values in columns.items()}


def _total(contributions: pd.DataFrame) -> Array:
    return contributions.to_numpy().sum(axis=1)
