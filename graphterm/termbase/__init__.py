"""The user's own work: verdicts, added and corrected terms, definitions, translations and notes."""

from graphterm.termbase.changes import Change, EditConflictError, apply
from graphterm.termbase.columns import ACCEPTED, REJECTED
from graphterm.termbase.file import TermbaseFile
from graphterm.termbase.joining import with_termbase
from graphterm.termbase.protection import check_not_termbase
from graphterm.termbase.reading import read_termbase
from graphterm.termbase.table import Termbase

__all__ = [
    "ACCEPTED",
    "REJECTED",
    "Change",
    "EditConflictError",
    "Termbase",
    "TermbaseFile",
    "apply",
    "check_not_termbase",
    "read_termbase",
    "with_termbase",
]
