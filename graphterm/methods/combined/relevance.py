"""The second stage: `relevance`, and a user's link analyses of the relation graph."""

from collections.abc import Container, Mapping
from copy import copy
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.candidates.listed import find
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.combined.centrality import relative_scores
from graphterm.combined.joining import CorpusTerms
from graphterm.combined.languages import LanguageTerms
from graphterm.combined.relevance import Relations, relevance
from graphterm.graphs.plugins import run_analysis
from graphterm.methods.study import Study

# A language's relation graph, and the user's verdict on each of its terms.
JudgedRelations = tuple[Relations, Array]


def relevance_stage(
    study: Study, languages: list[LanguageTerms], terms: CorpusTerms, names: Container[str]
) -> tuple[dict[str, Array], list[JudgedRelations], Any]:
    """`relevance` if it is among the `names`, the relation graphs, and the fitted learner."""
    settings = study.settings
    graphs = [_relations(study, part, languages) for part in languages]
    judged = [(relations, study.judgements(relations.terms)) for relations in graphs]
    if "relevance" not in names:
        return {}, judged, None
    logarithm, learners = np.zeros(len(terms.candidates)), []
    for relations, verdict in judged:
        own = relevance(relations, verdict, random_state=settings.random_state, jobs=settings.jobs)
        logarithm += terms.column(relations.terms.tokens.language, own.logarithm, own.elsewhere)
        learners += [(own.learner, relations.terms)] if own.learner else []
    return {"relevance": np.exp(logarithm)}, judged, _joined(learners, terms.candidates)


def relation_analyses(
    study: Study,
    terms: CorpusTerms,
    graphs: list[JudgedRelations],
    names: Container[str],
    shown: Mapping[str, Array],
) -> dict[str, Array]:
    """A column for each of the `names` that is a user's link analysis of the relation graph.

    The nodes that have a row in the term table carry its values of the columns `shown`.
    """
    columns = {}
    for name, analysis in (study.settings.link_analyses or {}).items():
        if name not in names or analysis.graph != "relation":
            continue
        columns[name] = np.ones(len(terms.candidates))
        for relations, verdict in (one for one in graphs if len(one[0].terms)):
            table = _rows(terms.candidates, relations, shown)
            table = with_rows(node_table(relations, verdict), table)
            graph = relations.graph.to_networkx(table)
            graph.graph["language"] = language = relations.terms.tokens.language
            scores = run_analysis(name, analysis, graph, table["term"], where="the relation graph")
            relative = relative_scores(scores, np.zeros(len(scores)))
            columns[name] += terms.column(
                language, pd.Series(relative, relations.terms.fingerprint), 0
            )
    return columns


def node_table(relations: Relations, verdict: Array) -> pd.DataFrame:
    """A row for each term of a relation graph: its node as `term`, and its attributes."""
    known = {"frequency": relations.terms.frequency, "probability": relations.probability}
    return spellings(relations.terms).assign(**known).join(relations.restarts(verdict))


def with_rows(nodes: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """A table of nodes, with the columns of the term table for those that have a row there.

    An abbreviation has none, since it is in its long form's.
    """
    return rows.combine_first(nodes).astype({"frequency": int, "documents": "Int64"})


def _rows(candidates: Candidates, relations: Relations, shown: Mapping[str, Array]) -> pd.DataFrame:
    """The strings, counts and columns `shown` of the candidates that are nodes, by node."""
    node = relations.terms.locate(candidates.fingerprint)
    own = candidates.subset(node >= 0)
    columns = {name: round_significant(values[node >= 0]) for name, values in shown.items()}
    columns |= {"frequency": own.frequency, "documents": own.document_frequency}
    return spellings(own).assign(**columns).set_index(node[node >= 0])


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
