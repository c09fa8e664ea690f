"""From a ranking to the page on which it is reviewed."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.mapped import mapped
from graphterm.arrays import Array, round_significant
from graphterm.combined.reasons import family_of
from graphterm.errors import GraphtermWarning
from graphterm.explorer.bundle import bundle
from graphterm.explorer.page import described, documents_fingerprint, given_work
from graphterm.explorer.scene import scene
from graphterm.export.cells import plain_columns
from graphterm.languages.vocabulary import ACRONYM_MARK
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study

PAGE_TERMS = 10_000
_RELATED_TERMS = 1000  # the best terms, among which one that enters later finds its neighbours
_SCRIPTS = (
    *("catalogue", "termbase", "browser_store", "server_store", "decisions", "formats"),
    *("downloads", "list", "filters", "reasons", "editor", "details", "notices", "keyboard"),
)


@dataclass(frozen=True)
class Page:
    """What a page holds. A live review ranks again, and then only the new terms are described."""

    corpus: dict[str, Any]  # what no verdict changes
    translations: Mapping[str, str]
    batches: tuple[dict[str, Any], ...] = ()  # of described terms
    ranking: dict[str, Any] = field(default_factory=dict)
    names: Mapping[tuple[int, int], str] = field(default_factory=dict)  # by fingerprint and count

    @classmethod
    def of(cls, study: Study, graph: nx.Graph, translations: Mapping[str, str]) -> Self:
        """A page that has its map, and no terms until it is `ranked`."""
        special_keys = study.tokens.vocabulary.special_keys
        corpus = {
            "method": study.settings.method,
            "corpus": documents_fingerprint(study.tokens.documents),
            "documents": [document.name for document in study.tokens.documents],
            "acronyms": sorted(w for w, key in special_keys.items() if key.endswith(ACRONYM_MARK)),
            "map": scene(graph, study.settings.random_state),
        }
        return cls(corpus, translations)

    def ranked(self, study: Study, ranking: Ranking, listed: Array) -> Self:
        """The page with the listed candidates in their order, and then the rejected ones."""
        candidates = ranking.candidates
        accepted = candidates.among(study.accepted.fingerprints)[listed]
        place = np.where(accepted, accepted.cumsum(), (~accepted).cumsum())
        shown = listed[place <= PAGE_TERMS]
        rejected = np.flatnonzero(candidates.among(study.rejected.fingerprints))
        rows = np.append(shown, rejected[:PAGE_TERMS])
        # A row that gains or loses a variant has other occurrences, and is described anew.
        identities = candidates.fingerprint[rows].tolist(), candidates.frequency[rows].tolist()
        keys = list(zip(*identities, strict=True))
        is_new = np.array([key not in self.names for key in keys], dtype=bool)
        batches, names = self.batches, dict(self.names)
        if is_new.any():
            batches += (self._described(ranking, rows, is_new),)
            new = (key for key in keys if key not in self.names)
            names.update(zip(new, (term["term"] for term in batches[-1]["terms"]), strict=True))
        scores = {
            "terms": [names[key] for key in keys],
            "listed": len(listed),
            "shown": len(shown),
            **_scores(ranking, rows),
        }
        return replace(self, batches=batches, ranking=scores, names=names)

    def html(self, title: str, **state: Any) -> str:
        """The whole page. `state` has the `termbase`, and on a server's page is `live`."""
        data = {**self.corpus, "batches": self.batches, "ranking": self.ranking, **state}
        return bundle("page", title, data, _SCRIPTS)

    def _described(self, ranking: Ranking, rows: Array, is_new: Array) -> dict[str, Any]:
        needed = is_new | (np.arange(len(rows)) < _RELATED_TERMS)
        candidates, table = mapped(ranking, rows[needed])
        rank = np.argsort(rows[needed])
        table = table.iloc[np.argsort(rank)].reset_index(drop=True)
        return described(
            candidates, table, rank=rank, wanted=is_new[needed], translations=self.translations
        )


def review_page(
    study: Study,
    ranking: Ranking,
    listed: Array,
    graph: nx.Graph,
    title: str,
    translations: Mapping[str, str] | None = None,
) -> str:
    """The offline page of the listed candidates, with `graph` as their map.

    `translations` suggests one for some terms, which is saved when the term is accepted.
    """
    page = Page.of(study, graph, translations or {}).ranked(study, ranking, listed)
    if (shown := page.ranking["shown"]) < len(listed):
        message = f"the page holds only the first {shown:,} of {len(listed):,} terms"
        warnings.warn(message, GraphtermWarning, stacklevel=3)
    return page.html(title, **given_work(study))


def _scores(ranking: Ranking, rows: Array) -> dict[str, Any]:
    """The columns of the score, and how far each kind of evidence moved it."""
    table = ranking.table.iloc[rows].astype(float)
    rounded = {name: round_significant(column.to_numpy(), 4) for name, column in table.items()}
    effects = ranking.reasons(rows) if ranking.reasons and len(rows) else pd.DataFrame()
    return {
        "columns": list(plain_columns(pd.DataFrame(rounded)).items()),
        "reasons": [
            {"family": family_of(text), "text": text, "effects": values}
            for text, values in plain_columns(effects.round(2)).items()
        ],
    }
