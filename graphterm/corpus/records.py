"""Tables and JSON to documents: a row is a document, and some columns hold its text."""

import re
from collections.abc import Sequence

from graphterm.corpus import headings, own_output
from graphterm.corpus.headings import could_be_header
from graphterm.corpus.json_records import Record
from graphterm.corpus.language_names import is_parallel_header, parallel_columns
from graphterm.corpus.problems import (
    BrokenFileError,
    UnusableFileError,
    notice,
    shorten,
    some,
)
from graphterm.corpus.tables import Rows
from graphterm.corpus.text_columns import named_columns, prose_columns
from graphterm.corpus.typesetting import without_typesetting

_OPENING_TAG = re.compile(
    r"\s*<(?:!doctype|html|body|article|section|div|p|h[1-6]|[ou]l|table|span|strong|b)[\s>]", re.I
)


def texts_of_sheets(
    sheets: dict[str, Rows], *, text_column: str | None, file: str
) -> list[tuple[str, str]]:
    """The ids and texts of the sheets that have a heading for text or hold sentences."""
    tables = {title: _records_of(rows, text_column, file) for title, rows in sheets.items()}
    wanted = set(headings.LIKELY_TEXT)
    if text_column:
        wanted = {headings.fold(name) for name in (text_column, *text_column.split(","))}
    # Beside sheets of prose, one with none is a cover, a note or a list of choices.
    prose = {
        title: records
        for title, records in tables.items()
        if (records and wanted.intersection(records[0]))
        or (not text_column and (_has_sentence(records) or _is_bilingual(records)))
    }
    texts = {}
    for title, records in (prose or tables).items():
        place = f"{file}, sheet {title}" if len(tables) > 1 else file
        try:
            texts[title] = texts_of_records(records, text_column=text_column, file=place)
        except UnusableFileError:
            if len(tables) == 1:
                raise
    if texts and (others := [title for title in tables if title not in texts]):
        notice(f"{file}: skipped sheets with no column of text: {some(others)}")
    return [row for rows in texts.values() for row in rows]


def _has_sentence(records: list[Record]) -> bool:
    return not could_be_header(cell for record in records for cell in record.values())


def _is_bilingual(records: list[Record]) -> bool:
    return bool(records and parallel_columns(list(records[0])))


def _records_of(rows: Rows, text_column: str | None, file: str) -> list[Record]:
    """The rows below the header, by heading. A column with no heading goes by its number."""
    place = _find_header(rows, text_column)
    header = [] if place is None else [headings.fold(cell) for cell in rows[place]]
    body = rows if place is None else [row for row in rows[place + 1 :] if row != rows[place]]
    own_output.check_columns(header)
    above = [cell for row in rows[: place or 0] for cell in row if not could_be_header([cell])]
    if above:
        notice(f"{file}: skipped text above the header: {some([shorten(c, 20) for c in above])}")
    if len(header) == 1 and body and not (text_column or header[0] in headings.KNOWN):
        notice(f"{file}: took {header[0]!r} for a heading, not a document")
    names: dict[str, None] = {}
    for number in range(1, max(map(len, rows)) + 1):
        name = (header[number - 1] if number <= len(header) else "") or str(number)
        names[f"{name} ({number})" if name in names else name] = None
    for row in body:
        if header and any(row[len(header) :]):
            raise BrokenFileError(
                f"the row that starts {shorten(row[0], 20)!r} has more cells than the header; "
                "give each column a heading, and quote text that holds the separator"
            )
    return [dict(zip(names, row, strict=False)) for row in body]


def _find_header(rows: Rows, text_column: str | None) -> int | None:
    top = rows[: headings.ROWS_SEARCHED]
    known = headings.KNOWN | {headings.fold(text_column)} if text_column else headings.KNOWN
    for place, row in enumerate(top):
        is_known = (not cell.isdigit() and headings.fold(cell) in known for cell in row)
        if could_be_header(row) and (any(is_known) or is_parallel_header(rows, place)):
            return place
    # Titles fill fewer cells than the table below them.
    filled = [sum(map(bool, row)) for row in top]
    place = next(place for place, count in enumerate(filled) if count >= min(max(filled), 2))
    if not _is_all_headings(top[place]):
        return None
    # Headings that span several columns leave gaps, and the columns' own stand below them.
    spans = place + 2 < len(top) and filled[place + 1] > filled[place]
    if spans and _is_all_headings(top[place + 1]) and not could_be_header(top[place + 2]):
        return place + 1
    return place


def _is_all_headings(row: list[str]) -> bool:
    return could_be_header(row) and not any(cell.isdigit() for cell in row)


def texts_of_records(
    records: Sequence[Record], *, text_column: str | None, file: str
) -> list[tuple[str, str]]:
    """The id (empty if there is none) and the text of each record that has text."""
    columns = list(dict.fromkeys(column for record in records for column in record))
    own_output.check_columns(columns)
    if not records:
        raise UnusableFileError("no text")
    if text_column:
        chosen = named_columns(text_column, columns)
    else:
        chosen = prose_columns(records, columns, file=file)
    texts, blank = [], []
    for number, record in enumerate(records, 1):
        name = record.get(headings.ID, "").strip()
        text = _as_document([_as_prose(record[column]) for column in chosen if record.get(column)])
        if text.strip():
            texts.append((name, text))
        else:
            blank.append(shorten(name) or f"record {number}")
    if blank and texts:
        notice(f"{file}: skipped, with nothing under {some(chosen)}: {some(blank)}")
    return texts


def _as_document(parts: list[str]) -> str:
    if len(parts) > 1:  # a table may hold one text twice: as HTML, say, or cut into sentences
        distinct: dict[str, str] = {}
        for part in parts:
            distinct.setdefault("".join(part.split()), part)
        parts = list(distinct.values())
    return without_typesetting("\n\n".join(parts))


def _as_prose(cell: str) -> str:
    """Crawlers and content systems export a page's HTML as a cell."""
    if not (_OPENING_TAG.match(cell) and "</" in cell):
        return cell
    from graphterm.corpus.html import html_text

    return html_text(cell)
