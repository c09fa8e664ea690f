"""Rows of cells from a CSV, TSV or XLSX file, or from a plain list."""

from graphterm.corpus.delimited import parse_delimited, split_on_tabs
from graphterm.corpus.files import StrPath, decode, read_bytes, suffix_of
from graphterm.corpus.problems import UnusableFileError, naming, notice, some

Rows = list[list[str]]

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
TABLE_SUFFIXES = (*_SEPARATORS, ".xlsx")
_NOT_LISTS = (".xls", ".ods", ".doc", ".docx", ".pdf", ".rtf", ".html", ".htm")


def read_rows(path: StrPath, *, encoding: str | None = None) -> Rows:
    """The rows that are not empty, title and header included, with their cells trimmed.

    Rows may differ in length. Of a workbook, this is the sheet with the most rows.
    """
    with naming(path):
        sheets = parse_sheets(read_bytes(path), suffix_of(path), encoding)
    if not sheets:
        return []
    longest = max(sheets, key=lambda title: len(sheets[title]))
    if others := [title for title in sheets if title != longest]:
        notice(f"{path}: read the sheet {longest}, and not {some(others)}")
    return sheets[longest]


def parse_sheets(data: bytes, suffix: str, encoding: str | None) -> dict[str, Rows]:
    """The sheets that are not empty, by title. A text file is one sheet, with no title."""
    if suffix in _NOT_LISTS:
        raise UnusableFileError(f"a list cannot be a {suffix} file; save it as TXT, CSV or XLSX")
    if suffix == ".xlsx":
        from graphterm.corpus.excel import parse_workbook

        sheets = parse_workbook(data)
    elif suffix in _SEPARATORS:
        sheets = {"": parse_delimited(decode(data, encoding), usual=_SEPARATORS[suffix])}
    else:
        sheets = {"": split_on_tabs(decode(data, encoding))}
    return {title: kept for title, rows in sheets.items() if (kept := _tidy(rows))}


def _tidy(rows: Rows) -> Rows:
    trimmed = ([cell.strip() for cell in row] for row in rows)
    return [row for row in trimmed if any(row)]
