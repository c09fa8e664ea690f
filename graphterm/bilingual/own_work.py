"""What a glossary takes from the user's termbase."""

import pandas as pd

from graphterm.languages.characters import has_han
from graphterm.termbase import REJECTED, Termbase, with_termbase

_DEFINITIONS = {"definition": "zh_definition", "definition_source": "zh_definition_source"}


def approved_pairs(termbase: Termbase | None) -> list[tuple[str, str]]:
    """The termbase's terms with their translations, the Chinese first."""
    found = [
        (entry["term"], other) if has_han(entry["term"]) else (other, entry["term"])
        for entry in (termbase.entries if termbase else [])
        for other in map(str.strip, entry.get("translation", "").split("|"))
        if entry.get("status") != REJECTED
    ]
    return [(zh, en) for zh, en in dict.fromkeys(found) if has_han(zh) and en and not has_han(en)]


def with_own_work(table: pd.DataFrame, termbase: Termbase) -> pd.DataFrame:
    """The pairs with the termbase's status, notes and other columns, by their Chinese terms.

    The user's definition takes the place of the text's. If the termbase began as a glossary of
    pairs, its old figures and examples give way to the new ones.
    """
    terms = pd.DataFrame({"term": table["zh"], "variants": table["zh_variants"]})
    own = with_termbase(terms, termbase).drop(
        columns=[*terms.columns, "translation"], errors="ignore"
    )
    if "zh_definition" not in own:
        own = own.rename(columns=_DEFINITIONS)
    table = table.copy()
    for name in ("zh_definition", "en_definition"):
        if name in own:
            is_own = own[name] != ""
            table.loc[is_own, name] = own[name]
            table.loc[is_own, f"{name}_source"] = own.get(f"{name}_source", "")
    is_earlier_glossary = {"confidence", "zh_frequency"} <= set(own.columns)
    for name in own.columns:
        if name not in table:
            table[name] = own[name]
        elif not is_earlier_glossary and "definition" not in name:
            table[f"{name} (termbase)"] = own[name]
    return table
