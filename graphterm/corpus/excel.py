"""Rows of an Excel workbook."""

import warnings

import openpyxl
from openpyxl.utils.escape import unescape

from graphterm.corpus import limits
from graphterm.corpus.office import checked_archive
from graphterm.corpus.problems import parsing


def parse_workbook(data: bytes, *, hidden: bool) -> dict[str, list[list[str]]]:
    """Each sheet's rows from the first, empty ones too. A formula gives its saved value."""
    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    with parsing("an XLSX file"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl remarks on styles, which are not read
        workbook = openpyxl.load_workbook(checked_archive(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible" and not hidden:
                continue
            sheet.reset_dimensions()  # some programs declare a wrong size
            rows = sheets[sheet.title] = []
            for row in sheet.iter_rows(values_only=True):
                cells += len(row) or 1
                limits.check_count(cells, limits.MAX_CELLS, "cells")
                limits.check_count(len(rows) + 1, limits.MAX_ROWS, "rows in a sheet")
                rows.append(["" if value is None else _as_text(value) for value in row])
    return sheets


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unescape(str(value)).replace("\r\n", "\n").strip()  # Excel saves a CR as _x000D_
