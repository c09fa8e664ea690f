"""The judges' workbook: writing it, and reading it back once it is filled in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from graphterm.corpus.excel import parse_workbook
from graphterm.corpus.files import StrPath, read_bytes
from graphterm.corpus.headings import fold
from graphterm.corpus.problems import BrokenFileError, naming, notice, parsing, shorten, some
from graphterm.errors import GraphtermError
from graphterm.evaluation.sampling import SampledTerm, sheet_key
from graphterm.export.files import check_writable
from graphterm.export.workbook import Sheet, write_workbook

ANSWER_COLUMNS = ("judge 1", "judge 2", "decision")
_KEY_COLUMNS = ("term", "ranking", "rank", "drawn", "chance")
_HINTS = (
    *["Is it a term of this field? Type 1 or 0.\n是本领域的术语吗？填 1 或 0。"] * 2,
    "Where the judges differ, type 1 or 0.\n两人意见不同时，填 1 或 0。",
)

# Each sheet's rows, as text; a row's number is its place plus one.
_Pages = list[list[list[str]]]


@dataclass(frozen=True)
class FilledRow:
    """A sampled term and what was typed beside it. `number` is None if no row holds it."""

    item: SampledTerm
    number: int | None
    answers: tuple[str, ...]  # under each of ANSWER_COLUMNS


def check_new_sheet(path: StrPath) -> None:
    """Raise if `write_sheet` could not write there, or would destroy judges' answers."""
    if Path(path).suffix.lower() != ".xlsx":
        raise GraphtermError(f"{path}: the judges' workbook needs a name that ends in .xlsx")
    check_writable(path)
    if Path(path).is_file() and Path(path).stat().st_size:
        with naming(path):
            tables = list(_tables(_read_pages(path), ANSWER_COLUMNS))
        if not tables or any(tables):
            raise GraphtermError(
                f"{path} exists and is not a blank judges' workbook; choose another name"
            )


def is_sheet(path: StrPath) -> bool:
    """Whether `write_sheet` made this file."""
    if Path(path).suffix.lower() != ".xlsx":
        return False
    with naming(path):
        return any(_tables(_read_pages(path), _KEY_COLUMNS))


def write_sheet(sample: Sequence[SampledTerm], path: StrPath) -> None:
    """Write the workbook. Which ranking a term came from is on a hidden sheet."""
    check_new_sheet(path)
    shown = pd.DataFrame(
        [(item.term, item.example) for item in sample], columns=["term", "example"]
    )
    key = pd.DataFrame(
        [
            (item.term, name, rank, int(name in item.drawn_from), item.chance)
            for item in sample
            for name, rank in item.ranks.items()
        ],
        columns=list(_KEY_COLUMNS),
    )
    hints = dict(zip(ANSWER_COLUMNS, _HINTS, strict=True))
    shown[list(ANSWER_COLUMNS)] = ""
    sheets = [Sheet("judge", shown, wrap=True, hints=hints), Sheet("key", key, hidden=True)]
    write_workbook(sheets, path)


def read_sheet(path: StrPath) -> list[FilledRow]:
    """The sample with its answers. Rows and columns may have been sorted, moved or added to."""
    with naming(path):
        pages = _read_pages(path)
        sample = _read_key(pages)
        tables = list(_tables(pages, ("term", *ANSWER_COLUMNS)))
        if len(tables) != 1:
            raise BrokenFileError(
                f"{len(tables)} sheets have the headings term, {', '.join(ANSWER_COLUMNS)}; "
                "there must be one"
            )
        rows: dict[str, FilledRow] = {}
        strangers = []
        for number, (term, *answers) in tables[0].items():
            key = sheet_key(term)
            if key not in sample:  # a title, a total, or a term that a judge corrected
                strangers.append(f"{number} ({shorten(term, 20)!r})")
                continue
            if key in rows:
                raise BrokenFileError(
                    f"{shorten(term)!r} is in rows {rows[key].number} and {number}; keep one"
                )
            rows[key] = FilledRow(sample[key], number, tuple(answers))
    if strangers:
        notice(f"{path}: skipped rows that hold no sampled term: {some(strangers)}")
    # In the key's order, so that sorting the sheet cannot change a bootstrap interval.
    return [rows.get(key, FilledRow(item, None, ("", "", ""))) for key, item in sample.items()]


def _read_key(pages: _Pages) -> dict[str, SampledTerm]:
    entries: dict[str, list[list[str]]] = {}
    for cells in next(_tables(pages, _KEY_COLUMNS), {}).values():
        entries.setdefault(sheet_key(cells[0]), []).append(cells)
    if not entries:
        raise BrokenFileError(
            "not a workbook from `graphterm sample`, or its hidden sheet is gone "
            "(to score a ranking, give --gold)"
        )
    sample = {}
    with parsing("a judges' workbook"):
        for key, rows in entries.items():
            ranks = {name: int(rank) for _, name, rank, _, _ in rows}
            drawn_from = frozenset(name for _, name, _, drawn, _ in rows if int(drawn))
            sample[key] = SampledTerm(rows[0][0], "", ranks, drawn_from, float(rows[0][-1]))
    return sample


def _read_pages(path: StrPath) -> _Pages:
    return list(parse_workbook(read_bytes(path), hidden=True).values())


def _tables(pages: _Pages, columns: Sequence[str]) -> Iterator[dict[int, list[str]]]:
    """For each sheet with these headings: its cells under them by row number, where any is filled.

    The header is looked for in every row, since a careless sort moves it among the terms.
    """
    wanted = [column.replace(" ", "") for column in columns]
    for rows in pages:
        for header in rows:
            names = [fold(cell).replace(" ", "") for cell in header]
            if set(wanted) <= set(names):
                places = [names.index(name) for name in wanted]
                picked = {
                    number: [row[place] if place < len(row) else "" for place in places]
                    for number, row in enumerate(rows, 1)
                    if row != header
                }
                yield {number: cells for number, cells in picked.items() if any(cells)}
                break
