"""What `extract` returns."""

from functools import cached_property
from os import PathLike
from typing import Any, cast

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.analysis import reanalyse
from graphterm.api.explanation import Explanation, explain
from graphterm.api.mapped import mapped, relation_graph
from graphterm.api.page import review_page
from graphterm.api.term_table import cut_off, glossary, listable, term_table
from graphterm.candidates.contexts import contexts
from graphterm.candidates.listed import find
from graphterm.errors import GraphtermError
from graphterm.explorer.bundle import check_output
from graphterm.explorer.preview import preview
from graphterm.export.files import write_text
from graphterm.export.terms import write_terms
from graphterm.graphs.term_graph import (
    MAX_TERMS,
    associations,
    check_size,
    neighbourhood,
    term_graph,
)
from graphterm.methods.registry import find_method, warn_of_unused
from graphterm.methods.study import Study
from graphterm.termbase import check_not_termbase

MAP_TERMS = 300
_PREVIEW_TERMS = 15


class Result:
    """The ranked terms of a corpus, and the graphs and contexts behind them."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.settings = study.settings
        self.ranking = find_method(study.settings.method, study.settings)(study)
        self.ranked = listable(study, self.ranking)  # the candidates' numbers, best first
        self.listed = cut_off(study, self.ranking, self.ranked)  # those in `terms`

    def __repr__(self) -> str:
        counts = f"{len(self.listed):,} terms from {len(self.documents):,} documents"
        return f"<graphterm.Result: {counts}, by {self.settings.method}>"

    def _repr_html_(self) -> str:
        table = term_table(self.ranking, self.listed[:_PREVIEW_TERMS])
        caption = repr(self).removeprefix("<graphterm.Result: ").removesuffix(">") + "."
        rest = f" These are the first {len(table)}; .terms has them all."
        return preview(table, caption + rest * (len(table) < len(self.listed)))

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The terms, best first: term, score, frequency, documents, variants, example, and more."""
        return glossary(self.study, self.ranking, self.listed)

    @property
    def documents(self) -> list[str]:
        """The names of the documents."""
        return [document.name for document in self.study.tokens.documents]

    @cached_property
    def document_scores(self) -> pd.DataFrame:
        """Each candidate's cc, cs and other link analyses in each document that holds it."""
        return self.ranking.described_scores.table()

    @property
    def learner(self) -> Any:
        """The fitted scikit-learn estimator of a method that learns, or else None."""
        return self.ranking.learner

    def cooccurrence_graph(self, document: str) -> nx.Graph:
        """The document's candidates, linked where they share a sentence."""
        return self.ranking.described_scores.graph(str(document), "cooccurrence")

    def sentence_graph(self, document: str) -> nx.DiGraph:
        """The document's sentences (numbers), each pointing to its candidates (strings)."""
        return cast(nx.DiGraph, self.ranking.described_scores.graph(str(document), "sentence"))

    def relation_graph(self, top: int | None = None) -> nx.Graph:
        rows = None if top is None else self.listed[: check_size("top", top)]
        return relation_graph(self.ranking, self.listed, rows)

    def term_graph(self, top: int = MAP_TERMS) -> nx.Graph:
        """A map of the first `top` terms: their strongest links, and their communities."""
        terms = mapped(self.ranking, self.listed[: check_size("top", top)])
        return term_graph(*terms, random_state=self.settings.random_state)

    def neighbourhood(self, term: str, size: int = 20) -> nx.Graph:
        """A map of one term, in any spelling, and its `size` closest neighbours in `terms`."""
        own = self.ranking.candidates.among(find(self.study.tokens, [term]).fingerprints)
        if not own.any():
            raise GraphtermError(f"{term!r} has no neighbourhood: {self.explain(term).summary}")
        rows = np.union1d(self.listed[:MAX_TERMS], own.argmax())
        return neighbourhood(
            *mapped(self.ranking, rows),
            int(own[rows].argmax()),
            size=check_size("size", size),
            random_state=self.settings.random_state,
        )

    def associations(self, size: int = 10) -> pd.DataFrame:
        """The `size` closest neighbours of each of the first 5,000 terms, among those terms."""
        terms = mapped(self.ranking, self.listed[:MAX_TERMS])
        return associations(*terms, size=check_size("size", size))

    def contexts(self, term: str) -> pd.DataFrame:
        """Every occurrence of a term, in any spelling: document, left, term, right, start, end."""
        candidates = self.ranking.candidates
        matches = find(self.study.tokens, [term])
        own = candidates.among(matches.fingerprints)
        spans = candidates.subset(own).spans if own.any() else matches.spans
        return contexts(self.study.tokens, spans)

    def explain(self, term: str) -> Explanation:
        """What raised and lowered a term's score, or at which step a string dropped out."""
        return explain(term, self.study, self.ranking, self.ranked, self.listed)

    def rescore(self, **settings: Any) -> "Result":
        """The same corpus under other settings, without reading or segmenting it again."""
        changed = self.settings.changed(settings)
        find_method(changed.method, changed)
        warn_of_unused(changed, among=settings)
        return Result(reanalyse(self.study, changed))

    def explore(
        self, path: str | PathLike[str], *, title: str = "Terms", map_terms: int = MAP_TERMS
    ) -> None:
        """Write the offline page on which to explore and review `terms`: one HTML file."""
        check_output(path)
        self.study.sources.check_output(path)
        graph = self.term_graph(check_size("map_terms", map_terms))
        write_text([review_page(self.study, self.ranking, self.listed, graph, title)], path)

    def save(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write `terms` in the format that the path's suffix, or `format`, names."""
        with self.study.sources.writing(path):
            check_not_termbase(path)
            write_terms(self.terms, path, format=format)
