"""The kinds of value that settings take. Each checks a value and returns it in its one form."""

import os
import pkgutil
import re
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from graphterm.errors import GraphtermError, unknown

Kind = Callable[[Any], Any]
TermList = Path | tuple[str, ...]
GRAPHS = ("cooccurrence", "sentence", "relation")


def expected(what: str, value: object) -> GraphtermError:
    """The error for a value of the wrong kind, in one short line however large the value is."""
    plain = value is None or isinstance(value, str | Real | list | tuple | dict)
    shown = " ".join(reprlib.repr(value).splitlines()) if plain else f"a {type(value).__name__}"
    return GraphtermError(f"expected {what}, not {shown}")


def _parsed(value: object, number: Callable[[str], object]) -> object:
    """The number that a flag's text stands for. Anything else comes back as it is."""
    with suppress(ValueError):
        return number(value) if isinstance(value, str) else value
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise expected("text", value)
    return value


def name(value: object) -> str:
    return text(value).strip().lower()


def flag(value: Any) -> bool:
    if type(value).__name__ != "bool":  # NumPy's too, without importing it
        raise expected("true or false", value)
    return bool(value)


def choice(*choices: str) -> Kind:
    def check(value: object) -> str:
        if name(value) not in choices:
            raise unknown("value", text(value)[:50], choices)
        return name(value)

    return check


def whole(least: int, most: int = 2**31 - 1) -> Kind:
    def check(value: object) -> int:
        value = _parsed(value, int)
        if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
            raise expected(f"a whole number of at least {least}", value)
        if int(value) > most:
            raise expected(f"at most {most:,}", value)
        return int(value)

    return check


def fraction(value: object) -> float:
    """A damping factor. The steps to convergence grow without bound as it nears 1."""
    number: Any = _parsed(value, float)
    if isinstance(number, bool) or not isinstance(number, Real) or number < 0 or not number <= 0.99:
        raise expected("a number from 0 to 0.99", value)
    return float(number)


def count_or_all(value: object) -> int | str:
    if isinstance(_parsed(value, int), str):
        if name(value) != "all":
            raise expected("a whole number or 'all'", value)
        return "all"
    return whole(1)(value)


def two_names(value: object) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or len(names) != 2:
        raise expected("two names", value)
    return tuple(map(name, names))


def path(value: object) -> Path:
    if not isinstance(value, str | PathLike) or value == "" or "\0" in str(value):
        raise expected("a path", value)
    # Path.expanduser would raise on a file's name that starts with ~ and names no user.
    return Path(os.path.expanduser(value))  # noqa: PTH111


def address(value: object) -> str:
    """Dask would fill in a missing host or port, and the text would go where nobody sent it."""
    parts = re.fullmatch(r"(?:[a-z]+://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})", text(value), re.A)
    if not parts or not 0 < int(parts[1]) < 2**16:
        raise expected("an address such as tcp://HOST:8786", value)
    return parts[0]


def term_list(value: object) -> TermList:
    """A string is always a file's path; the terms themselves come in a list, set or Series."""
    if isinstance(value, str | PathLike):
        return path(value)
    if not isinstance(value, Iterable) or hasattr(value, "columns"):
        raise expected("a path or a list of terms", value)
    return tuple(sorted(map(text, value)))


def labelled_terms(value: Any) -> Path | dict[str, bool]:
    if not hasattr(value, "items"):
        return path(value)
    for term, label in value.items():
        if not isinstance(label, Hashable) or label not in {0, 1}:
            raise expected(f"true or false for {term!r}", label)
    return {text(term): bool(label) for term, label in value.items()}


def exponents(value: Any) -> dict[str, float]:
    """Names with numbers. A flag gives them as `cc=0.4,cs=0.2`, or as `none`."""
    if isinstance(value, str):
        pairs = [] if name(value) in ("", "none") else value.split(",")
        value = dict(pair.partition("=")[::2] for pair in pairs)
    if not hasattr(value, "items"):
        raise expected("names with their numbers", value)
    numbers: dict[str, Any] = {text(k).strip(): _parsed(v, float) for k, v in value.items()}
    for key, number in numbers.items():
        if isinstance(number, bool) or not isinstance(number, Real) or not abs(float(number)) <= 10:
            raise expected(f"a number from -10 to 10 for {key[:50]!r}", number)
    return {key: float(number) for key, number in numbers.items()}


@dataclass(frozen=True, eq=False)
class LinkAnalysis:
    """A function from a graph to `{node: score}`, the graph it runs on, and its other arguments.

    Parameters
    ----------
    function : callable
        Takes a networkx graph, and returns a finite number for each of its candidates.
    graph : {"cooccurrence", "sentence", "relation"}, optional
        By default the function's own `graph` attribute, or else "cooccurrence".
    arguments : mapping, optional
        Keywords for the function.

    Examples
    --------
    >>> from graphterm.link_analyses import birank
    >>> LinkAnalysis(birank, arguments={"damping": 0.5}).graph
    'sentence'
    """

    function: Callable[..., Mapping[Any, float]]
    graph: str = ""
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise expected("a function", self.function)
        function = self.function.func if isinstance(self.function, partial) else self.function
        object.__setattr__(self, "graph", self.graph or getattr(function, "graph", GRAPHS[0]))
        if self.graph not in GRAPHS:
            raise unknown("graph", self.graph, GRAPHS)
        if not isinstance(self.arguments, Mapping):
            raise expected("a table of arguments", self.arguments)

    def __eq__(self, other: object) -> bool:
        with suppress(ValueError):  # two arrays among the arguments cannot be compared
            return isinstance(other, LinkAnalysis) and vars(self) == vars(other)
        return False


def link_analyses(value: object) -> dict[str, LinkAnalysis]:
    if not isinstance(value, Mapping):
        raise expected("names with their functions", value)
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
    return LinkAnalysis(function, **parts)
