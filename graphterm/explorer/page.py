"""What the page knows of terms: their rows, their scores, and the user's work on them."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.table import Candidates
from graphterm.corpus import Document
from graphterm.explorer import evidence
from graphterm.export.cells import one_line, plain_columns
from graphterm.languages.vocabulary import list_forms, variant_key
from graphterm.methods.study import Study
from graphterm.termbase import ACCEPTED, REJECTED, Termbase

_SHOWN = ("term", "variants", "frequency", "documents", "language", "kind", "definition")


def described(
    candidates: Candidates,
    table: pd.DataFrame,
    *,
    rank: Array,
    wanted: Array,
    translations: Mapping[str, str],
) -> dict[str, Any]:
    """Some terms with all their evidence, and their contexts, which compress best when apart.

    Parameters
    ----------
    candidates
        The terms to describe, and any others to which they may be related.
    table
        Their term table, best first.
    rank
        Each candidate's row in the table.
    wanted
        A mask of the rows to describe.
    translations
        A suggested translation for some terms, in any spelling.
    """
    columns = plain_columns(table.filter(_SHOWN))
    names = columns["term"]
    columns["variants"] = [cell.split("|") if cell else [] for cell in columns["variants"]]
    columns["key"] = _keys(names)
    suggested = dict(zip(_keys(translations), translations.values(), strict=True))
    if suggested:
        columns["suggested"] = [
            next(filter(None, map(suggested.get, _keys([term, *variants]))), "")
            for term, variants in zip(names, columns["variants"], strict=True)
        ]
    columns |= evidence.of_terms(candidates, rank, names)
    terms = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return {
        "terms": [term for term, is_wanted in zip(terms, wanted, strict=True) if is_wanted],
        "contexts": evidence.sample_contexts(
            candidates.subset(wanted[rank]), (wanted.cumsum() - 1)[rank[wanted[rank]]]
        ),
    }


def termbase_data(termbase: Termbase, verdicts: Iterable[tuple[str, str]] = ()) -> dict[str, Any]:
    """A termbase's entries with some further verdicts, and each entry's variant key."""
    entries = [dict(entry) for entry in termbase.entries]
    for term, status in verdicts:
        rows = termbase.find(term)
        for row in rows[:1]:
            entries[row]["status"] = status
        if not rows:
            entries.append({"term": term, "status": status})
    terms = [entry["term"] for entry in entries]
    return {
        "headings": list(zip(termbase.columns, termbase.header, strict=True)),
        "entries": entries,
        "keys": list(zip(terms, _keys(terms), strict=True)),
    }


def given_work(study: Study) -> dict[str, Any]:
    """All the earlier work that a run was given, which the page's downloads must carry on."""
    lists, settings = study.lists, study.settings
    verdicts = dict.fromkeys(map(one_line, lists.known + lists.accept), ACCEPTED)
    verdicts |= dict.fromkeys(map(one_line, lists.reject), REJECTED)
    own = replace(lists.termbase or Termbase(), special_keys=study.tokens.vocabulary.special_keys)
    termbase = termbase_data(own, verdicts.items())
    # A decision that a list lacks can have been deleted only if a list of its kind was given.
    sources = {
        ACCEPTED: (settings.termbase, settings.accept, settings.known),
        REJECTED: (settings.termbase, settings.reject),
        "termbase": (settings.termbase,),
    }
    kinds = [kind for kind, given in sources.items() if any(one is not None for one in given)]
    edition = hashlib.sha256(json.dumps([kinds, termbase]).encode()).hexdigest()[:8]
    return {"termbase": termbase, "givenKinds": kinds, "edition": edition}


def _keys(terms: Iterable[str]) -> list[str]:
    return [variant_key(form) for form in list_forms(terms)]


def documents_fingerprint(documents: Sequence[Document]) -> str:
    """The same for the same texts, whatever their names and the settings."""
    texts = (document.text.encode(errors="replace") for document in documents)
    digests = sorted(hashlib.sha256(text).digest() for text in texts)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]
