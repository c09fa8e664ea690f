"""From a method's name to the function that ranks by it."""

import pkgutil
import warnings
from collections.abc import Callable, Container
from functools import partial

from graphterm.combined.exponents import chosen_exponents
from graphterm.combined.reasons import FAMILIES
from graphterm.errors import GraphtermError, GraphtermWarning, unknown
from graphterm.methods.ranking import Ranking
from graphterm.methods.relevance import PAPER_METHODS, relevance
from graphterm.methods.study import Study
from graphterm.settings import Settings
from graphterm.settings.fields import flag_of

Method = Callable[[Study], Ranking]

# By name, so that a run imports only what its method needs; scikit-learn is slow to import.
_METHODS: dict[str, str] = {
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
_ONLY_OF_COMBINED = ("weights", "exponents")
_NOT_OF_COMBINED = (
    *("lexicon", "labels", "max_chunk_words", "max_ngram_words", "nested", "weighted", "fusion"),
    *("seeds", "seed_size", "literal_seeds", "round_size", "max_learned"),
)
_RESERVED = {
    *("combined", *PAPER_METHODS, *_METHODS),
    *("term", "score", "frequency", "documents", "variants", "example", "language", "kind"),
    *("probability", "relevance", "centrality", "round", "document", "candidate", "restart"),
    *("definition", "definition_source"),
}
# The default's analyses also stand beside its reasons, its nodes' attributes and a termbase's.
_RESERVED_IN_COMBINED = {
    *FAMILIES,
    *("listed", "restart_against", "community", "community_name", "status", "translation", "note"),
}


def find_method(name: str, settings: Settings) -> Method:
    """The method of that name. It is an error if there is none, or if it lacks a file."""
    analyses = {column.lower(): column for column in settings.link_analyses or {}}
    for column in analyses:
        if column in _RESERVED or {"+", ":"} & set(column) or not column:
            raise GraphtermError(f"a link analysis cannot be called {column!r}")
    if name in NEEDS and getattr(settings, NEEDS[name][0]) is None:
        raise GraphtermError("method {} needs --{} FILE: {}".format(name, *NEEDS[name]))
    if name == "ftl":
        check_seeds(settings)
    if name in _METHODS:
        return pkgutil.resolve_name(f"graphterm.methods.{_METHODS[name]}")
    parts = _parts(name)
    if parts[0] == "combined":
        # Chosen here too, so that a mistake does not wait for the corpus to be read.
        for column in chosen_exponents(settings, joining=parts[1:]):
            if column in _RESERVED_IN_COMBINED and column in analyses:
                raise GraphtermError(f"a link analysis in combined cannot be called {column!r}")
        return partial(
            pkgutil.resolve_name("graphterm.methods.combined:combined"), joining=parts[1:]
        )
    if len(set(parts)) < len(parts) or not set(parts) <= {"cc", "cs", "cd", *analyses}:
        raise unknown("method", name, ["combined", *_METHODS, *PAPER_METHODS, *analyses])
    parts = [analyses.get(part, part) for part in parts]
    for part, analysis in (settings.link_analyses or {}).items():
        if part in parts and analysis.graph == "relation":
            raise GraphtermError(f"only combined has a relation graph: use method combined+{part}")
    return partial(relevance, parts=parts)


def _parts(name: str) -> list[str]:
    """What a method's name joins with +, and `combined` first."""
    return sorted((part.strip() for part in name.split("+")), key=lambda part: part != "combined")


def check_seeds(settings: Settings) -> None:
    """Refuse a pair of rankings that cannot seed ftl."""
    if "ftl" in settings.seeds or len(set(settings.seeds)) < 2:
        raise GraphtermError("seeds: name two different rankings, and not ftl itself")
    for name in settings.seeds:
        try:
            find_method(name, settings)
        except GraphtermError as error:
            raise GraphtermError(f"seeds: {error}") from None


def warn_of_unused(
    settings: Settings, *, gives_graphs: bool = True, among: Container[str] | None = None
) -> None:
    """Name the changed settings, or those `among` some, that the method has no use for."""
    usual, parts = Settings(), _parts(settings.method)
    is_combined = parts[0] == "combined"
    seeds_are_combined = parts == ["ftl"] and any("combined" in seed for seed in settings.seeds)
    names = _NOT_OF_COMBINED if is_combined else () if seeds_are_combined else _ONLY_OF_COMBINED
    changed = [name for name in names if among is None or name in among]
    if unused := [name for name in changed if getattr(settings, name) != getattr(usual, name)]:
        flags = ", ".join(map(flag_of, unused))
        message = f"method {settings.method} does not use {flags}; choose another with --method"
        warnings.warn(message, GraphtermWarning, stacklevel=3)
    if is_combined and not gives_graphs:
        counted = chosen_exponents(settings, joining=parts[1:])
        for name in (name for name in settings.link_analyses or () if name not in counted):
            message = f"link analysis {name!r} is not in the score; add --method combined+{name}"
            warnings.warn(message, GraphtermWarning, stacklevel=3)
