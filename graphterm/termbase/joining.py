"""Adding the user's work to a table of terms."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from graphterm.corpus.prose import CHINESE
from graphterm.termbase.columns import ACCEPTED
from graphterm.termbase.table import Termbase

_COUNTS = ("frequency", "documents")


def with_termbase(table: pd.DataFrame, termbase: Termbase, *, absent: bool = False) -> pd.DataFrame:
    """The table with the termbase's columns, matched through any spelling of a term.

    Parameters
    ----------
    table
        Terms in the column `term`, and perhaps their other spellings in `variants`.
    termbase
        The user's work. Their definition takes the place of the text's.
    absent
        Whether to add, at the end, the accepted terms that the table lacks.
    """
    table = table.reset_index(drop=True)
    matches = _matches(table, termbase)
    if termbase.special_keys:  # an accepted term that fits no row may be "led lamp" for LED lamp
        taken = {row for rows in matches for row in rows}
        for rows, more in zip(
            matches, _matches(table, replace(termbase, special_keys={})), strict=True
        ):
            rows += [row for row in more if row not in taken and _is_accepted(termbase, row)]
    if termbase.parted and "variants" in table:
        table["variants"] = [
            _without_parted(termbase, *row) for row in table[["term", "variants"]].values
        ]
    if absent:
        lacking = _accepted_elsewhere(termbase, matches)
        matches += lacking
        table = _with_rows(table, [termbase.entries[rows[0]]["term"] for rows in lacking])

    own = {
        name: pd.Series([_cell(termbase, rows, name) for rows in matches], dtype="str")
        for name in dict.fromkeys(["status", *termbase.columns])
        if name not in ("term", "parted_from")
    }
    if "definition" in own and "definition" in table:
        _prefer_own_definitions(table, own.pop("definition"), own.pop("definition_source", ""))
    for name, cells in own.items():
        if name not in table:
            table[name] = cells
        elif name == "variants":  # a TBX file's synonyms, which an absent term has nowhere else
            both = zip(table[name], cells, table["term"], strict=True)
            table[name] = pd.array([_spellings(*row) for row in both], dtype="str")
        elif not termbase.is_ranking:
            table[f"{name} (termbase)"] = cells
    return table


def _matches(table: pd.DataFrame, termbase: Termbase) -> list[list[int]]:
    variants = table["variants"].fillna("") if "variants" in table else [""] * len(table)
    return [
        list(termbase.find(term, others.split("|") if others else ()))
        for term, others in zip(table["term"], variants, strict=True)
    ]


def _without_parted(termbase: Termbase, term: str, variants: str) -> str:
    """Some spellings cannot be counted apart, but need not be shown as the term's."""
    return "|".join(v for v in variants.split("|") if termbase.parted.get(v) != term)


def _accepted_elsewhere(termbase: Termbase, matches: list[list[int]]) -> list[list[int]]:
    matched = {row for rows in matches for row in rows}
    return [
        [row]
        for row, entry in enumerate(termbase.entries)
        if row not in matched and entry["term"] and _is_accepted(termbase, row)
    ]


def _is_accepted(termbase: Termbase, row: int) -> bool:
    return termbase.entries[row].get("status") == ACCEPTED


def _with_rows(table: pd.DataFrame, terms: list[str]) -> pd.DataFrame:
    """Rows for terms that the text lacks: they occur 0 times, and have no score."""
    if not terms:
        return table
    languages = ["zh" if CHINESE.search(term) else "en" for term in terms]
    blank = dict.fromkeys(table.select_dtypes(exclude="number"), "") | dict.fromkeys(_COUNTS, 0)
    added = pd.DataFrame(blank | {"term": terms, "language": languages})
    return pd.concat([table, added[added.columns.intersection(table.columns)]], ignore_index=True)


def _cell(termbase: Termbase, rows: Sequence[int], column: str) -> str:
    """What the rows of one term say in a column. A term and its abbreviation may each have one."""
    cells = dict.fromkeys(filter(None, (termbase.entries[row].get(column) for row in rows)))
    if column == "status" and ACCEPTED in cells:
        return ACCEPTED
    return ("|" if column in ("translation", "variants") else "\n").join(cells)


def _spellings(found: str, own: str, term: str) -> str:
    return "|".join(s for s in dict.fromkeys(f"{found}|{own}".split("|")) if s and s != term)


def _prefer_own_definitions(table: pd.DataFrame, own: pd.Series, source: pd.Series | str) -> None:
    is_own = (own != "") & (own != table["definition"])
    table["definition"] = table["definition"].mask(is_own, own)
    table["definition_source"] = table["definition_source"].mask(is_own, source)
