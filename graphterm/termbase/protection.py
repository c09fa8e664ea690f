"""A termbase that is named in another role: as the output, or as a plain list."""

from contextlib import suppress
from pathlib import Path

from graphterm.corpus import headings
from graphterm.corpus.files import StrPath, read_bytes, suffix_of
from graphterm.corpus.problems import BrokenFileError, notice
from graphterm.errors import GraphtermError
from graphterm.termbase.columns import REJECTED
from graphterm.termbase.reading import SEPARATORS, parse_termbase
from graphterm.termbase.table import Termbase

_LONGEST_HEADER = 20_000


def check_not_termbase(output: StrPath | None) -> None:
    """Raise if `output` is a CSV or TSV termbase, and not an export that carries one.

    An export has figures and no rejected term, and the termbase behind it still has its verdicts.
    """
    termbase = _termbase_at(output) if output else None
    if termbase and termbase.rows and (termbase.terms(REJECTED) or not termbase.is_ranking):
        raise GraphtermError(
            f"{output}: the output would overwrite a termbase; choose another name, "
            "and pass this file as --termbase"
        )


def without_status(terms: list[str], status: str, path: StrPath, encoding: str | None) -> list[str]:
    """A list's terms, less those to which its own `status` column gives the opposite verdict."""
    termbase = _termbase_at(path, encoding)
    if not termbase or not (contrary := set(termbase.terms(status))):
        return terms
    notice(f"{path}: left out its {len(contrary):,} {status} term(s); --termbase uses both kinds")
    return [term for term in terms if term not in contrary]


def _termbase_at(path: StrPath, encoding: str | None = None) -> Termbase | None:
    """The file as a termbase, if it is delimited text with the headings `term` and `status`."""
    with suppress(OSError, BrokenFileError):
        if suffix_of(path) in SEPARATORS and Path(path).is_file() and not _is_bare_ranking(path):
            termbase = parse_termbase(read_bytes(path), path, encoding)
            has_term = not set(map(headings.fold, termbase.header)).isdisjoint(headings.TERM)
            return termbase if has_term and "status" in termbase.columns else None
    return None


def _is_bare_ranking(path: StrPath) -> bool:
    """This is the usual case, and the file may be too long to parse for nothing."""
    with Path(path).open("rb") as file:
        header = file.readline(_LONGEST_HEADER).removeprefix(b"\xef\xbb\xbf")
    is_ranking = header.startswith((b"term,score,", b"term\tscore\t"))
    return is_ranking and header.isascii() and b"status" not in header.lower()
