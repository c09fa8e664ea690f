"""The default method. It asks three questions of each candidate, and each has a column.

1. `probability`: is it a whole term, and no fragment or clause?
2. `relevance`: does it belong to this field?
3. `cc`, `cs`: how central is it?

    score = log(probability / (1 - probability)) + Σ exponent · log(column)
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

from graphterm.arrays import Array, round_significant
from graphterm.candidates.abbreviations import abbreviations
from graphterm.candidates.table import Spans, union
from graphterm.candidates.wide import Places, why_not_wide, wide_spans
from graphterm.combined.centrality import LikelyTermGraphs
from graphterm.combined.cut_off import cut_off
from graphterm.combined.exponents import exponents as choose_exponents
from graphterm.combined.exponents import usual_exponents
from graphterm.combined.joining import CorpusTerms, LanguageTerms, joined_learner
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.passages import LanguageText, language_texts
from graphterm.combined.probability import Estimate, Model, estimate, load_model
from graphterm.combined.reasons import reasons
from graphterm.combined.relevance import Relations, relevance
from graphterm.graphs.scores import BUILT_IN, DocumentScores
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study


def combined(study: Study, joining: list[str]) -> Ranking:
    """Rank by the three questions, and by the link analyses that are `joining` them."""
    model = load_model(study.settings.weights)
    exponents = choose_exponents(study.settings, usual_exponents(model.shares), joining=joining)
    named = union(study.accepted.spans, study.known.spans, study.given.spans)
    # The last digits of a product of matrices depend on the number of threads.
    with threadpool_limits(1, "blas"):
        parts = [
            _judge(replace(study, tokens=text.tokens), text, model, exponents)
            for text in language_texts(study.tokens, named)
        ]
        return _rank(study, parts, exponents)


def candidate_spans(study: Study) -> Spans:
    """Every span that the model is to judge."""
    places = Places.of(study.tokens, study.lists.delimiters)
    spans = wide_spans(study.tokens, places, min_characters=study.settings.min_characters)
    return study.spans(spans)


def _judge(
    study: Study, text: LanguageText, model: Model, exponents: dict[str, float]
) -> LanguageTerms:
    """The first two questions, for one language."""
    settings, is_given = study.settings, study.lists.candidates is not None
    estimated = estimate(
        study.tokens,
        candidate_spans(study),
        model,
        keep=lambda every: (study.judgements(every) >= 0) | is_given,
        jobs=settings.jobs,
    )
    candidates, verdict = estimated.candidates, study.judgements(estimated.candidates)
    by_model, sure = _total(estimated.contributions), PARAMETERS.verdict_log_odds
    log_odds = np.select(
        [verdict == 1, verdict == 0], [by_model.clip(sure), by_model.clip(max=-sure)], by_model
    )
    relations = Relations(candidates, log_odds, verdict)
    logarithms, learner = pd.DataFrame(index=range(len(candidates))), None
    if "relevance" in exponents:
        logarithms, learner = relevance(relations, random_state=settings.random_state)
    for name, analysis in (settings.link_analyses or {}).items():
        if name in exponents and analysis.graph == "relation":
            logarithms[name] = np.log(relations.scores(name, analysis))
    return LanguageTerms(
        text,
        candidates,
        estimated.contributions.assign(verdict=log_odds - by_model),
        logarithms,
        _short_forms(study, estimated, log_odds, verdict),
        relations,
        learner,
    )


def _rank(study: Study, parts: list[LanguageTerms], exponents: dict[str, float]) -> Ranking:
    """The third question, and the score."""
    terms = CorpusTerms.of(study.tokens, parts)
    if study.lists.candidates is None:
        terms = terms.with_implied()
    candidates, log_odds = terms.candidates, _total(terms.log_odds)
    probability = round_significant(expit(log_odds))
    likely = probability >= PARAMETERS.min_probability
    rows = likely[candidates.candidate]
    graphs = LikelyTermGraphs.of(
        candidates.subset(likely),
        probability[likely],
        is_chinese=terms.in_chinese[rows],
        is_copy=terms.is_copy[rows],
        settings=study.settings,
    )
    scores = DocumentScores(graphs.graphs, study.progress)
    table = terms.logarithms.T.groupby(lambda name: name.partition(":")[0]).sum().T.apply(np.exp)

    def weighed() -> pd.DataFrame:
        """What each column that has been worked out adds to the score."""
        return table.apply(np.log) * [exponents[name] for name in table.columns]

    if "frequency" in exponents:
        table["frequency"] = np.bincount(candidates.candidate, ~terms.is_copy, len(candidates))
    # A user's analysis sees the score that the built-in ones give.
    for names in (BUILT_IN, scores.analyses):
        shown = {"score": log_odds + _total(weighed()), **table.filter(["relevance"])}
        scores = scores.showing(**{name: np.asarray(shown[name])[likely] for name in shown})
        for name in filter(exponents.__contains__, names):
            table[name] = 1.0
            table.loc[likely, name] = graphs.centrality(scores.nodes, scores[name])
    added = weighed()
    score = log_odds + _total(added)
    is_given = study.lists.candidates is not None
    is_judged = (study.judgements(candidates) >= 0) | is_given
    is_term, penalty = cut_off(candidates, score, probability, terms.is_chinese, is_judged)
    contributions = pd.concat([terms.log_odds.assign(fragment=-penalty), added], axis="columns")
    columns = {
        "score": score - penalty,
        "probability": round_significant(expit(log_odds - penalty)),
        "centrality": np.exp(_total(added.drop(columns="relevance", errors="ignore"))),
        **{name: table[name] for name in exponents if name != "frequency"},
    }
    return Ranking(
        candidates,
        pd.DataFrame(columns),
        scores,
        is_term=is_term | is_given,
        reasons=partial(reasons, contributions, probability),
        why_absent=partial(_why_absent, study),
        learner=joined_learner(parts, candidates),
        relations=[part.relations for part in parts],
        sampled=graphs.left_out,
    )


def _total(contributions: pd.DataFrame) -> Array:
    return contributions.to_numpy(dtype=float).sum(axis=1)


def _short_forms(study: Study, estimated: Estimate, log_odds: Array, verdict: Array) -> pd.Series:
    """The abbreviations that share a row with their long forms, unless the user parts them."""
    if study.lists.candidates is not None:
        return pd.Series([], index=np.zeros(0, np.uint64), dtype=np.uint64)
    candidates = estimated.candidates
    short, long = abbreviations(
        candidates, estimated.chance * expit(log_odds)[candidates.candidate]
    )
    accepted = candidates.among(study.accepted.fingerprints)
    hidden = (verdict >= 0) & ~accepted
    apart = (accepted[short] & hidden[long]) | (accepted[long] & hidden[short])
    # Rejecting a row's term rejects the row, but rejecting its abbreviation rejects only that.
    apart |= (verdict[short] == 0) & ~hidden[long]
    apart |= candidates.among(study.parted.fingerprints)[short]
    return pd.Series(candidates.fingerprint[long[~apart]], candidates.fingerprint[short[~apart]])


def _why_absent(study: Study, span: Spans) -> tuple[str, str]:
    places = Places.of(study.tokens, study.lists.delimiters)
    cause = why_not_wide(study.tokens, places, span, min_characters=study.settings.min_characters)
    if cause:
        return "candidates", f"is no candidate: {cause}"
    return "boundaries", "a term is very unlikely to start and end where it does"
