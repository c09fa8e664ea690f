"""From a method's name to the function that ranks by it."""

import pkgutil
from collections.abc import Callable
from functools import partial

from graphterm.errors import GraphtermError, unknown
from graphterm.methods.ranking import Ranking
from graphterm.methods.relevance import PAPER_METHODS, relevance
from graphterm.methods.study import Study
from graphterm.settings import Settings

Method = Callable[[Study], Ranking]

# By name, so that a run imports only what its method needs; scikit-learn is slow to import.
_METHODS: dict[str, str] = {}
# The setting without which a method cannot run, and what it should hold.
_NEEDS: dict[str, tuple[str, str]] = {}
_COLUMNS = "term score probability centrality frequency documents variants example language"
_RESERVED = {*PAPER_METHODS, *_METHODS, *_COLUMNS.split(), "document", "candidate"}


def find_method(name: str, settings: Settings) -> Method:
    """The method of that name. It is an error if there is none, or if it lacks a file."""
    analyses = {column.lower(): column for column in settings.link_analyses or {}}
    for column in analyses:
        if column in _RESERVED or "+" in column or not column:
            raise GraphtermError(f"a link analysis cannot be called {column!r}")
    if name in _NEEDS and getattr(settings, _NEEDS[name][0]) is None:
        raise GraphtermError("method {} needs --{} FILE: {}".format(name, *_NEEDS[name]))
    if name in _METHODS:
        return pkgutil.resolve_name(f"graphterm.methods.{_METHODS[name]}")
    parts = [part.strip() for part in name.split("+")]
    if len(set(parts)) < len(parts) or not set(parts) <= {"cc", "cs", "cd", *analyses}:
        raise unknown("method", name, [*_METHODS, *PAPER_METHODS, *analyses])
    return partial(relevance, parts=[analyses.get(part, part) for part in parts])
