"""Reading the lists that the settings name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.delimiter_file import read_delimiters
from graphterm.corpus import read_dictionary, read_labels, read_terms
from graphterm.settings import Settings, TermList
from graphterm.termbase import ACCEPTED, REJECTED, Termbase, read_termbase
from graphterm.termbase.protection import without_status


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
    termbase: Termbase | None = None  # whose verdicts are among `accept` and `reject`

    @classmethod
    def read(cls, settings: Settings) -> "UserLists":
        labels, encoding = settings.labels, settings.encoding
        terms = partial(read_terms, encoding=encoding)
        words = partial(read_dictionary, encoding=encoding)

        def terms_but(status: str) -> Callable[[Path], list[str]]:
            return lambda path: without_status(terms(path), status, path, encoding)

        lists = cls(
            accept=_strings(settings.accept, terms_but(REJECTED)) or [],
            reject=_strings(settings.reject, terms_but(ACCEPTED)) or [],
            known=_strings(settings.known, terms_but(REJECTED)) or [],
            dictionary=_strings(settings.dictionary, words) or [],
            candidates=_strings(settings.candidates, terms),
            lexicon=_strings(settings.lexicon, words),
            labels=read_labels(labels, encoding=encoding) if isinstance(labels, Path) else labels,
            delimiters=_delimiters(settings.delimiters, encoding),
        )
        if settings.termbase is None:
            return lists
        return lists.with_termbase(read_termbase(settings.termbase, encoding=encoding))

    @property
    def parted(self) -> Mapping[str, str]:
        """The spellings that the user has parted from a term, each with that term."""
        return self.termbase.parted if self.termbase else {}

    @property
    def parting_keys(self) -> Mapping[str, str]:
        return self.termbase.parting_keys if self.termbase else {}

    def with_termbase(self, termbase: Termbase) -> "UserLists":
        """These lists with a termbase's verdicts, in place of those of any earlier termbase."""

        def with_verdicts(terms: list[str], status: str) -> list[str]:
            earlier = len(self.termbase.terms(status)) if self.termbase else 0
            return terms[: len(terms) - earlier] + termbase.terms(status)

        accept, reject = with_verdicts(self.accept, ACCEPTED), with_verdicts(self.reject, REJECTED)
        return replace(self, accept=accept, reject=reject, termbase=termbase)


def _strings(given: TermList | None, read: Callable[[Path], list[str]]) -> list[str] | None:
    if given is None:
        return None
    return list(dict.fromkeys(read(given) if isinstance(given, Path) else given))


def _delimiters(given: TermList | None, encoding: str | None) -> Delimiters | None:
    if isinstance(given, Path):
        return read_delimiters(given, encoding=encoding)
    return None if given is None else Delimiters(frozenset(given), frozenset(given))
