"""The names that ranking files go by in results."""

import os
from collections.abc import Sequence
from pathlib import Path

from graphterm.corpus.files import StrPath
from graphterm.errors import GraphtermError


def named(paths: Sequence[StrPath]) -> dict[str, StrPath]:
    """Each file by its name with no suffix, or by its path if the names would clash."""
    for names in ([Path(path).stem for path in paths], [os.fspath(path) for path in paths]):
        if len(set(names)) == len(names):
            return dict(zip(names, paths, strict=True))
    raise GraphtermError(f"{max(names, key=names.count)} is given twice")
