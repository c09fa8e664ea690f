"""Which columns of a table, or keys of a JSON file, hold its text."""

import re
from collections.abc import Sequence

from graphterm.corpus import headings
from graphterm.corpus.json_records import Record
from graphterm.corpus.language_names import Named, parallel_columns
from graphterm.corpus.problems import BrokenFileError, UnusableFileError, notice, shorten, some

_LETTER = re.compile(r"[^\W\d_]")
_CODE = re.compile(r"(?=[!-~]*?[\d/_@])[!-~]++")  # an id, date, address or hash
# After a word, and not after an initial or a page number as in lists of authors and references.
_ENDS_AS_PROSE = re.compile(r"(?:[a-z]{2}\)?[.!?]|[。！？])[”\"')）]?(?:</\w+>|\s)*$")
_CLEAR_LEAD = 3  # times the text of the next column, for a column to be read for its size alone


def named_columns(text_column: str, columns: list[str]) -> list[str]:
    """The columns that `--text-column` names."""
    whole = headings.fold(text_column)
    names = [whole] if whole in columns else [name.strip() for name in whole.split(",")]
    for name in names:
        if name not in columns:
            choices = some([shorten(column, 30) for column in columns], most=20)
            raise BrokenFileError(f"no column {name!r} for --text-column; it has {choices}")
    return names


def prose_columns(records: Sequence[Record], columns: list[str], *, file: str) -> list[str]:
    """Those headed as text or by language, those of sentences, and one with clearly most words."""
    if set(columns) - {headings.ID} == {headings.TEXT}:
        return [headings.TEXT]
    cells = {column: _wording(records, column) for column in columns if column != headings.ID}
    # In UTF-8, a Chinese character weighs about what its English translation does.
    sizes = {column: len("".join(cells[column]).encode()) for column in cells if cells[column]}
    if not sizes:
        raise UnusableFileError("no column of text")
    prose = [
        c for c in sizes if _heading(c) in headings.LIKELY_TEXT or _is_prose(cells[c], records)
    ]
    prose += _translations(list(sizes), prose)
    rivals = [column for column in sizes if sizes[column] * _CLEAR_LEAD > max(sizes.values())]
    titles = [column for column in sizes if _heading(column) in headings.TITLE]
    if len(rivals) == 1 and not (prose and _is_listing(cells[rivals[0]])):
        prose += rivals
    elif not prose:
        raise BrokenFileError(
            f"the text could be in any of the columns {_listed(rivals)}; "
            "name one, or several with commas, in --text-column"
        )
    chosen = [column for column in sizes if column in prose or column in titles]
    others = [column for column in sizes if column not in chosen]
    if chosen == [headings.TEXT]:  # labels and sources beside it need no mention
        others = [column for column in others if not headings.could_be_header(cells[column])]
    if others or len(chosen) > 1:
        read = f"read the column{'s' * (len(chosen) > 1)} {_listed(chosen)}"
        unread = f", and not {_listed(others)}" if others else ""
        notice(f"{file}: {read}{unread} (see --text-column)")
    return chosen


def _translations(columns: list[str], prose: list[str]) -> list[str]:
    """The other language of a column of prose or, in a table of phrases, both languages."""
    return [
        columns[place]
        for group in parallel_columns(columns)
        if not prose or any(columns[at] in prose and group[at] != Named.NOTHING for at in group)
        for place in group
    ]


def _wording(records: Sequence[Record], column: str) -> list[str]:
    """The distinct cells that hold words."""
    cells = {record[column] for record in records if column in record}
    return [cell for cell in cells if _LETTER.search(cell) and not _CODE.fullmatch(cell)]


def _heading(column: str) -> str:
    return column.rpartition(".")[2]


def _is_prose(cells: list[str], records: Sequence[Record]) -> bool:
    """Whether most cells end as sentences do, and are not one licence or remark repeated."""
    sentences = sum(bool(_ENDS_AS_PROSE.search(cell[-40:])) for cell in cells)
    return 2 * sentences > len(cells) and (len(cells) > 1 or len(records) == 1)


def _is_listing(cells: list[str]) -> bool:
    """Whether the cells hold an item a line, as the tokens and tags of a data set do."""
    return 40 * sum(cell.count("\n") for cell in cells) > sum(map(len, cells))


def _listed(columns: list[str]) -> str:
    return some([shorten(column, 30) for column in columns])
