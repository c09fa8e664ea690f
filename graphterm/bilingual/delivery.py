"""The glossary as a client's tools should get it."""

import pandas as pd

from graphterm.termbase.spellings import are_alike

TOOL_FORMATS = ("tbx", "multiterm", "memoq", "omegat", "utf8")  # by name or by suffix
_CHECKS = ["evidence", "termbase_en", "departures", "departs_in", "zh_departure", "en_departure"]


def for_delivery(table: pd.DataFrame) -> pd.DataFrame:
    """The pairs with the approved English in place of the text's, and without the checks."""
    rows = [_approved(row) if row.get("termbase_en") else row for row in table.to_dict("records")]
    return pd.DataFrame(rows, columns=table.columns).drop(columns=_CHECKS, errors="ignore")


def _approved(row: dict) -> dict:
    approved = row["termbase_en"].split("|")
    approved.sort(key=lambda english: not are_alike(english, row["en"]))  # the text's choice first
    first, *others = approved
    if are_alike(first, row["en"]):
        return row | {"en": first, "en_variants": _joined(*others, row["en"], row["en_variants"])}
    # The example and the figures are those of a rendering that is not approved.
    return row | {
        "en": first,
        "en_variants": _joined(*others),
        "other_en": _joined(row["en"], row["other_en"]),
        "en_example": "",
        **dict.fromkeys(("confidence", "score", "en_frequency")),
    }


def _joined(*cells: str) -> str:
    return "|".join(filter(None, cells))
