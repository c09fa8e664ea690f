"""The term table as a file: for a spreadsheet, a program, a translator's tool or a segmenter."""

import csv
import html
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
from graphterm.export.cells import guarded, plain_columns
from graphterm.export.files import STANDARD_OUTPUT, check_writable, write_text

SUFFIX_FORMATS = ("csv", "tsv", "xlsx", "json", "tbx", "txt")
FORMATS = (*SUFFIX_FORMATS, "jieba", "pkuseg")

_Columns = dict[str, list[Any]]


def check_output(path: str | os.PathLike[str], format: str | None = None) -> None:
    """Raise now if `write_terms` could not tell the format or write the path."""
    check_writable(path)
    _choose_format(path, format)


def write_terms(
    table: pd.DataFrame, path: str | os.PathLike[str], *, format: str | None = None
) -> None:
    """Write the table in `format`, by default the one that the suffix names.

    The path "-" is standard output, as TSV unless `format` says otherwise.
    """
    format = _choose_format(path, format)
    if format == "xlsx":
        from graphterm.export.workbook import Sheet, write_workbook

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
        if suffix not in SUFFIX_FORMATS:
            endings = ", ".join(f".{name}" for name in SUFFIX_FORMATS)
            raise GraphtermError(f"cannot tell the format of {path}: end its name in {endings}")
        return suffix
    if format.lower() not in FORMATS:
        raise unknown("format", format, FORMATS)
    if piped and format.lower() == "xlsx":
        raise GraphtermError("a workbook cannot go to standard output: name an .xlsx file")
    return format.lower()


class _Echo:
    """Lets `csv.writer` hand back each line instead of writing it."""

    def write(self, line: str) -> str:
        return line


def _delimited(columns: _Columns, *, separator: str) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=separator, lineterminator="\n")
    for row in chain([tuple(columns)], zip(*columns.values(), strict=True)):
        yield writer.writerow([guarded(v) if isinstance(v, str) else v for v in row])


def _records(columns: _Columns) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _variants(record: dict[str, Any]) -> list[str]:
    return [variant for variant in (record.get("variants") or "").split("|") if variant]


def _json(columns: _Columns) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    yield "["
    for place, record in enumerate(_records(columns)):
        yield f"{',' if place else ''}\n{encode(record)}"
    yield "\n]\n"


def _lines(columns: _Columns) -> Iterator[str]:
    return (f"{term}\n" for term in columns["term"])


def _user_dictionary(columns: _Columns) -> Iterator[str]:
    """A spelling a line. Given no frequency, jieba works out one that keeps the word whole."""
    spellings = dict.fromkeys(s for r in _records(columns) for s in (r["term"], *_variants(r)))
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


def _tbx(columns: _Columns) -> Iterator[str]:
    """TBX-Basic as of ISO 30042:2008: an entry a term, with its example and its variants."""
    escape = partial(html.escape, quote=False)
    if not columns["term"]:
        message = "there are no terms, and some tools refuse a TBX file with no entry"
        warnings.warn(message, GraphtermWarning, stacklevel=2)
    yield _TBX_START.format(language=html.escape(next(iter(columns["language"]), "en")))
    for rank, record in enumerate(_records(columns), 1):
        figures = (f"{k}: {v}" for k, v in record.items() if isinstance(v, int | float))
        example = escape(record["example"])
        context = f'<descrip type="context">{example}</descrip>' if example else ""
        variants = "".join(
            f'<tig><term>{escape(variant)}</term><termNote type="termType">variant</termNote></tig>'
            for variant in _variants(record)
        )
        yield (
            f'<termEntry id="t{rank}"><note>{escape("; ".join(figures))}</note>'
            f'<langSet xml:lang="{html.escape(record["language"])}">'
            f"<tig><term>{escape(record['term'])}</term>{context}</tig>{variants}"
            "</langSet></termEntry>\n"
        )
    yield "</body></text>\n</martif>\n"


_TBX_START = """\
<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX-Basic" xml:lang="{language}">
<martifHeader>
<fileDesc><sourceDesc><p>Terms extracted by graphterm</p></sourceDesc></fileDesc>
<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
</martifHeader>
<text><body>
"""

_TEXT_FORMATS: dict[str, Callable[[_Columns], Iterator[str]]] = {
    "csv": partial(_delimited, separator=","),
    "tsv": partial(_delimited, separator="\t"),
    "json": _json,
    "tbx": _tbx,
    "txt": _lines,
    "jieba": _user_dictionary,
    "pkuseg": _user_dictionary,
}
