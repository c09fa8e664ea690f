"""Rows of CSV or TSV text, whichever separator it was saved with."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from graphterm.corpus import headings, limits
from graphterm.corpus.problems import BrokenFileError

_SEPARATORS = ",\t;|"
_ONE_COLUMN = "\x1f"  # a separator that no text holds, so that quotes still count
_EXCEL_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"(?:[^"]|"")++"')
_NEEDS_QUOTES = re.compile('[",;]')
_SAMPLE_ROWS = 200


def parse_delimited(text: str, *, usual: str) -> list[list[str]]:
    """Split into rows and cells. `usual` is the separator that the file's extension promises."""
    previous_limit = csv.field_size_limit(limits.MAX_BYTES)
    try:
        if hint := _EXCEL_HINT.match(text):
            return _parse(text[hint.end() :], hint[1])
        return _parse(text, _find_separator(text, usual))
    finally:
        csv.field_size_limit(previous_limit)


def split_on_tabs(text: str, separator: str = "\t") -> list[list[str]]:
    """Split where a quote is usually just a character.

    Quotes around a whole cell are a program's if the cell needs them, or most rows have some.
    """
    rows = [line.split(separator) for line in text.split("\n")]
    quoted = sum(any(map(_QUOTED.fullmatch, row)) for row in rows)
    habit = 2 * quoted > sum(map(any, rows))
    return [[_unquoted(cell, habit=habit) for cell in row] for row in rows] if quoted else rows


def _unquoted(cell: str, *, habit: bool) -> str:
    if _QUOTED.fullmatch(cell) and (habit or _NEEDS_QUOTES.search(cell[1:-1])):
        return cell[1:-1].replace('""', '"')
    return cell


def _parse(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        if separator in ("\t", _ONE_COLUMN):  # in these, a quote is often just a character
            return split_on_tabs(text, separator)
        raise BrokenFileError(
            f'line {line}: a quoted cell does not end properly; write a " inside one as ""'
        ) from error
    return rows


def _find_separator(text: str, usual: str) -> str:
    """The separator that uncovers a known heading, or else gives most rows the same width.

    `csv.Sniffer` is no use here: it splits a list of terms at a letter, and prose at its commas.
    """
    scores, source = {}, io.StringIO(text)
    for separator in dict.fromkeys(usual + _SEPARATORS + _ONE_COLUMN):
        source.seek(0)
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
        rows = list(islice((row for row in reader if "".join(row).strip()), _SAMPLE_ROWS))
        if separator != _ONE_COLUMN:
            widths = Counter(len(row) for row in rows if len(row) > 1)
            regular = max(widths.values(), default=0) / max(len(rows), 1)
            top = [row for row in rows[: headings.ROWS_SEARCHED] if len(row) > 1]
        else:
            regular, top = 0.5, rows[:1]
        headed = any(headings.fold(cell[:20]) in headings.KNOWN for row in top for cell in row)
        scores[separator] = (headed, regular, separator == _ONE_COLUMN)
    return max(scores, key=scores.__getitem__)
