"""A termbase in memory."""

import csv
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from graphterm.export.cells import guarded
from graphterm.termbase.columns import USUAL_COLUMNS, column_names, status_of
from graphterm.termbase.spellings import are_alike, parting_keys, spelling_keys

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
    special_keys
        Those of a corpus's `Vocabulary`. With them, PET is not "pet" if the corpus has both.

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
    special_keys: Mapping[str, str] = field(default_factory=dict, compare=False)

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
        """The terms that are `accepted`, or those that are `rejected`.

        A parted spelling that the text cannot tell from its term, as 專利 from 专利, has no say.
        """
        mute = {v for v, t in self.parted.items() if are_alike(v, t) and not parting_keys(v, t)}
        terms = (entry["term"] for entry in self.entries if entry.get("status") == status)
        return [term for term in terms if term and term not in mute]

    @cached_property
    def parted(self) -> dict[str, str]:
        """Each spelling that is no variant of a term, though it looks like one, and that term."""
        pairs = ((entry["term"], entry.get("parted_from", "").strip()) for entry in self.entries)
        return dict(filter(all, pairs))

    @cached_property
    def parting_keys(self) -> dict[str, str]:
        """The special keys by which a `Vocabulary` keeps the parted spellings apart."""
        keys = (parting_keys(variant, term) for variant, term in self.parted.items())
        return {word: key for some in keys for word, key in some.items()}

    def find(self, term: str, variants: Sequence[str] = ()) -> list[int]:
        """The numbers of the rows that hold a term in any spelling, the closest first."""
        term = " ".join(term.split())
        if term in self.parted:
            return self._rows_by_key[term]
        spellings = (spelling for spelling in (term, *variants) if spelling not in self.parted)
        keys = (key for spelling in spellings for key in self._keys(spelling))
        rows = dict.fromkeys(row for key in keys for row in self._rows_by_key.get(key, ()))
        return [row for row in rows if not self._is_parted(self.entries[row]["term"], term)]

    def entry(self, term: str, variants: Sequence[str] = ()) -> dict[str, str]:
        """The closest row's cells, or none."""
        return next((self.entries[row] for row in self.find(term, variants)), {})

    def _is_parted(self, spelling: str, term: str) -> bool:
        """A parted "securities" still goes with "Securities", but never with "security"."""
        if spelling not in self.parted:
            return False
        own, its, left = (self._keys(s)[-1] for s in (spelling, term, self.parted[spelling]))
        return own != its or own == left

    def _keys(self, term: str) -> tuple[str, ...]:
        return spelling_keys(term, self._special_keys)

    @cached_property
    def _special_keys(self) -> dict[str, str]:
        return {**self.special_keys, **self.parting_keys}

    @cached_property
    def _rows_by_key(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, entry in enumerate(self.entries):
            for key in self._keys(entry["term"]) if entry["term"] else ():
                rows[key].append(row)
        return dict(rows)

    def to_csv(self) -> bytes:
        """The file: UTF-8 with the byte-order mark by which Excel knows it."""
        text = io.StringIO()
        plain = csv.writer(text, delimiter=self.separator)
        quoting_all = csv.writer(text, delimiter=self.separator, quoting=csv.QUOTE_ALL)
        for row in (*self.titles, self.header, *self.rows):
            # Outside quotes, a space at the start of a cell is taken for padding.
            is_spaced = any(cell.startswith(" ") for cell in row)
            (quoting_all if is_spaced else plain).writerow(map(guarded, row))
        return text.getvalue().encode("utf-8-sig", "replace")
