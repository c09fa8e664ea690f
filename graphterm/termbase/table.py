"""A termbase in memory."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import pandas as pd

from graphterm.export.cells import guarded
from graphterm.languages.matching import comparable
from graphterm.languages.vocabulary import list_forms, variant_key
from graphterm.termbase.columns import USUAL_COLUMNS, column_names, status_of

Row = tuple[str, ...]


@dataclass(frozen=True)
class Termbase:
    """A table of text with a row for each term, just as the user keeps it.

    Parameters
    ----------
    header
        The headings, as the user spells them. `columns` has the names by which they are known.
    rows
        The cells, each row as wide as the header.
    titles
        The rows above the header.
    separator
        What parts the cells in the file. A spreadsheet that saved semicolons expects them again.

    Examples
    --------
    >>> termbase = Termbase(("术语", "状态"), (("rotor", "已接受"), ("large", "Rejected")))
    >>> termbase.terms("accepted")
    ['rotor']
    >>> termbase.entry("Rotors")
    {'term': 'rotor', 'status': 'accepted'}
    """

    header: Row = USUAL_COLUMNS
    rows: tuple[Row, ...] = ()
    titles: tuple[Row, ...] = ()
    separator: str = ","

    @cached_property
    def columns(self) -> list[str]:
        """`term`, `status` and the other names that graphterm knows, and the user's own."""
        return column_names(self.header)

    @cached_property
    def entries(self) -> list[dict[str, str]]:
        """Each row's cells by column, with a status of `accepted` or `rejected` spelt so."""
        entries = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        for entry in entries:
            entry["term"] = " ".join(entry["term"].split())
            if "status" in entry:
                entry["status"] = status_of(entry["status"]) or entry["status"]
        return entries

    @property
    def is_ranking(self) -> bool:
        """Whether it began as graphterm's output, whose figures are not the user's work."""
        return {"score", "frequency", "documents"} <= set(self.columns)

    def terms(self, status: str) -> list[str]:
        """The terms that are `accepted`, or those that are `rejected`."""
        return [e["term"] for e in self.entries if e["term"] and e.get("status") == status]

    @cached_property
    def parted(self) -> dict[str, str]:
        """Each spelling that is no variant of a term, though it looks like one, and that term."""
        return {e["term"]: e["parted_from"].strip() for e in self.entries if e.get("parted_from")}

    def find(self, term: str, variants: Sequence[str] = ()) -> list[int]:
        """The numbers of the rows that hold a term in any spelling, the closest first."""
        term = " ".join(term.split())
        if term in self.parted:
            return self._rows_by_key[term]
        keys = (key for s in (term, *variants) if s not in self.parted for key in spelling_keys(s))
        rows = dict.fromkeys(row for key in keys for row in self._rows_by_key.get(key, ()))
        return [row for row in rows if self.entries[row]["term"] not in self.parted]

    def entry(self, term: str, variants: Sequence[str] = ()) -> dict[str, str]:
        """The closest row's cells, or none."""
        return next((self.entries[row] for row in self.find(term, variants)), {})

    @cached_property
    def _rows_by_key(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, entry in enumerate(self.entries):
            for key in spelling_keys(entry["term"]) if entry["term"] else ():
                rows[key].append(row)
        return dict(rows)

    def to_frame(self) -> pd.DataFrame:
        """The entries as a table, which `write_terms` can write in any format."""
        return pd.DataFrame([e for e in self.entries if e["term"]], None, self.columns, "str")

    def to_csv(self) -> bytes:
        """The file: UTF-8 with the byte-order mark by which Excel knows it."""
        text = io.StringIO()
        for row in (*self.titles, self.header, *self.rows):
            # Outside quotes, a space at the start of a cell is taken for padding.
            quoting = csv.QUOTE_ALL if any(c[:1] == " " for c in row) else csv.QUOTE_MINIMAL
            writer = csv.writer(text, delimiter=self.separator, quoting=quoting)
            writer.writerow(map(guarded, row))
        return text.getvalue().encode("utf-8-sig", "replace")


@lru_cache(maxsize=1 << 17)  # a review reads the same terms again for every change
def spelling_keys(term: str) -> tuple[str, str, str]:
    """What spellings of a term may share, from the strictest to the loosest."""
    (form,) = list_forms([term])
    return term, "\0" + comparable(form), "\0\0" + variant_key(form)
