"""Changing some cells of a termbase, and leaving all the others as they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from graphterm.errors import GraphtermError
from graphterm.termbase.columns import column_names, status_of
from graphterm.termbase.table import Row, Termbase


class EditConflictError(GraphtermError):
    """A cell no longer holds what the author of a change saw in it."""

    def __init__(self, term: str, column: str, found: str) -> None:
        super().__init__(f"the {column} of {term!r} was changed elsewhere, to {found[:80]!r}")
        self.term, self.column, self.found = term, column, found


@dataclass(frozen=True)
class Change:
    """New cells for a term's row, which is added if there is none.

    Parameters
    ----------
    term
        The term, in any spelling.
    cells
        The new text by column, such as `{"status": "accepted"}`. A new column is added.
    variants
        Other names under which the termbase may hold the term, such as its abbreviation.
    expected
        What the author saw in some cells. If one has since got other text, the change is refused.
    exact
        Which of the rows with this very spelling to change, from 0. By default any spelling does.
    drop
        Whether to remove the row if nothing but its term is left. This undoes an addition.
    """

    term: str
    cells: Mapping[str, str]
    variants: Sequence[str] = ()
    expected: Mapping[str, str] = field(default_factory=dict)
    exact: int | None = None
    drop: bool = False


def apply(termbase: Termbase, changes: Iterable[Change]) -> tuple[Termbase, list[Change]]:
    """The termbase after all the changes, and the changes that undo them.

    Raises
    ------
    EditConflictError
        If a cell holds neither what a change expects nor what it would write.
    """
    undo: list[Change] = []
    for change in changes:
        termbase, inverse = _apply(termbase, change)
        undo = inverse + undo
    return termbase, undo


def _apply(termbase: Termbase, change: Change) -> tuple[Termbase, list[Change]]:
    term = " ".join(change.term.split())
    if not term or not change.cells.get("term", term).strip():
        raise GraphtermError("a term cannot be empty")
    if change.exact is None:
        found = termbase.find(term, change.variants)
    else:
        found = _spelt(term, termbase.rows, termbase.columns)[change.exact :][:1]
    _check_expected(change, termbase.entries[found[0]] if found else {})

    header = (*termbase.header, *(n for n in change.cells if n not in termbase.columns))
    columns = column_names(header)
    if unusable := set(change.cells) - set(columns):
        raise GraphtermError(f"{min(unusable)!r} cannot be the name of a column")
    padding = ("",) * (len(header) - len(termbase.header))
    rows = [row + padding for row in termbase.rows]
    if is_new := not found:
        found = [len(rows)]
        rows.append(tuple(term if name == "term" else "" for name in columns))
    undo: list[Change] = []
    for row in found:
        # All the rows of a term get its verdict, or they would contradict each other.
        cells = {n: cell for n, cell in change.cells.items() if row == found[0] or n == "status"}
        before = dict(zip(columns, rows[row], strict=True))
        after = before | cells
        rows[row] = tuple(after.values())
        old = {name: before[name] for name in cells}
        namesakes = len(_spelt(after["term"], rows[:row], columns))
        undo.insert(0, Change(after["term"], old, expected=cells, exact=namesakes, drop=is_new))
    if change.drop and sum(map(bool, rows[found[0]])) == 1:
        del rows[found[0]]
    return replace(termbase, header=header, rows=tuple(rows)), undo


def _spelt(term: str, rows: Sequence[Row], columns: list[str]) -> list[int]:
    place, words = columns.index("term"), term.split()
    return [number for number, row in enumerate(rows) if row[place].split() == words]


def _check_expected(change: Change, entry: Mapping[str, str]) -> None:
    for name, expected in change.expected.items():
        found = entry.get(name, "")
        harmless = (expected, change.cells.get(name, expected))
        if _meaning(name, found) not in (_meaning(name, cell) for cell in harmless):
            raise EditConflictError(change.term, name, found)


def _meaning(column: str, cell: str) -> str:
    """A cell without the differences that saving it may make."""
    status = status_of(cell) if column == "status" else None
    return " ".join(cell.split()) if status is None else status
