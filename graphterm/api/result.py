"""What `extract` returns."""

from functools import cached_property
from os import PathLike
from typing import Any, cast

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.analysis import reanalyse
from graphterm.api.explanation import Explanation, explain
from graphterm.api.mapped import annotated, mapped, relation_graph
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
    """The ranked terms of a corpus, and the graphs and contexts behind them.

    `graphterm.extract` makes one.

    Attributes
    ----------
    terms : pandas.DataFrame
        The terms, best first.
    settings : Settings
        The settings in force.
    listed : numpy.ndarray
        For each row of `terms`, its row in the records of `learner`.

    Examples
    --------
    >>> import graphterm
    >>> result = graphterm.extract(texts={"a": "The dough has yeast. Yeast makes the dough rise."})
    >>> result.contexts("yeast")["term"].tolist()
    ['yeast', 'Yeast']
    """

    def __init__(self, study: Study) -> None:
        self.study = study
        self.settings = study.settings
        self.ranking = find_method(study.settings.method, study.settings)(study)
        self.ranked = listable(study, self.ranking)  # the candidates' numbers, best first
        self.listed = cut_off(study, self.ranking, self.ranked)  # those in `terms`

    def __repr__(self) -> str:
        counts = f"{len(self.listed):,} terms from {len(self.documents):,} documents"
        sampled = ", on sampled graphs" if self.sampled else ""
        return f"<graphterm.Result: {counts}, by {self.settings.method}{sampled}>"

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
        """Each candidate's `cc`, `cs` and other link analyses in each `document` that holds it."""
        return self.ranking.described_scores.table()

    @property
    def sampled(self) -> float:
        """The share of the occurrences that the documents' graphs lack: 0 but in a huge corpus."""
        return self.ranking.sampled

    @property
    def learner(self) -> Any:
        """The fitted scikit-learn estimator of a method that learns, or else None.

        `result.learner.dropped_[result.listed]` has a row for each row of `terms`.
        """
        return self.ranking.learner

    def cooccurrence_graph(self, document: str) -> nx.Graph:
        """The graph of a document's candidates that `cc` scores.

        Parameters
        ----------
        document : str
            A name in `documents`, or in the `document` column of `document_scores`.

        Returns
        -------
        networkx.Graph
            Candidates are linked where they stand near each other. Under the default method an
            edge's `weight` is its `count` times the `probability` of each end, and `cc` is
            ``nx.pagerank(graph, personalization=dict(graph.nodes(data="restart")))``.

        Examples
        --------
        >>> import graphterm
        >>> result = graphterm.extract(texts={"a": "The dough has yeast."})
        >>> result.cooccurrence_graph("a").edges["dough", "yeast"]["count"]
        1
        """
        return self.ranking.described_scores.graph(str(document), "cooccurrence")

    def sentence_graph(self, document: str) -> nx.DiGraph:
        """The graph of a document's sentences and candidates that `cs` scores.

        Parameters
        ----------
        document : str
            As for `cooccurrence_graph`.

        Returns
        -------
        networkx.DiGraph
            Each sentence (a number, with its `text`) points to its candidates (strings). `cs` is
            the authority, ``nx.hits(graph)[1]``.

        Examples
        --------
        >>> import graphterm
        >>> list(graphterm.extract(texts={"a": "It is the dough."}).sentence_graph("a").edges)
        [(1, 'dough')]
        """
        return cast(nx.DiGraph, self.ranking.described_scores.graph(str(document), "sentence"))

    def relation_graph(self, top: int | None = None) -> nx.Graph:
        """The graph of the corpus's candidates and what they share, which gives `relevance`.

        Parameters
        ----------
        top : int, optional
            Only the first `top` rows of `terms`, up to 5,000, and what they share. By default it
            is the whole graph that was scored, which also holds candidates that are not listed.

        Returns
        -------
        networkx.Graph
            A shared feature, such as "head: turbine", is a node of its own. Each edge has a `kind`
            and a `weight`. One between two terms names the `broader` and the `narrower`, if known.

        Examples
        --------
        >>> import graphterm
        >>> result = graphterm.extract(texts="A wind turbine is a turbine. So is a gas turbine.")
        >>> result.relation_graph().edges["gas turbine", "turbine"]["broader"]
        'turbine'
        """
        rows = None if top is None else self.listed[: check_size("top", top)]
        return relation_graph(self.ranking, self.listed, rows)

    def term_graph(self, top: int = MAP_TERMS) -> nx.Graph:
        """A map of the first terms: their strongest links, and their communities.

        Parameters
        ----------
        top : int, default 300
            The rows of `terms` to map, up to 5,000.

        Returns
        -------
        networkx.Graph
            A node has its row's columns and a `community`. An edge's `weight` is
            ``count / √(a·b) × count / (count + 1)``, for terms that occur in *a* and *b*
            sentences and share `count` of them.
        """
        terms = mapped(self.ranking, self.listed[: check_size("top", top)])
        return annotated(term_graph(*terms, random_state=self.settings.random_state), self.study)

    def neighbourhood(self, term: str, size: int = 20) -> nx.Graph:
        """A map like `term_graph`, of one term and its closest neighbours in `terms`.

        Parameters
        ----------
        term : str
            Any candidate, in any spelling.
        size : int, default 20
            The number of neighbours.
        """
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
        """The closest neighbours of each of the first 5,000 terms, among those terms.

        Parameters
        ----------
        size : int, default 10
            The neighbours of each term.

        Returns
        -------
        pandas.DataFrame
            `term`, `neighbour`, and the attributes of an edge of `term_graph`.
        """
        terms = mapped(self.ranking, self.listed[:MAX_TERMS])
        return associations(*terms, size=check_size("size", size))

    def contexts(self, term: str) -> pd.DataFrame:
        """Every occurrence of a term, of its variants and of its abbreviation.

        Parameters
        ----------
        term : str
            Any string of the text, in any spelling.

        Returns
        -------
        pandas.DataFrame
            `document`, `left`, `term`, `right`, and the offsets `start` and `end`.
        """
        candidates = self.ranking.candidates
        matches = find(self.study.tokens, [term])
        own = candidates.among(matches.fingerprints)
        spans = candidates.subset(own).spans if own.any() else matches.spans
        return contexts(self.study.tokens, spans)

    def explain(self, term: str) -> Explanation:
        """What raised and lowered a term's score, or at which step a string dropped out.

        Parameters
        ----------
        term : str
            Any string.

        Examples
        --------
        >>> import graphterm
        >>> graphterm.extract(texts="The dough has yeast.").explain("rotor")
        rotor: it does not occur in the text
        """
        return explain(term, self.study, self.ranking, self.ranked, self.listed)

    def rescore(self, **settings: Any) -> "Result":
        """The same corpus under other settings, without reading it again.

        Parameters
        ----------
        **settings
            Any field of `Settings` but those that decide how files are read. The others stay.

        Examples
        --------
        >>> import graphterm, networkx as nx
        >>> result = graphterm.extract(texts="The dough has yeast, salt and flour.")
        >>> mine = result.rescore(link_analyses={"k": nx.core_number}, method="combined+k")
        >>> "k" in mine.terms
        True
        """
        changed = self.settings.changed(settings)
        find_method(changed.method, changed)
        warn_of_unused(changed, among=settings)
        return Result(reanalyse(self.study, changed))

    def explore(
        self, path: str | PathLike[str], *, title: str = "Terms", map_terms: int = MAP_TERMS
    ) -> None:
        """Write the offline page on which to explore and review `terms`.

        Parameters
        ----------
        path : path
            An .html file, which holds all that the page needs.
        title : str, default "Terms"
            The page's heading.
        map_terms : int, default 300
            The terms on its map, up to 5,000.
        """
        check_output(path)
        self.study.sources.check_output(path)
        graph = self.term_graph(check_size("map_terms", map_terms))
        write_text([review_page(self.study, self.ranking, self.listed, graph, title)], path)

    def save(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write `terms` to a file. It is an error if the run read that file.

        Parameters
        ----------
        path : path
            Its suffix names the format: .csv, .tsv, .xlsx, .json, .tbx or .txt.
        format : str, optional
            The format, whatever the suffix.
        """
        with self.study.sources.writing(path):
            check_not_termbase(path)
            write_terms(self.terms, path, format=format)
