"""The kinds of value that settings take. Each checks a value and returns it in its one form."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from graphterm.errors import GraphtermError, unknown

Kind = Callable[[Any], Any]
TermList = Path | tuple[str, ...]
GRAPHS = ("cooccurrence", "sentence")


def text(value: object) -> str:
    if not isinstance(value, str):
        raise GraphtermError(f"expected text, not {value!r}")
    return value


def name(value: object) -> str:
    return text(value).strip().lower()


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise GraphtermError(f"expected true or false, not {value!r}")
    return value


def choice(*choices: str) -> Kind:
    def check(value: object) -> str:
        if name(value) not in choices:
            raise unknown("value", value, choices)
        return name(value)

    return check


def whole(least: int, most: int = 2**31 - 1) -> Kind:
    def check(value: object) -> int:
        if isinstance(value, str) and value.strip().isdecimal():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
            raise GraphtermError(f"expected a whole number of at least {least}, not {value!r}")
        if int(value) > most:
            raise GraphtermError(f"expected at most {most:,}, not {value!r}")
        return int(value)

    return check


def fraction(value: object) -> float:
    if isinstance(value, str) and value.strip().replace(".", "", 1).isdecimal():
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise GraphtermError(f"expected a number from 0 up to but not including 1, not {value!r}")
    return float(value)


def count_or_all(value: object) -> int | str:
    if isinstance(value, str) and not value.strip().lstrip("-").isdecimal():
        if name(value) != "all":
            raise GraphtermError(f"expected a whole number or 'all', not {value!r}")
        return "all"
    return whole(1)(value)


def two_names(value: object) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or len(names) != 2:
        raise GraphtermError(f"expected two names, not {value!r}")
    return tuple(map(name, names))


def path(value: object) -> Path:
    if not isinstance(value, str | PathLike):
        raise GraphtermError(f"expected a path, not {value!r}")
    return Path(value).expanduser()


def term_list(value: object) -> TermList:
    """A string is always a file's path; the terms themselves come in a list, set or Series."""
    if isinstance(value, str | PathLike):
        return path(value)
    if not isinstance(value, Iterable) or hasattr(value, "columns"):
        raise GraphtermError(f"expected a path or a list of terms, not a {type(value).__name__}")
    return tuple(sorted(map(text, value)))


def labelled_terms(value: Any) -> Path | dict[str, bool]:
    if not hasattr(value, "items"):
        return path(value)
    for term, label in value.items():
        if label not in (0, 1):
            raise GraphtermError(f"expected true or false for {term!r}, not {label!r}")
    return {text(term): bool(label) for term, label in value.items()}


@dataclass(frozen=True)
class LinkAnalysis:
    """A function from a graph to `{node: score}`, the graph it runs on, and its other arguments."""

    function: Callable[..., Mapping[Any, float]]
    graph: str = "cooccurrence"
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise GraphtermError(f"expected a function, not {self.function!r}")
        if self.graph not in GRAPHS:
            raise unknown("graph", self.graph, GRAPHS)
        if not isinstance(self.arguments, Mapping):
            raise GraphtermError(f"expected a table of arguments, not {self.arguments!r}")


def link_analyses(value: object) -> dict[str, LinkAnalysis]:
    if not isinstance(value, Mapping):
        raise GraphtermError(f"expected names with their functions, not {value!r}")
    return {text(column): _link_analysis(given) for column, given in value.items()}


def _link_analysis(given: Any) -> LinkAnalysis:
    if isinstance(given, LinkAnalysis):
        return given
    parts = dict(given) if isinstance(given, Mapping) else {"function": given}
    for key in parts:
        if key not in LinkAnalysis.__dataclass_fields__:
            raise unknown("key", key, LinkAnalysis.__dataclass_fields__)
    function: Any = parts.pop("function", None)
    if isinstance(function, str):
        try:
            function = pkgutil.resolve_name(function)
        except (ImportError, AttributeError, ValueError) as error:
            raise GraphtermError(f"cannot import {function!r}: {error}") from error
    # A function may name its own graph in an attribute, as the built-in bipartite ones do.
    parts.setdefault("graph", getattr(function, "graph", "cooccurrence"))
    return LinkAnalysis(function, **parts)
