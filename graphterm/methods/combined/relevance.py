"""The second stage: `relevance`, and a user's link analyses of the relation graph."""

from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.listed import find
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.combined.centrality import relative_scores
from graphterm.combined.joining import CorpusTerms
from graphterm.combined.languages import LanguageTerms
from graphterm.combined.relevance import Relations, relevance
from graphterm.graphs.plugins import run_analysis
from graphterm.methods.study import Study
from graphterm.settings import LinkAnalysis

# A language's relation graph, and the user's verdict on each of its terms.
JudgedRelations = tuple[Relations, Array]


def relevance_stage(
    study: Study, languages: list[LanguageTerms], terms: CorpusTerms, exponents: Mapping[str, float]
) -> tuple[dict[str, Array], list[JudgedRelations], Any]:
    """The columns that come from the relation graphs, those graphs, and the fitted learner."""
    settings, graphs, learners = study.settings, [], []
    analyses = {
        name: analysis
        for name, analysis in (settings.link_analyses or {}).items()
        if name in exponents and analysis.graph == "relation"
    }
    names = [*(["relevance"] if "relevance" in exponents else []), *analyses]
    logarithms = {name: np.zeros(len(terms.candidates)) for name in names}
    for part in languages:
        relations, language = _relations(study, part, languages), part.text.tokens.language
        verdict = study.judgements(relations.terms)
        graphs.append((relations, verdict))
        if "relevance" in exponents:
            own = relevance(
                relations, verdict, random_state=settings.random_state, jobs=settings.jobs
            )
            logarithms["relevance"] += terms.column(language, own.logarithm, own.elsewhere)
            learners += [(own.learner, relations.terms)] if own.learner else []
        for name, analysis in analyses.items():
            scores = _scores(name, analysis, relations, verdict)
            logarithms[name] += terms.column(language, np.log1p(scores), 0)
    columns = {name: np.exp(values) for name, values in logarithms.items()}
    return columns, graphs, _joined(learners, terms.candidates)


def node_table(relations: Relations, verdict: Array) -> pd.DataFrame:
    """A row for each term of a relation graph: its node as `term`, and its attributes."""
    known = {"frequency": relations.terms.frequency, "probability": relations.probability}
    return spellings(relations.terms).assign(**known).join(relations.restarts(verdict))


def _relations(study: Study, part: LanguageTerms, languages: list[LanguageTerms]) -> Relations:
    """What the user has judged is a node, however unlikely it is."""
    lists, memory, tokens = study.lists, study.memory, part.text.tokens
    others = [one.candidates for one in languages if one is not part]
    lacking = study.lacking([*lists.accept, *lists.known, *lists.reject], part.likeliest, *others)
    found = memory.reuse(
        f"judged {tokens.language}", (part, lacking), partial(find, tokens, lacking)
    )
    build = partial(part.relations, found.spans)
    return memory.reuse(
        f"relations {tokens.language}",
        (part, found.spans.first.tobytes(), found.spans.last.tobytes()),
        build,
    )


def _scores(name: str, analysis: LinkAnalysis, relations: Relations, verdict: Array) -> Any:
    table = node_table(relations, verdict)
    graph = relations.graph.to_networkx(table)
    scores = run_analysis(name, analysis, graph, table["term"], where="the relation graph")
    return pd.Series(relative_scores(scores, np.zeros(len(scores))), relations.terms.fingerprint)


def _joined(learners: list[tuple[Any, Candidates]], candidates: Candidates) -> Any:
    """The main language's learner, with a row in its records for each of the candidates."""
    if not learners:
        return None
    joined = copy(learners[0][0])
    rows = [candidates.locate(nodes.fingerprint) for _, nodes in learners]
    for name, absent in (("transduction_", -1), ("labeled_iter_", -1), ("dropped_", False)):
        record = np.full((len(candidates), 2), absent, dtype=getattr(joined, name).dtype)
        for (learner, _), own in zip(learners[::-1], rows[::-1], strict=True):
            record[own[own >= 0]] = getattr(learner, name)[own >= 0]
        setattr(joined, name, record)
    return joined
