"""Ranking files, for what `read_terms` does not give: names and example sentences."""

import os
from collections.abc import Sequence
from pathlib import Path

from graphterm.corpus import headings, read_rows, read_text
from graphterm.corpus.files import StrPath, suffix_of
from graphterm.corpus.json_records import JSON_SUFFIXES, parse_records
from graphterm.corpus.problems import naming
from graphterm.corpus.tables import TABLE_SUFFIXES
from graphterm.errors import GraphtermError


def named(paths: Sequence[StrPath]) -> dict[str, StrPath]:
    """Each file by its name with no suffix, or by its path if the names would clash."""
    for names in ([Path(path).stem for path in paths], [os.fspath(path) for path in paths]):
        if len(set(names)) == len(names):
            return dict(zip(names, paths, strict=True))
    raise GraphtermError(f"{max(names, key=names.count)} is given twice")


def read_examples(path: StrPath, *, encoding: str | None = None) -> dict[str, str]:
    """Each term's sentence, if the file has the columns `term` and `example`."""
    records: list[dict[str, str]] = []
    if suffix_of(path) in JSON_SUFFIXES:
        with naming(path):
            records = parse_records(read_text(path, encoding=encoding), bare="term")
    elif suffix_of(path) in TABLE_SUFFIXES:
        rows = read_rows(path, encoding=encoding)
        for place, row in enumerate(rows[: headings.ROWS_SEARCHED], 1):
            header = ["term" if h in headings.TERM else h for h in map(headings.fold, row)]
            if "term" in header and "example" in header:
                records = [dict(zip(header, below, strict=False)) for below in rows[place:]]
                break
    return {
        _unguarded(record.get("term", "")): _unguarded(record["example"])
        for record in records
        if record.get("example")
    }


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
