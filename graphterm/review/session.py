"""One review: its termbase on disk, and a ranking that follows the verdicts in the background."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from graphterm.api.page import Page
from graphterm.api.result import Result
from graphterm.errors import GraphtermError
from graphterm.explorer.page import termbase_data
from graphterm.export.terms import FORMATS, SUFFIX_FORMATS, WORKBOOK_FORMATS, write_terms
from graphterm.termbase import ACCEPTED, REJECTED, Change, Termbase, TermbaseFile


class Versions(NamedTuple):
    """How much a page has already been told."""

    termbase: int
    ranking: int
    batches: int


class _Ranked(NamedTuple):
    result: Result
    page: Page
    version: int


class Session:
    """The state behind the server. One thread calls it, and another one ranks.

    Parameters
    ----------
    result
        The terms to review. The verdicts of its `accept` and `reject` are put into the termbase.
    file
        The termbase, which is created if need be.
    title, map_terms
        As for `Result.explore`.
    translations
        A suggested translation for some terms, which is saved when the term is accepted.
    """

    def __init__(
        self,
        result: Result,
        file: TermbaseFile,
        *,
        title: str,
        map_terms: int,
        translations: Mapping[str, str],
    ) -> None:
        self.file, self.title = file, title
        file.special_keys = result.study.tokens.vocabulary.special_keys
        page = Page.of(result.study, result.term_graph(map_terms), translations)
        self._ranked = _Ranked(result, page.ranked(result.study, result.ranking, result.listed), 0)
        _adopt_lists(result, file)
        self._termbase, self._termbase_version = file.read(), 0
        self._taught = _lessons(result.study.lists.termbase or Termbase())
        self._worker = ThreadPoolExecutor(1)
        self._learning: Future[None] = Future()
        self._learning.set_result(None)

    def html(self) -> str:
        """The page as things now stand."""
        ranked = self._ranked
        live = {
            "file": self.file.path.name,
            "formats": {format: _file_name(format) for format in FORMATS},
            "versions": self._versions(ranked),
        }
        return ranked.page.html(self.title, termbase=termbase_data(self._termbase), live=live)

    def save(self, changes: Sequence[Change]) -> None:
        """Put all the changes on disk, or raise and put none. It never waits for the ranking."""
        self._note(self.file.update(changes)[0])

    def news(self, known: Versions) -> dict[str, Any]:
        """What a page has yet to hear, also of other tabs and of edits to the file."""
        problem = None
        try:
            self._note(self.file.read())
        except GraphtermError as error:
            problem = str(error)
        if self._learning.done() and (lessons := _lessons(self._termbase)) != self._taught:
            self._taught, self._learning = lessons, self._worker.submit(self._learn)
        is_learning, ranked = not self._learning.done(), self._ranked
        if not is_learning and (failure := self._learning.exception()):
            problem = problem or str(failure) or type(failure).__name__
        news = {"versions": self._versions(ranked), "learning": is_learning, "problem": problem}
        if known.termbase != self._termbase_version:
            news["termbase"] = termbase_data(self._termbase)
        if known.ranking != ranked.version:
            news |= {
                "ranking": ranked.page.ranking,
                "batches": ranked.page.batches[known.batches :],
            }
        return news

    def glossary(self, format: str, *, accepted_only: bool) -> Future[bytes]:
        """The file that `graphterm extract --termbase` would now write."""

        def written() -> bytes:
            terms = self._rescored().terms
            with TemporaryDirectory() as folder:
                path = Path(folder, "glossary")
                kept = terms[terms["status"] == ACCEPTED] if accepted_only else terms
                write_terms(kept, path, format=format)
                return path.read_bytes()

        return self._worker.submit(written)

    def close(self) -> None:
        """Stop ranking. All that was saved is on disk already."""
        self._worker.shutdown(cancel_futures=True)

    def _note(self, termbase: Termbase) -> None:
        if termbase is not self._termbase:
            self._termbase = termbase
            self._termbase_version += 1

    def _versions(self, ranked: _Ranked) -> Versions:
        return Versions(self._termbase_version, ranked.version, len(ranked.page.batches))

    def _rescored(self) -> Result:
        return self._ranked.result.rescore(termbase=self.file.path, accept=None, reject=None)

    def _learn(self) -> None:
        result = self._rescored()
        page = self._ranked.page.ranked(result.study, result.ranking, result.listed)
        self._ranked = _Ranked(result, page, self._ranked.version + 1)


def _file_name(format: str) -> str:
    if format in SUFFIX_FORMATS:
        return f"glossary.{format}"
    return f"glossary-{format}.{'xlsx' if format in WORKBOOK_FORMATS else 'txt'}"


def _lessons(termbase: Termbase) -> tuple[list[str], list[str], dict[str, str]]:
    """All in a termbase that bears on the ranking."""
    return termbase.terms(ACCEPTED), termbase.terms(REJECTED), termbase.parted


def _adopt_lists(result: Result, file: TermbaseFile) -> None:
    """Keep every verdict in the one place where the user can change it."""
    lists = result.study.lists
    verdicts = dict.fromkeys(lists.accept, ACCEPTED) | dict.fromkeys(lists.reject, REJECTED)
    blank = Termbase()
    rows = [(*verdict, *[""] * (len(blank.header) - 2)) for verdict in verdicts.items()]
    file.create(Termbase(rows=tuple(rows)))
    termbase = file.read()
    changes = [
        Change(term, {"status": status})
        for term, status in verdicts.items()
        if not termbase.entry(term).get("status")
    ]
    if changes:
        file.update(changes)
