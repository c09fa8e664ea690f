"""Ranking files: reading them, and the names that they go by in results."""

import os
from collections.abc import Sequence
from pathlib import Path

from graphterm.corpus import read_terms
from graphterm.corpus.files import StrPath
from graphterm.errors import GraphtermError
from graphterm.evaluation.sheet import is_sheet


def read_list(path: StrPath, *, encoding: str | None = None, variants: bool = True) -> list[str]:
    """A ranking or a gold list. The judges' workbook has a `term` column too, but is neither."""
    if is_sheet(path):
        raise GraphtermError(
            f"{path} is a judges' workbook, whose terms are scrambled and not all right; "
            "give it to `graphterm evaluate` alone, without --gold"
        )
    return read_terms(path, encoding=encoding, variants=variants)


def named(paths: Sequence[StrPath]) -> dict[str, StrPath]:
    """Each file by its name with no suffix, or by its path if the names would clash."""
    for names in ([Path(path).stem for path in paths], [os.fspath(path) for path in paths]):
        if len(set(names)) == len(names):
            return dict(zip(names, paths, strict=True))
    raise GraphtermError(f"{max(names, key=names.count)} is given twice")
