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
from graphterm.api.extraction import Inputs, _paths
from graphterm.api.mapped import mapped
from graphterm.api.page import review_page
from graphterm.api.result import MAP_TERMS, Result
from graphterm.bilingual.bitext import Bitext, Side
from graphterm.bilingual.documents import align_documents
from graphterm.bilingual.glossary import Glossary
from graphterm.bilingual.known import KnownPairs
from graphterm.bilingual.memories import mismatched
from graphterm.bilingual.table import departure_table, pair_table
from graphterm.bilingual.texts import Texts, read_texts
from graphterm.corpus import Document, Sources
from graphterm.corpus.problems import notice, printable, some
from graphterm.errors import GraphtermError
from graphterm.explorer.bundle import check_output
from graphterm.export.files import write_text
from graphterm.export.terms import write_terms
from graphterm.graphs.term_graph import term_graph
from graphterm.languages.characters import has_han
from graphterm.languages.tokens import Tokens
from graphterm.methods.lists import UserLists
from graphterm.progress import Progress, bars, silent
from graphterm.settings import Settings
from graphterm.termbase import REJECTED, Termbase, check_not_termbase, with_termbase

DEFAULT_PAIRS = 4000
_PREVIEW_PAIRS = 15
# The columns under the names by which a termbase is joined to them.
_AS_TERMS = {
    "zh": "term",
    "zh_variants": "variants",
    "zh_definition": "definition",
    "zh_definition_source": "definition_source",
}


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
    paths = [] if inputs is None else _paths(inputs)
    sources = Sources.of(paths, [*settings.files, *filter(None, [config])])
    sources.check_output(output)
    check_not_termbase(output)
    lists = UserLists.read(settings)
    if units is None:
        texts = read_texts(
            paths, settings, [*sources.lists, *([Path(output)] if output and output != "-" else [])]
        )
    else:
        texts = Texts()
        texts.add_units("units", _checked(units))
    if not texts.zh:
        raise GraphtermError("there is no Chinese text: pairs needs Chinese with its English")
    return Pairs(texts, settings, lists, sources, progress)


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
        approved = _approved_pairs(lists.termbase)

        def ranked(documents: Sequence[Document], own: UserLists) -> Result:
            whole = replace(settings, top=None)
            return Result(analyse(documents, whole, own, progress, sources))

        with (
            warnings.catch_warnings()
        ):  # a termbase serves many texts, each of which lacks most of it
            warnings.filterwarnings("ignore", r".* of the accepted terms do not occur")
            self.zh = ranked(texts.zh, _in_language(lists, True, [pair[0] for pair in approved]))
            self.en = ranked(texts.en, _in_language(lists, False, [])) if texts.en else None
        study = self.zh.study
        known = KnownPairs.of(approved, study.tokens, (self.en or self.zh).study.tokens)
        bitext, self.documents = self._aligned(texts, known)
        candidates = self.zh.ranking.candidates
        is_barred = np.ones(len(candidates), dtype=bool)
        is_barred[self.zh.ranked] = False
        self.glossary = Glossary(
            _side(self.zh),
            _side(self.en) if self.en else None,
            bitext,
            known,
            is_wanted=candidates.among(study.accepted.fingerprints),
            is_barred=is_barred,
            size=len(candidates) if settings.top == "all" else settings.top or DEFAULT_PAIRS,
            progress=progress,
        )
        if self.glossary.listed.empty and self.glossary.checks.empty:
            raise GraphtermError(
                "no term has a trustworthy translation: the units are too few, or do not match"
                if len(bitext)
                else "there is no English text, and no glosses such as 闭包（closure）"
            )

    def _aligned(self, texts: Texts, known: KnownPairs) -> tuple[Bitext, list[tuple[str, str]]]:
        """The units and the pairs of documents. A document that is in no pair is named."""
        if not self.en:
            return Bitext.joined(), []
        zh, en = self.zh.study.tokens, self.en.study.tokens
        given, free = _matching(zh, en, texts.units(zh, en)), (texts.free(zh), texts.free(en))
        partners, found = align_documents(zh, en, free, given, known)
        taken = {p.zh for p in partners}, {p.en for p in partners}
        single = [
            tokens.documents[number].name
            for tokens, numbers, paired in zip((zh, en), free, taken, strict=True)
            for number in numbers
            if number not in paired
        ]
        if not texts.is_split and not partners and not len(given):
            raise GraphtermError(
                printable(
                    "the Chinese and English documents do not translate each other, or are too "
                    f"short to tell: {some(single)}"
                )
            )
        if single and not texts.is_split:
            notice(f"no translation found for {some(single)}")
        names = [(zh.documents[p.zh].name, en.documents[p.en].name) for p in partners]
        return Bitext.joined(given, found), names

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
        if self._termbase is None:
            return table
        joined = with_termbase(table.rename(columns=_AS_TERMS), self._termbase)
        joined = joined.drop(columns="translation", errors="ignore")
        return joined.rename(columns={new: old for old, new in _AS_TERMS.items()})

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
        """
        check_not_termbase(path)
        with self._sources.writing(path):
            write_terms(self.terms, path, format=format)


def _matching(zh: Tokens, en: Tokens, units: Bitext) -> Bitext:
    """A memory's units, without the parts of it in which the two languages have come apart."""
    is_wrong = mismatched(zh, en, units)
    if is_wrong.any():
        parts = np.unique(zh.document[units.zh.first[is_wrong]])
        names = some([zh.documents[part].name for part in parts])
        cause = f"the Chinese and English of these units do not translate each other: {names}"
        if is_wrong.all():
            raise GraphtermError(printable(cause))
        notice(f"left out {is_wrong.sum():,} units, since {cause}")
    return units.where(~is_wrong)


def _side(result: Result) -> Side:
    table = result.ranking.table
    is_listed = np.zeros(len(table), dtype=bool)
    is_listed[result.listed] = True
    probability, score = table["probability"].to_numpy(), table["score"].to_numpy()
    return Side(result.ranking.candidates, probability, score, is_listed)


def _approved_pairs(termbase: Termbase | None) -> list[tuple[str, str]]:
    """The termbase's terms with their translations, the Chinese first."""
    found = [
        (entry["term"], other) if has_han(entry["term"]) else (other, entry["term"])
        for entry in (termbase.entries if termbase else [])
        for other in map(str.strip, entry.get("translation", "").split("|"))
        if entry.get("status") != REJECTED
    ]
    return [(zh, en) for zh, en in dict.fromkeys(found) if has_han(zh) and en and not has_han(en)]


def _in_language(lists: UserLists, is_chinese: bool, also_accepted: list[str]) -> UserLists:
    """The user's lists, with only the terms of one language."""

    def own(terms: list[str]) -> list[str]:
        return [term for term in terms if has_han(term) == is_chinese]

    accept = list(dict.fromkeys(own(lists.accept) + also_accepted))
    return replace(lists, accept=accept, reject=own(lists.reject), known=own(lists.known))
