"""The file that holds a list of delimiters: a stop list, or a table with a column for each side."""

import re
from pathlib import Path

from graphterm.candidates.chunks import Delimiters
from graphterm.corpus import headings, read_terms
from graphterm.corpus.delimited import parse_delimited
from graphterm.corpus.encodings import decode
from graphterm.corpus.files import read_bytes, suffix_of
from graphterm.corpus.problems import BrokenFileError, naming, shorten
from graphterm.corpus.tables import Rows, parse_sheets
from graphterm.corpus.term_lists import label_of, without_total

SIDES = ("predecessor", "successor")
_WORD_HEADINGS = ("word", "delimiter", "term")
_BETWEEN_HEADINGS = re.compile(
    r"(?:prede|suc)cessors?[\" ]*([\t,;|])[^\n]{0,200}(?:prede|suc)cessor", re.IGNORECASE
)
# A spreadsheet may add decimals or an exponent, or group the thousands.
_COUNT = re.compile(r"(\d[\d.,' ]*)(?:e\+?\d+)?")


def read_delimiters(path: Path, *, encoding: str | None = None) -> Delimiters:
    """Read a table from `learn-delimiters`, or a stop list, whose words delimit on both sides."""
    with naming(path):
        sheets = _sheets(path, encoding)
        for rows in sheets:
            for place, row in enumerate(rows[: headings.ROWS_SEARCHED], 1):
                header = [headings.fold(cell).removesuffix("s") for cell in row]
                if set(SIDES) & set(header) and sum(map(bool, header)) > 1:
                    return _by_side(header, without_total(rows[place:], path))
        if any(map(_has_two_sides, sheets)):
            raise BrokenFileError("head its three columns word, predecessor and successor")
    words = frozenset(read_terms(path, encoding=encoding))
    return Delimiters(words, words)


def _sheets(path: Path, encoding: str | None) -> list[Rows]:
    data, suffix = read_bytes(path), suffix_of(path)
    sheets = list(parse_sheets(data, suffix, encoding).values())
    if suffix != ".xlsx":
        # The headings tell the separator, whatever the file is called and however few its rows.
        text = decode(data, encoding)
        if found := _BETWEEN_HEADINGS.search(text):
            rows = parse_delimited(f"sep={found[1]}\n{text}", usual=found[1])
            return [[row for row in rows if "".join(row).strip()]]
    return sheets


def _by_side(header: list[str], rows: Rows) -> Delimiters:
    word = next((name for name in _WORD_HEADINGS if name in header), "word")
    for name in (word, *SIDES):
        if name not in header:
            raise BrokenFileError(f"no column is headed `{name}`")
    sides: dict[str, set[str]] = {side: set() for side in SIDES}
    for row in rows:
        cells = dict.fromkeys(header, "") | dict(zip(header, map(str.strip, row), strict=False))
        if not cells[word]:
            continue
        if not any(cells[side] for side in SIDES):
            raise BrokenFileError(
                f"{shorten(cells[word])} has no side; write 1 or 0 under predecessor and successor"
            )
        for side in SIDES:
            if (delimits := _mark(cells[side])) is None:
                found = f"{shorten(cells[word])} has {shorten(cells[side])!r}"
                raise BrokenFileError(f"{found} under {side}; write 1 or 0")
            if delimits:
                sides[side].add(cells[word])
    if not any(sides.values()):
        raise BrokenFileError("holds no word that delimits")
    return Delimiters(*map(frozenset, sides.values()))


def _mark(cell: str) -> bool | None:
    """Whether a count, a yes or a no makes the word a delimiter; None for anything else."""
    cell = headings.fold(cell)
    if count := _COUNT.fullmatch(cell):
        return bool(re.search("[1-9]", count[1]))
    return label_of(cell) if cell else False


def _has_two_sides(rows: Rows) -> bool:
    """Whether a table is a learned list that has lost its headings."""
    marked = (
        len(row) > 2 and all(cell and _mark(cell) is not None for cell in row[1:3]) for row in rows
    )
    return 2 * sum(marked) > len(rows)
