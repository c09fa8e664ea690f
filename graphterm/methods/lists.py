"""Reading the lists that the settings name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.delimiter_file import read_delimiters
from graphterm.corpus import read_dictionary, read_labels, read_terms
from graphterm.settings import Settings, TermList


@dataclass(frozen=True)
class UserLists:
    """The user's lists. One that was not given is empty, or None where that means another thing."""

    accept: list[str]
    reject: list[str]
    known: list[str]
    dictionary: list[str]
    candidates: list[str] | None
    lexicon: list[str] | None
    labels: Mapping[str, bool] | None
    delimiters: Delimiters | None

    @classmethod
    def read(cls, settings: Settings) -> "UserLists":
        labels = settings.labels
        return cls(
            accept=_strings(settings.accept) or [],
            reject=_strings(settings.reject) or [],
            known=_strings(settings.known) or [],
            dictionary=_strings(settings.dictionary, read_dictionary) or [],
            candidates=_strings(settings.candidates),
            lexicon=_strings(settings.lexicon, read_dictionary),
            labels=read_labels(labels) if isinstance(labels, Path) else labels,
            delimiters=_delimiters(settings.delimiters),
        )


def _strings(
    given: TermList | None, read: Callable[[Path], list[str]] = read_terms
) -> list[str] | None:
    if given is None:
        return None
    return read(given) if isinstance(given, Path) else list(given)


def _delimiters(given: TermList | None) -> Delimiters | None:
    if isinstance(given, Path):
        return read_delimiters(given)
    return None if given is None else Delimiters(frozenset(given), frozenset(given))
