"""The page on which terms are explored and reviewed."""

import hashlib
from collections.abc import Sequence
from itertools import compress
from typing import Any

import networkx as nx
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.table import Candidates
from graphterm.corpus import Document
from graphterm.explorer import evidence
from graphterm.explorer.bundle import bundle
from graphterm.explorer.scene import scene
from graphterm.export.cells import one_line, plain_columns
from graphterm.languages.matching import comparable
from graphterm.languages.vocabulary import list_forms, variant_key
from graphterm.methods.study import Study

_SHOWN = ("term", "score", "frequency", "documents", "language")


def page(
    study: Study,
    candidates: Candidates,
    table: pd.DataFrame,
    *,
    rank: Array,
    reasons: pd.DataFrame,
    graph: nx.Graph,
    title: str,
    summary: str,
) -> str:
    """The HTML. `table` and `reasons` are best first, and `rank` is each candidate's row there."""
    parts = table.drop(columns=[*_SHOWN, "variants", "example"])
    terms = _records(table[list(_SHOWN)])
    for term, variants, scores, effects in zip(
        terms, table["variants"], _records(parts), _records(reasons.round(2)), strict=True
    ):
        term["variants"] = variants.split("|") if variants else []
        term["parts"], term["effects"] = list(scores.values()), list(effects.values())
    row = {term: number for number, term in enumerate(table["term"])}
    neighbours, nested = evidence.related(candidates, rank)
    accepted = sorted(rank[candidates.among(study.accepted.fingerprints)])
    data = {
        "title": title,
        "summary": summary,
        "method": study.settings.method,
        "corpus": _fingerprint(study.tokens.documents),
        "documents": [document.name for document in study.tokens.documents],
        "terms": terms,
        "columns": list(map(str, parts)),
        "reasons": list(map(str, reasons)),
        "contexts": evidence.sample_contexts(candidates, rank),
        "places": evidence.places(candidates, rank),
        "neighbours": neighbours,
        "nested": nested,
        "given": _given(study, [terms[number] for number in accepted]),
        "map": {**scene(graph, study.settings.random_state), "rows": [row[term] for term in graph]},
    }
    return bundle("page", title, data, scripts=["decisions", "list", "details"])


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    columns = plain_columns(table).items()
    return [{name: values[row] for name, values in columns} for row in range(len(table))]


def _fingerprint(documents: Sequence[Document]) -> str:
    """The same for the same texts, whatever their names and the settings."""
    texts = (document.text.encode(errors="replace") for document in documents)
    digests = sorted(hashlib.sha256(text).digest() for text in texts)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def _given(study: Study, accepted: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """The user's earlier verdicts, which the page's downloads must carry on.

    An accepted string gives way to its row's term, so that a change of mind replaces the verdict.
    """
    spellings = [spelling for row in accepted for spelling in (row["term"], *row["variants"])]
    shown = {key for form in list_forms(spellings) for key in _keys(form)}
    strings = study.lists.accept
    elsewhere = compress(strings, (shown.isdisjoint(_keys(form)) for form in list_forms(strings)))
    return [
        *((row["term"], "accept") for row in accepted),
        *((one_line(string), "accept") for string in elsewhere),
        *((one_line(string), "reject") for string in study.lists.reject),
    ]


def _keys(form: str) -> tuple[str, str]:
    return comparable(form), variant_key(form)
