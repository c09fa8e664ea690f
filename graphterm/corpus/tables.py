"""Rows of cells from a CSV, TSV or XLSX file, or from a plain list."""

import re

from graphterm.corpus.delimited import parse_delimited, split_on_tabs
from graphterm.corpus.encodings import decode
from graphterm.corpus.problems import UnusableFileError

Rows = list[list[str]]

HIDDEN = " (hidden)"  # after the title of such a sheet

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
TABLE_SUFFIXES = (*_SEPARATORS, ".xlsx")
_NOT_LISTS = (".xls", ".ods", ".doc", ".docx", ".pdf", ".rtf", ".html", ".htm")
# Around a table that was copied from a chat or a README, and under its header.
_MARKDOWN_RULE = re.compile(r"```\w*|\|(?: *:?-{3,}:? *\|)+")


def parse_sheets(data: bytes, suffix: str, encoding: str | None) -> dict[str, Rows]:
    """The sheets that are not empty, by title. A text file is one sheet, with no title."""
    if suffix in _NOT_LISTS:
        raise UnusableFileError(f"a list cannot be a {suffix} file; save it as TXT, CSV or XLSX")
    if suffix == ".xlsx":
        from graphterm.corpus.excel import parse_workbook

        sheets = parse_workbook(data, hidden=False)
    elif suffix in _SEPARATORS:
        sheets = {"": parse_delimited(decode(data, encoding), usual=_SEPARATORS[suffix])}
    else:
        sheets = {"": split_on_tabs(decode(data, encoding))}
    return {title: kept for title, rows in sheets.items() if (kept := _tidy(rows))}


def _tidy(rows: Rows) -> Rows:
    trimmed = ([cell.strip() for cell in row] for row in rows)
    return [row for row in trimmed if any(row) and not _MARKDOWN_RULE.fullmatch("".join(row[:2]))]
