"""A termbase from a CSV, TSV, XLSX or TBX file."""

import csv
import re
import warnings
from collections.abc import Sequence
from functools import partial

from graphterm.corpus import headings
from graphterm.corpus.delimited import parse_delimited
from graphterm.corpus.encodings import decode
from graphterm.corpus.files import StrPath, read_bytes, suffix_of
from graphterm.corpus.problems import BrokenFileError, naming, notice, printable, shorten, some
from graphterm.corpus.tables import Rows
from graphterm.errors import GraphtermWarning
from graphterm.export.cells import unguarded
from graphterm.termbase.columns import column_names, status_of
from graphterm.termbase.table import Termbase

SEPARATORS = {".csv": ",", ".tsv": "\t"}
_EXCEL_HINT = re.compile(r'\A"?sep=."?[,;\t]*\n', re.IGNORECASE)
_HEADER_WITHIN = 100_000  # characters
_NO_HEADER = "a termbase needs a column headed `term`"


class NoVerdictsWarning(GraphtermWarning):
    """The termbase has no `status` column."""


def read_termbase(path: StrPath, *, encoding: str | None = None) -> Termbase:
    """Read a termbase, and warn of what in it is not understood.

    Parameters
    ----------
    path
        A `.csv`, `.tsv`, `.xlsx` or `.tbx` file.
    encoding
        That of a file that is not Unicode. By default it is detected.
    """
    with naming(path):
        termbase = parse_termbase(read_bytes(path), path, encoding)
    statuses = dict.fromkeys(entry.get("status", "") for entry in termbase.entries)
    if unknown := [repr(shorten(status, 20)) for status in statuses if status_of(status) is None]:
        notice(f"{path}: a status is accepted or rejected, so no verdict is {some(unknown)}")
    if termbase.rows and "status" not in termbase.columns:
        message = f"{path}: has no `status`, so its terms are neither accepted nor rejected"
        warnings.warn(printable(message), NoVerdictsWarning, stacklevel=2)
    if lost := sum(set(entry["term"]) == {"?"} for entry in termbase.entries):
        notice(f"{path}: {lost:,} term(s) were saved as question marks; save it as CSV UTF-8")
    return termbase


def parse_termbase(data: bytes, path: StrPath, encoding: str | None) -> Termbase:
    suffix = suffix_of(path)
    if suffix == ".xlsx":
        return _from_workbook(data, path)
    if suffix == ".tbx":
        from graphterm.corpus.tbx import parse_entries

        return _from_entries(parse_entries(decode(data, encoding)))
    if suffix not in SEPARATORS:
        raise BrokenFileError("a termbase is a .csv, .tsv, .xlsx or .tbx file")
    text, usual = decode(data, encoding), SEPARATORS[suffix]
    if not text.strip():
        return Termbase(separator=usual)
    text = _EXCEL_HINT.sub("", text)
    separator = max((usual, ",", ";", "\t"), key=partial(_header_width, text))
    rows = parse_delimited(f"sep={separator}\n{text}", usual=usual)
    if (place := _header_place(rows)) is None:
        raise BrokenFileError(_NO_HEADER)
    return _from_rows(rows, place, separator)


def _header_width(text: str, separator: str) -> int:
    lines = text[:_HEADER_WITHIN].split("\n")[: headings.ROWS_SEARCHED]
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    place = _header_place(rows)
    return 0 if place is None else len(rows[place])


def _header_place(rows: Rows) -> int | None:
    top = rows[: headings.ROWS_SEARCHED]
    places = [place for place, row in enumerate(top) if "term" in column_names(row)]
    # A title such as "Terms" may stand alone above the header.
    return next((p for p in places if sum(map(bool, rows[p])) > 1), min(places, default=None))


def _from_rows(rows: Rows, place: int, separator: str = ",") -> Termbase:
    width = max(map(len, rows[place:]))
    cells = [(*map(unguarded, row), *[""] * (width - len(row))) for row in rows]
    while not any(cells[-1]):
        cells.pop()
    return Termbase(cells[place], tuple(cells[place + 1 :]), tuple(cells[:place]), separator)


def _from_workbook(data: bytes, path: StrPath) -> Termbase:
    from graphterm.corpus.excel import parse_workbook

    sheets, others = [], []
    for title, rows in parse_workbook(data, hidden=False).items():
        if (place := _header_place(rows)) is not None:
            sheets.append(_from_rows(rows, place))
        elif any(map(any, rows)):
            others.append(title)
    if not sheets:
        raise BrokenFileError(_NO_HEADER)
    if others:
        notice(f"{path}: skipped sheets with no `term` column: {some(others)}")
    if len(sheets) == 1:
        return sheets[0]
    return _from_entries([entry for sheet in sheets for entry in sheet.entries])


def _from_entries(entries: Sequence[dict[str, str]]) -> Termbase:
    header = tuple(dict.fromkeys(["term", *(name for entry in entries for name in entry)]))
    return Termbase(header, tuple(tuple(e.get(name, "") for name in header) for e in entries))
