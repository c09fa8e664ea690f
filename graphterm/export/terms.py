"""The term table as a file: for a spreadsheet, a program, a translator's tool or a segmenter."""

import csv
import json
import os
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from graphterm.errors import GraphtermError, GraphtermWarning, unknown
from graphterm.export.cells import Columns, guarded, plain_columns, records
from graphterm.export.concepts import is_pairs
from graphterm.export.files import STANDARD_OUTPUT, check_writable, write_text
from graphterm.export.tbx import tbx
from graphterm.export.translation_tools import memoq_sheet, multiterm_sheet, omegat_glossary

SUFFIX_FORMATS = ("csv", "tsv", "xlsx", "json", "tbx", "txt")
FORMATS = (*SUFFIX_FORMATS, "multiterm", "memoq", "omegat", "jieba", "pkuseg")
_SHEETS = {"multiterm": multiterm_sheet, "memoq": memoq_sheet}
WORKBOOK_FORMATS = ("xlsx", *_SHEETS)


def check_output(path: str | os.PathLike[str], format: str | None = None) -> None:
    """Raise now if `write_terms` could not tell the format or write the path."""
    check_writable(path)
    _choose_format(path, format)


def write_terms(
    table: pd.DataFrame, path: str | os.PathLike[str], *, format: str | None = None
) -> None:
    """Write the table in `format`, by default the one that the suffix names.

    Parameters
    ----------
    table
        Terms in the column `term`, or pairs in `zh` and `en`, with any other columns.
    path
        The file, or "-" for standard output, which takes TSV unless `format` says otherwise.
    format
        One of `FORMATS`.
    """
    format = _choose_format(path, format)
    if format in WORKBOOK_FORMATS:
        from graphterm.export.workbook import Sheet, write_workbook

        if format in _SHEETS:
            table = _SHEETS[format](plain_columns(table, keep_lines=True))
        write_workbook([Sheet("terms", table)], path)
        return
    # Without a byte-order mark Excel reads a file in the system's legacy encoding.
    marked = format in ("csv", "tsv") and os.fspath(path) != STANDARD_OUTPUT
    pieces = _TEXT_FORMATS[format](plain_columns(table, keep_lines=format != "tsv"))
    write_text(pieces, path, encoding="utf-8-sig" if marked else "utf-8")


def _choose_format(path: str | os.PathLike[str], format: str | None) -> str:
    piped = os.fspath(path) == STANDARD_OUTPUT
    if format is None:
        suffix = "tsv" if piped else Path(path).suffix.lower().removeprefix(".")
        if suffix == "utf8":  # OmegaT's name for a glossary in UTF-8
            return "omegat"
        if suffix not in SUFFIX_FORMATS:
            endings = ", ".join(f".{name}" for name in SUFFIX_FORMATS)
            raise GraphtermError(f"cannot tell the format of {path}: end its name in {endings}")
        return suffix
    if format.lower() not in FORMATS:
        raise unknown("format", format, FORMATS)
    if piped and format.lower() in WORKBOOK_FORMATS:
        raise GraphtermError("a workbook cannot go to standard output: name an .xlsx file")
    if format.lower() in _SHEETS and Path(path).suffix.lower() in (".csv", ".tsv", ".txt"):
        raise GraphtermError(f"{path}: the {format} format is a workbook: name an .xlsx file")
    return format.lower()


class _Echo:
    """Lets `csv.writer` hand back each line instead of writing it."""

    def write(self, line: str) -> str:
        return line


def _delimited(columns: Columns, *, separator: str) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=separator, lineterminator="\n")
    # A column holds only strings or only numbers.
    cells = [map(guarded, v) if v and isinstance(v[0], str) else v for v in columns.values()]
    return map(writer.writerow, chain([map(guarded, columns)], zip(*cells, strict=True)))


def _variants(record: dict[str, Any]) -> list[str]:
    return [variant for variant in (record.get("variants") or "").split("|") if variant]


def _json(columns: Columns) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    yield "["
    for place, record in enumerate(records(columns)):
        yield f"{',' if place else ''}\n{encode(record)}"
    yield "\n]\n"


def _lines(columns: Columns) -> Iterator[str]:
    if is_pairs(columns):
        return (f"{zh}\t{en}\n" for zh, en in zip(columns["zh"], columns["en"], strict=True))
    return (f"{term}\n" for term in columns["term"])


def _user_dictionary(columns: Columns) -> Iterator[str]:
    """A spelling a line. Given no frequency, jieba works out one that keeps the word whole."""
    term = "zh" if is_pairs(columns) else "term"
    spellings = dict.fromkeys(s for r in records(columns) for s in (r[term], *_variants(r)) if s)
    # Both segmenters cut at white space first, and jieba would read "wind turbine" as the word
    # "wind" with the tag "turbine".
    spaced = []
    for spelling in spellings:
        if len(spelling.split()) > 1:
            spaced.append(spelling)
        else:
            yield f"{spelling}\n"
    if spaced:
        warnings.warn(
            f"a segmenter's dictionary cannot hold a space: left out {len(spaced):,} "
            f"spelling(s), such as {spaced[0]!r}",
            GraphtermWarning,
            stacklevel=2,
        )


_TEXT_FORMATS: dict[str, Callable[[Columns], Iterator[str]]] = {
    "csv": partial(_delimited, separator=","),
    "tsv": partial(_delimited, separator="\t"),
    "json": _json,
    "tbx": tbx,
    "omegat": omegat_glossary,
    "txt": _lines,
    "jieba": _user_dictionary,
    "pkuseg": _user_dictionary,
}
