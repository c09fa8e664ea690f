"""Tables and JSON to documents: a row is a document, and one column holds its text."""

import re
from collections import Counter
from collections.abc import Sequence

from graphterm.corpus import headings, own_output
from graphterm.corpus.json_records import Record
from graphterm.corpus.problems import (
    BrokenFileError,
    UnusableFileError,
    notice,
    shorten,
    some,
)
from graphterm.corpus.tables import Rows

_LETTERS = re.compile(r"[^\W\d_]+")
_CODE = re.compile(r"(?=[!-~]*?[\d/_@])[!-~]++")  # an id, date, address or hash
_SENTENCE_MARK = re.compile(r"[。，；！？]|\w [\w ]+[.!?]$")
_OPENING_TAG = re.compile(
    r"\s*<(?:!doctype|html|body|article|section|div|p|h[1-6]|[ou]l|table|span|strong|b)[\s>]", re.I
)
_LONGEST_HEADING = 40
_CLEAR_LEAD = 3  # times the text of the next column, for a column to be chosen unasked


def texts_of_sheets(
    sheets: dict[str, Rows], *, text_column: str | None, file: str
) -> list[tuple[str, str]]:
    """The ids and texts of the sheets that have a column for text, or if none has, of them all."""
    tables = {title: _records_of(rows, text_column, file) for title, rows in sheets.items()}
    wanted = set(headings.LIKELY_TEXT)
    if text_column:
        wanted = {headings.fold(name) for name in (text_column, *text_column.split(","))}
    headed = {t: table for t, table in tables.items() if table and wanted.intersection(table[0])}
    texts = {}
    for title, records in (headed or tables).items():
        place = f"{file}, sheet {title}" if len(tables) > 1 else file
        try:
            texts[title] = texts_of_records(records, text_column=text_column, file=place)
        except UnusableFileError:
            if len(tables) == 1:
                raise
    if not headed:  # beside sheets of sentences, one with none is a cover or a note
        texts = {title: rows for title, rows in texts.items() if _has_sentence(rows)} or texts
    if texts and (others := [title for title in tables if title not in texts]):
        notice(f"{file}: skipped sheets with no column of text: {some(others)}")
    return [row for rows in texts.values() for row in rows]


def _has_sentence(texts: list[tuple[str, str]]) -> bool:
    return not _could_be_header([text for _, text in texts])


def _records_of(rows: Rows, text_column: str | None, file: str) -> list[Record]:
    """The rows below the header, by heading. A column with no heading goes by its number."""
    place = _find_header(rows, text_column)
    header = [] if place is None else [headings.fold(cell) for cell in rows[place]]
    body = rows if place is None else [row for row in rows[place + 1 :] if row != rows[place]]
    own_output.check_columns(header)
    above = [cell for row in rows[: place or 0] for cell in row if not _could_be_header([cell])]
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
        if _could_be_header(row) and any(
            not cell.isdigit() and headings.fold(cell) in known for cell in row
        ):
            return place
    # Titles fill fewer cells than the table below them.
    filled = [sum(map(bool, row)) for row in top]
    place = next(place for place, count in enumerate(filled) if count >= min(max(filled), 2))
    if not _is_all_headings(top[place]):
        return None
    # Headings that span several columns leave gaps, and the columns' own stand below them.
    spans = place + 2 < len(top) and filled[place + 1] > filled[place]
    if spans and _is_all_headings(top[place + 1]) and not _could_be_header(top[place + 2]):
        return place + 1
    return place


def _is_all_headings(row: list[str]) -> bool:
    return _could_be_header(row) and not any(cell.isdigit() for cell in row)


def _could_be_header(row: list[str]) -> bool:
    return all(len(cell) <= _LONGEST_HEADING and not _SENTENCE_MARK.search(cell) for cell in row)


def texts_of_records(
    records: Sequence[Record], *, text_column: str | None, file: str
) -> list[tuple[str, str]]:
    """The id (empty if there is none) and the text of each record that has text."""
    columns = list(dict.fromkeys(column for record in records for column in record))
    own_output.check_columns(columns)
    if not records:
        raise UnusableFileError("no text")
    if text_column:
        chosen = _named_columns(text_column, columns)
    else:
        chosen = [headings.TEXT if headings.TEXT in columns else _text_column(records, file)]
    texts, blank = [], []
    for number, record in enumerate(records, 1):
        name = record.get(headings.ID, "").strip()
        text = "\n\n".join(_as_prose(record[column]) for column in chosen if column in record)
        if text.strip():
            texts.append((name, text))
        else:
            blank.append(shorten(name) or f"record {number}")
    if blank and texts:
        notice(f"{file}: skipped, with nothing under {some(chosen)}: {some(blank)}")
    return texts


def _as_prose(cell: str) -> str:
    """Crawlers and content systems export a page's HTML as a cell."""
    if not (_OPENING_TAG.match(cell) and "</" in cell):
        return cell
    from graphterm.corpus.html import html_text

    return html_text(cell)


def _named_columns(text_column: str, columns: list[str]) -> list[str]:
    whole = headings.fold(text_column)
    names = [whole] if whole in columns else [name.strip() for name in whole.split(",")]
    for name in names:
        if name not in columns:
            choices = some([shorten(column, 30) for column in columns], most=20)
            raise BrokenFileError(f"no column {name!r} for --text-column; it has {choices}")
    return names


def _text_column(records: Sequence[Record], file: str) -> str:
    """The column with clearly the most text."""
    sizes: Counter[str] = Counter()
    for record in records:
        for column, cell in record.items():
            if column != headings.ID and not _CODE.fullmatch(cell):
                # In UTF-8, a Chinese character weighs about what its English translation does.
                sizes[column] += sum(len(word.encode()) for word in _LETTERS.findall(cell))
    ranked = [column for column, size in sizes.most_common() if size]
    if not ranked:
        raise UnusableFileError("no column of text")
    rivals = [column for column in ranked if sizes[column] * _CLEAR_LEAD > sizes[ranked[0]]]
    likely = [column for column in rivals if column in headings.LIKELY_TEXT] or rivals
    if len(likely) > 1:
        choices = some([shorten(column, 30) for column in likely])
        raise BrokenFileError(
            f"the text could be in any of the columns {choices}; "
            "name one, or several with commas, in --text-column"
        )
    if others := [shorten(column, 30) for column in ranked if column != likely[0]]:
        notice(f"{file}: read the column {likely[0]}, and not {some(others)} (see --text-column)")
    return likely[0]
