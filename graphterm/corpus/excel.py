"""Rows of an Excel workbook."""

import warnings
from io import BytesIO

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.escape import unescape

from graphterm.corpus import limits
from graphterm.corpus.office import checked_archive, xml_parts
from graphterm.corpus.problems import parsing
from graphterm.corpus.superscripts import raised, without_note_marks
from graphterm.corpus.tables import HIDDEN


def parse_workbook(data: bytes, *, hidden: bool) -> dict[str, list[list[str]]]:
    """Each sheet's rows from the first, empty ones too. A formula gives its saved value.

    `hidden` adds the sheets that a program keeps for itself, and that Excel does not offer to show.
    """
    sheets: dict[str, list[list[str]]] = {}
    cells = 0
    with parsing("an XLSX file"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl remarks on styles, which are not read
        archive = checked_archive(data)
        _check_tags(archive)
        raises = any(b'"superscript"' in part for part in xml_parts(archive))  # slower to read
        workbook = openpyxl.load_workbook(archive, read_only=True, data_only=True, rich_text=raises)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "veryHidden" and not hidden:
                continue
            sheet.reset_dimensions()  # some programs declare a wrong size
            rows = sheets[sheet.title + HIDDEN * (sheet.sheet_state == "hidden")] = []
            for row in sheet.iter_rows(values_only=True):
                cells += len(row) or 1
                _check_size(cells=cells, rows=len(rows) + 1)  # with the gaps, which have no tags
                rows.append(["" if value is None else _as_text(value) for value in row])
    return sheets


def _check_tags(archive: BytesIO) -> None:
    cells = 0
    for part in xml_parts(archive):
        cells += sum(map(part.count, (b"<c ", b"<c>", b"<c/")))
        _check_size(cells=cells, rows=sum(map(part.count, (b"<row ", b"<row>", b"<row/"))))


def _check_size(*, cells: int, rows: int) -> None:
    limits.check_count(cells, limits.MAX_CELLS, "cells")
    limits.check_count(rows, limits.MAX_ROWS, "rows in a sheet")


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, CellRichText):
        runs = (raised(str(run)) if _is_raised(run) else str(run) for run in value)
        value = without_note_marks("".join(runs))
    return unescape(str(value)).replace("\r\n", "\n").strip()  # Excel saves a CR as _x000D_


def _is_raised(run: object) -> bool:
    return isinstance(run, TextBlock) and getattr(run.font, "vertAlign", "") == "superscript"
