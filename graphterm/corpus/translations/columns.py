"""The units of a table or JSON file that has a column for each language."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from graphterm.corpus import headings, own_output
from graphterm.corpus.encodings import decode
from graphterm.corpus.json_records import JSON_SUFFIXES, parse_records
from graphterm.corpus.language_names import Named, is_parallel_header, parallel_columns
from graphterm.corpus.problems import UnusableFileError, notice, some
from graphterm.corpus.tables import Rows, parse_sheets
from graphterm.corpus.translations.units import HAN, LATIN, Unit, plain

_SAMPLE_ROWS = 1000
_MOST_KEYS = 200  # each object may have keys of its own, which are no columns
_UNEVEN = 3  # times the bytes of the other column, past which neither is the other's translation


def table_units(data: bytes, suffix: str, encoding: str | None, *, file: str) -> Iterator[Unit]:
    """Nothing, if no sheet has such columns."""
    if suffix in JSON_SUFFIXES:
        sheets = {"": _json_rows(decode(data, encoding))}
    else:
        sheets = parse_sheets(data, suffix, encoding)
    try:
        tables = {title: table for title, rows in sheets.items() if (table := _parallel(rows))}
    except UnusableFileError:
        return
    if tables and (others := [title for title in sheets if title not in tables]):
        notice(f"{file}: skipped sheets with no column for each language: {some(others)}")
    for groups, rows in tables.values():
        for row in rows:
            for group in groups:
                yield [(named, plain(row[at])) for at, named in group.items() if at < len(row)]


def _json_rows(text: str) -> Rows:
    records = parse_records(text, bare=headings.TEXT)
    header = [key for key, _ in Counter(chain.from_iterable(records)).most_common(_MOST_KEYS)]
    return [header, *([record.get(key, "") for key in header] for record in records)]


def _parallel(rows: Rows) -> tuple[list[dict[int, Named]], Rows] | None:
    """The groups of columns, and the rows below their header."""
    for place, row in enumerate(rows[: headings.ROWS_SEARCHED]):
        own_output.check_columns([headings.fold(cell[:20]) for cell in row])
        if is_parallel_header(rows, place):
            return parallel_columns(row), [below for below in rows[place + 1 :] if below != row]
    group = _by_script(rows[:: len(rows) // _SAMPLE_ROWS + 1])
    return ([group], rows) if group else None


def _by_script(rows: Rows) -> dict[int, Named]:
    """With no telling header: the largest column in each script, if their sizes agree."""
    largest: dict[Named, tuple[int, int]] = {}
    for place in range(max(map(len, rows))):
        cells = [row[place] for row in rows if place < len(row) and row[place]]
        chinese = {cell for cell in cells if HAN.search(cell)}
        english = {cell for cell in set(cells) - chinese if _is_wording(cell)}
        for named, distinct in ((Named.CHINESE, chinese), (Named.ENGLISH, english)):
            if 2 * len(distinct) >= len(cells) > 0:  # labels repeat
                size = sum(len(cell.encode()) for cell in distinct)
                largest[named] = max(largest.get(named, (0, 0)), (size, place))
    sizes, places = zip(*largest.values(), strict=True) if largest else ((), ())
    if len(set(places)) < 2 or max(sizes) > _UNEVEN * min(sizes):
        return {}
    return dict.fromkeys(places, Named.NOTHING)


def _is_wording(cell: str) -> bool:
    """Not a key, a file's name or an address."""
    return bool(LATIN.search(cell)) and (
        " " in cell or cell.rstrip(".!?").replace("-", "").isalpha()
    )
