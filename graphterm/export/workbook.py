"""Tables as an Excel workbook."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from io import BytesIO
from tempfile import TemporaryDirectory

import pandas as pd
from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.export.cells import plain_columns
from graphterm.export.files import replacing

MAX_ROWS = 1_048_575  # Excel's limit, less the header
_WIDEST_COLUMN = 80
_ROWS_MEASURED = 1000
_TRUNCATED = -2  # what XlsxWriter returns for text beyond a cell's 32,767 characters


@dataclass(frozen=True)
class Sheet:
    """A table under a frozen header with filters. `hints` pop up in the columns that they name."""

    name: str
    table: pd.DataFrame
    hidden: bool = False
    wrap: bool = False
    hints: Mapping[str, str] = field(default_factory=dict)


def write_workbook(sheets: Sequence[Sheet], path: str | os.PathLike[str]) -> None:
    """Write the sheets atomically. Text never becomes a formula, a link or a number."""
    if (rows := max(len(sheet.table) for sheet in sheets)) > MAX_ROWS:
        raise GraphtermError(
            f"cannot write {path}: a sheet holds {MAX_ROWS:,} rows, not {rows:,}; "
            "ask for fewer terms or write a .csv file"
        )
    with replacing(path) as temporary, TemporaryDirectory() as scratch:
        packed = BytesIO()
        book = Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        book.set_properties({"created": datetime(2000, 1, 1)})  # the clock would change the bytes
        for sheet in sheets:
            _add_sheet(book, sheet)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError inside, such as a full disk
        temporary.write_bytes(packed.getbuffer())


def _add_sheet(book: Workbook, sheet: Sheet) -> None:
    page = book.add_worksheet(sheet.name)
    # One at a time, because columns may share a heading.
    singles = (sheet.table.iloc[:, [place]] for place in range(sheet.table.shape[1]))
    columns = [plain_columns(single, keep_lines=True).popitem() for single in singles]
    heading = book.add_format({"bold": True, "bottom": 1})
    body = book.add_format({"text_wrap": True, "valign": "top"}) if sheet.wrap else None
    last_row = len(sheet.table)
    for place, (name, values) in enumerate(columns):
        page.set_column(place, place, _width(name, values), body)
        page.write_string(0, place, name, heading)
        if name in sheet.hints:
            hint = {"validate": "any", "input_message": sheet.hints[name]}
            page.data_validation(1, place, last_row, place, hint)
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, last_row, len(columns) - 1)
    if sheet.hidden:
        page.very_hidden()  # not offered by Excel's Unhide command

    truncated = 0
    for row, values_in_row in enumerate(zip(*(values for _, values in columns), strict=True), 1):
        for place, value in enumerate(values_in_row):
            if value is None or value == "":
                continue
            if isinstance(value, str):
                truncated += page.write_string(row, place, value) == _TRUNCATED
            else:
                page.write(row, place, value)
    if truncated:
        message = f"{truncated:,} cell(s) were cut to the 32,767 characters that Excel allows"
        warnings.warn(message, GraphtermWarning, stacklevel=2)


def _width(name: str, values: Sequence[object]) -> int:
    """Wide enough for the heading beside its filter button, and for the first rows."""
    widths = (
        cell_len(value) if isinstance(value, str) else min(len(str(value)), 11)
        for value in values[:_ROWS_MEASURED]
    )
    return min(max(cell_len(name) + 2, max(widths, default=0)) + 2, _WIDEST_COLUMN)
