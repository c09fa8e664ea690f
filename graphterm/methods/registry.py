"""From a method's name to the function that ranks by it."""

import pkgutil
import warnings
from collections.abc import Callable
from functools import partial

from graphterm.errors import GraphtermError, GraphtermWarning, unknown
from graphterm.methods.ranking import Ranking
from graphterm.methods.relevance import PAPER_METHODS, relevance
from graphterm.methods.study import Study
from graphterm.settings import Settings
from graphterm.settings.fields import flag_of

Method = Callable[[Study], Ranking]

# By name, so that a run imports only what its method needs; scikit-learn is slow to import.
_METHODS: dict[str, str] = {
    "combined": "combined:combined",
    "ftl": "fault_tolerant:ftl",
    "tf-idf": "baselines:tf_idf",
    "te-del": "baselines:te_del",
    "te-kno": "baselines:te_kno",
    "svm": "supervised:svm",
    "c-value": "baselines:c_value",
    "weirdness": "baselines:weirdness",
}
# The setting without which a method cannot run, and what it should hold.
NEEDS = {
    "te-del": ("delimiters", "a list from `graphterm learn-delimiters`"),
    "te-kno": ("lexicon", "terms of the domain that you already know"),
    "svm": ("labels", "strings, each labelled 1 (a term) or 0"),
}
_NOT_OF_COMBINED = (
    *("lexicon", "labels", "max_chunk_words", "max_ngram_words", "nested", "join", "fusion"),
    *("seeds", "seed_size", "literal_seeds", "round_size", "max_learned"),
)
_OF_DOCUMENT_GRAPHS = ("iterations", "weighted", "window", "scope", "link_analyses")
_COLUMNS = "term score probability centrality frequency documents variants example language round"
_RESERVED = {*PAPER_METHODS, *_METHODS, *_COLUMNS.split(), "document", "candidate"}


def find_method(name: str, settings: Settings) -> Method:
    """The method of that name. It is an error if there is none, or if it lacks a file."""
    analyses = {column.lower(): column for column in settings.link_analyses or {}}
    for column in analyses:
        if column in _RESERVED or "+" in column or not column:
            raise GraphtermError(f"a link analysis cannot be called {column!r}")
    if name in NEEDS and getattr(settings, NEEDS[name][0]) is None:
        raise GraphtermError("method {} needs --{} FILE: {}".format(name, *NEEDS[name]))
    if name == "ftl":
        check_seeds(settings)
    if name in _METHODS:
        return pkgutil.resolve_name(f"graphterm.methods.{_METHODS[name]}")
    parts = [part.strip() for part in name.split("+")]
    if len(set(parts)) < len(parts) or not set(parts) <= {"cc", "cs", "cd", *analyses}:
        raise unknown("method", name, [*_METHODS, *PAPER_METHODS, *analyses])
    return partial(relevance, parts=[analyses.get(part, part) for part in parts])


def check_seeds(settings: Settings) -> None:
    """Refuse a pair of rankings that cannot seed ftl."""
    if "ftl" in settings.seeds or len(set(settings.seeds)) < 2:
        raise GraphtermError("seeds: name two different rankings, and not ftl itself")
    for name in settings.seeds:
        try:
            find_method(name, settings)
        except GraphtermError as error:
            raise GraphtermError(f"seeds: {error}") from None


def warn_of_unused(settings: Settings, *, gives_graphs: bool = True) -> None:
    """Name the changed settings that only `combined` uses, or that only the others use."""
    usual, names = Settings(), ["weights"]
    if settings.method == "combined":
        names = [*_NOT_OF_COMBINED, *(() if gives_graphs else _OF_DOCUMENT_GRAPHS)]
    if unused := [name for name in names if getattr(settings, name) != getattr(usual, name)]:
        flags = ", ".join(map(flag_of, unused))
        message = f"method {settings.method} does not use {flags}; choose another with --method"
        warnings.warn(message, GraphtermWarning, stacklevel=3)
