"""Chinese terms and their English, from a translation."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.analysis import analyse
from graphterm.api.config import load_settings
from graphterm.api.extraction import Inputs, RunFiles
from graphterm.api.mapped import mapped
from graphterm.api.page import review_page
from graphterm.api.result import MAP_TERMS, Result
from graphterm.bilingual.alignment import align
from graphterm.bilingual.bitext import Side
from graphterm.bilingual.delivery import TOOL_FORMATS, for_delivery
from graphterm.bilingual.glossary import Glossary
from graphterm.bilingual.known import KnownPairs
from graphterm.bilingual.own_work import approved_pairs, with_own_work
from graphterm.bilingual.table import departure_table, pair_table
from graphterm.bilingual.texts import Texts, read_texts
from graphterm.corpus import Document, Sources
from graphterm.errors import GraphtermError
from graphterm.explorer.bundle import check_output
from graphterm.export.files import write_text
from graphterm.export.terms import write_terms
from graphterm.graphs.term_graph import term_graph
from graphterm.languages.characters import has_han
from graphterm.methods.lists import UserLists
from graphterm.progress import Progress, bars, silent
from graphterm.settings import Settings
from graphterm.termbase import check_not_termbase
from graphterm.termbase.reading import NoVerdictsWarning

DEFAULT_PAIRS = 4000
_PREVIEW_PAIRS = 15


def pairs(
    inputs: Inputs | None = None,
    *,
    units: Iterable[tuple[str, str]] | None = None,
    config: str | PathLike[str] | None = None,
    progress: bool = False,
    **settings: Any,
) -> "Pairs":
    """Find the Chinese terms of a translation, and the English for each.

    Parameters
    ----------
    inputs
        Documents with their translations, translation memories, or Chinese text with glosses:
        a file or folder, or several.
    units
        Sentences with their translations, instead: pairs of strings, the Chinese first.
    config
        A TOML file of settings.
    progress
        Whether to draw progress bars.
    **settings
        Fields of `Settings`, such as `top` or `termbase`. These overrule `config`.

    Returns
    -------
    Pairs

    Examples
    --------
    >>> import graphterm
    >>> found = graphterm.pairs(map(graphterm.sample_corpus, ["en", "translation"]))
    >>> found.terms.set_index("zh").loc["面筋", "en"]
    'gluten'
    """
    shown = bars if progress else silent
    return read_pairs(
        inputs, load_settings(config, settings), units=units, config=config, progress=shown
    )


def read_pairs(
    inputs: Inputs | None,
    settings: Settings,
    *,
    units: Iterable[tuple[str, str]] | None = None,
    config: str | PathLike[str] | None = None,
    output: str | PathLike[str] | None = None,
    progress: Progress = silent,
) -> "Pairs":
    """Read, align and pair, after refusing an `output` that would replace what is read."""
    if (inputs is None) == (units is None):
        raise GraphtermError("give either paths or units=, and not both")
    if not settings.method.startswith("combined") or settings.language or settings.candidates:
        raise GraphtermError("pairs takes no method, language or candidates: it chooses its own")
    files = RunFiles.checked(inputs, settings, config, output)
    # A termbase's translations count without any verdict.
    with warnings.catch_warnings(action="ignore", category=NoVerdictsWarning):
        lists = UserLists.read(settings)
    if units is None:
        texts = read_texts(files.paths, settings, files.excluded)
    else:
        texts = Texts()
        texts.add_units("units", _checked(units))
    if not texts.zh:
        raise GraphtermError("there is no Chinese text: pairs needs Chinese with its English")
    return Pairs(texts, settings, lists, files.sources, progress)


def _checked(units: Iterable[Any]) -> list[tuple[str, str]]:
    rows = units.itertuples(index=False) if isinstance(units, pd.DataFrame) else units
    checked = []
    for number, unit in enumerate(rows):
        match unit:
            case [str(zh), str(en)] if zh.strip() and en.strip():
                checked.append((zh, en) if has_han(zh) or not has_han(en) else (en, zh))
            case _:
                raise GraphtermError(f"units: item {number} is not a pair of texts")
    return checked


class Pairs:
    """The bilingual glossary of a corpus, and the alignment and graph behind it.

    `graphterm.pairs` makes one.

    Attributes
    ----------
    terms : pandas.DataFrame
        The pairs, best first.
    zh, en : Result
        The terms of each language, as `extract` gives them. `en` is None for Chinese text alone.
    documents : list of (str, str)
        The names of the Chinese and English documents that were found to translate each other.
    """

    def __init__(
        self,
        texts: Texts,
        settings: Settings,
        lists: UserLists,
        sources: Sources,
        progress: Progress,
    ) -> None:
        self.settings, self._termbase, self._sources = settings, lists.termbase, sources
        approved = approved_pairs(lists.termbase)

        def ranked(documents: Sequence[Document], own: UserLists) -> Result:
            whole = replace(settings, top=None)
            return Result(analyse(documents, whole, own, progress, sources))

        # A termbase serves many texts, each of which lacks most of its terms.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r".* of the accepted terms do not occur")
            self.zh = ranked(texts.zh, _in_language(lists, True, [pair[0] for pair in approved]))
            self.en = ranked(texts.en, _in_language(lists, False, [])) if texts.en else None
        study = self.zh.study
        known = KnownPairs.of(approved, study.tokens, (self.en or self.zh).study.tokens)
        bitext, self.documents = align(texts, known.zh.tokens, known.en.tokens, known)
        candidates = self.zh.ranking.candidates
        self.glossary = Glossary(
            _side(self.zh),
            _side(self.en) if self.en else None,
            bitext,
            known,
            is_wanted=candidates.among(study.accepted.fingerprints),
            size=len(candidates) if settings.top == "all" else settings.top or DEFAULT_PAIRS,
            progress=progress,
        )
        if self.glossary.listed.empty and self.glossary.checks.empty:
            raise GraphtermError(
                "no term has a trustworthy translation: the units are too few, or do not match"
                if len(bitext)
                else "there is no English text, and no glosses such as 闭包（closure）"
            )

    def __repr__(self) -> str:
        return f"<graphterm.Pairs: {self.summary}>"

    def _repr_html_(self) -> str:
        shown = self.terms[["zh", "en", "confidence", "zh_frequency", "other_en"]]
        return f"<p>{self.summary}.</p>{shown.head(_PREVIEW_PAIRS).to_html()}"

    @property
    def summary(self) -> str:
        """How many pairs there are, and from what."""
        units = len(self.glossary.bitext)
        source = f"{units:,} aligned units" if units else "the glosses of the Chinese text"
        return f"{len(self.glossary.listed):,} pairs from {source}"

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The pairs, best first: zh, en, confidence, frequencies, other renderings and examples."""
        table = pair_table(self.glossary)
        return table if self._termbase is None else with_own_work(table, self._termbase)

    @cached_property
    def units(self) -> pd.DataFrame:
        """The aligned sentences, in the order of the Chinese: document, zh, en."""
        bitext, tokens = self.glossary.bitext, self.zh.study.tokens
        zh, en = self.glossary.quote(np.arange(len(bitext)))
        names = [tokens.documents[number].name for number in tokens.document[bitext.zh.first]]
        return pd.DataFrame({"document": names, "zh": zh, "en": en}, dtype="str")

    @cached_property
    def departures(self) -> pd.DataFrame:
        """Every unit that has a term of the termbase, and none of its approved translations."""
        return departure_table(self.glossary)

    def graph(self) -> nx.Graph:
        """The bipartite graph of the listed Chinese terms and all their renderings.

        Returns
        -------
        networkx.Graph
            Nodes have `bipartite` (0 for Chinese), `language`, `frequency` and BiRank's `score`.
            Edges have the confidence as `weight`, and `uses`, `matched` and `evidence`.
        """
        whole = self.glossary.graph
        terms = self.glossary.terms["term"].loc[self.glossary.listed["zh"]].tolist()
        graph: nx.Graph = nx.Graph()
        graph.add_edges_from((term, *edge) for term in terms for edge in whole[term].items())
        nx.set_node_attributes(graph, {node: whole.nodes[node] for node in graph})
        return graph

    def explore(self, path: str | PathLike[str], *, title: str = "Pairs") -> None:
        """Write the offline page on which to review the pairs. Accepting a row keeps its English.

        Parameters
        ----------
        path : path
            An .html file, which holds all that the page needs.
        title : str, default "Pairs"
            The page's heading.
        """
        check_output(path)
        self._sources.check_output(path)
        rows, study, ranking = self.glossary.listed, self.zh.study, self.zh.ranking
        listed = rows["zh"].to_numpy()
        graph = term_graph(
            *mapped(ranking, listed[:MAP_TERMS]), random_state=self.settings.random_state
        )
        english = dict(zip(self.glossary.terms["term"].loc[listed], rows["text"], strict=True))
        write_text([review_page(study, ranking, listed, graph, title, english)], path)

    def save(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write `terms` to a file. It is an error if the run read that file.

        Parameters
        ----------
        path : path
            Its suffix names the format: .csv, .tsv, .xlsx, .json, .tbx or .txt.
        format : str, optional
            One of those, or "multiterm", "memoq" or "omegat", whatever the suffix.
            These three and TBX have the termbase's English, even where the text departs from it.
        """
        check_not_termbase(path)
        is_for_tool = (format or Path(path).suffix.removeprefix(".")).lower() in TOOL_FORMATS
        table = for_delivery(self.terms) if is_for_tool else self.terms
        with self._sources.writing(path):
            write_terms(table, path, format=format)


def _side(result: Result) -> Side:
    table = result.ranking.table
    numbers = np.arange(len(table))
    is_listed, is_barred = np.isin(numbers, result.listed), ~np.isin(numbers, result.ranked)
    probability, score = table["probability"].to_numpy(), table["score"].to_numpy()
    return Side(result.ranking.candidates, probability, score, is_listed, is_barred)


def _in_language(lists: UserLists, is_chinese: bool, also_accepted: list[str]) -> UserLists:
    """The user's lists, with only the terms of one language."""

    def own(terms: list[str]) -> list[str]:
        return [term for term in terms if has_han(term) == is_chinese]

    accept = list(dict.fromkeys(own(lists.accept) + also_accepted))
    return replace(lists, accept=accept, reject=own(lists.reject), known=own(lists.known))
