"""An analysed corpus under one set of settings: all that a method works from."""

import warnings
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.chunks import Delimiters, chunks
from graphterm.candidates.fingerprints import fingerprints_of
from graphterm.candidates.given import with_abbreviations
from graphterm.candidates.listed import find
from graphterm.candidates.ngrams import ngrams
from graphterm.candidates.table import Candidates, Spans, union
from graphterm.corpus import Sources
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.graphs.documents import DocumentGraphs
from graphterm.graphs.scores import DocumentScores
from graphterm.languages.matching import comparable
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import list_forms
from graphterm.methods.lists import UserLists
from graphterm.methods.memory import Memory
from graphterm.methods.ranking import Ranking
from graphterm.progress import Progress, silent
from graphterm.settings import Settings


class Found(NamedTuple):
    """What the text has of one of the user's lists."""

    fingerprints: Array
    missing: list[str]  # the strings that do not occur
    miscut: list[str]  # those of them that do, but with an end inside a word


@dataclass(frozen=True, eq=False)
class Study:
    """The tokens, and the candidate sets and matches that are derived from them on demand."""

    tokens: Tokens
    settings: Settings
    lists: UserLists
    progress: Progress = silent
    edges: frozenset[str] = frozenset()  # the user's terms that overruled the segmenter's cuts
    sources: Sources = field(default_factory=Sources)  # the files that no output may replace
    memory: Memory = field(default_factory=Memory)

    @cached_property
    def accepted(self) -> Found:
        return self._found("accept", self.lists.accept)

    @cached_property
    def rejected(self) -> Found:
        return self._found("reject", self.lists.reject)

    @cached_property
    def known(self) -> Found:
        return self._found("known", self.lists.known)

    @cached_property
    def parted(self) -> Found:
        return self._found("parted", list(self.lists.parted))

    @cached_property
    def given(self) -> Found:
        return self._found("candidates", self.lists.candidates or [])

    def _found(self, role: str, strings: list[str]) -> Found:
        """Most verdicts are on the rows of an earlier ranking, which need no search of the text."""
        fingerprints = self._fingerprints(strings)
        occurs = self.memory.occurs(fingerprints)
        rest = list(compress(strings, ~occurs))
        matches = self.memory.reuse(role, (rest,), partial(find, self.tokens, rest))
        found = np.union1d(fingerprints[occurs], matches.fingerprints)
        return Found(found, matches.missing, matches.miscut)

    def lacking(self, strings: list[str], *sets: Candidates) -> list[str]:
        """Those of some strings that are in none of some sets of candidates, as they are spelt."""
        fingerprints = self._fingerprints(strings)
        return list(compress(strings, np.all([s.locate(fingerprints) < 0 for s in sets], axis=0)))

    def _fingerprints(self, strings: list[str]) -> Array:
        return fingerprints_of(list_forms(strings), self.tokens.vocabulary)

    @cached_property
    def delimiters(self) -> Delimiters:
        return self.lists.delimiters or Delimiters.general()

    @cached_property
    def chunks(self) -> Candidates:
        """The delimiter-based candidates of the 2009 paper."""
        spans = chunks(
            self.tokens,
            self.delimiters,
            max_words=self.settings.max_chunk_words,
            min_characters=self.settings.min_characters,
            nested=self.settings.nested,
        )
        return self.candidates(spans)

    @cached_property
    def ngrams(self) -> Candidates:
        """The n-gram candidates of the 2010 paper."""
        spans = ngrams(
            self.tokens,
            max_words=self.settings.max_ngram_words,
            min_characters=self.settings.min_characters,
        )
        return self.candidates(spans)

    def candidates(self, spans: Spans) -> Candidates:
        """Those at a method's own spans, or the user's instead, and the terms the user named."""
        lists, tokens = self.lists, self.tokens
        named = find(tokens, [*lists.accept, *lists.known, *(lists.candidates or ())]).spans
        if lists.candidates is not None:
            candidates, short, long = with_abbreviations(tokens, named)
            return candidates.merged(short, long)
        return Candidates.of(tokens, union(spans, named) if len(named.first) else spans)

    def judgements(self, candidates: Candidates) -> Array:
        """The user's verdict on each candidate: 1 (a term), 0 (not one) or -1 (none)."""
        terms = np.concatenate([self.accepted.fingerprints, self.known.fingerprints])
        rejected = candidates.among(self.rejected.fingerprints)
        return np.where(rejected, 0, np.where(candidates.among(terms), 1, -1))

    def document_scores(self, candidates: Candidates) -> DocumentScores:
        return DocumentScores(DocumentGraphs.of_sections(candidates, self.settings), self.progress)

    def ranking(self, candidates: Candidates, score: Array) -> Ranking:
        """The ranking of a method that has nothing to show but a score."""
        return Ranking(candidates, pd.DataFrame({"score": score}), self.document_scores(candidates))

    def check_lists(self) -> None:
        """Refuse lists that contradict each other, and name listed strings that the text lacks."""
        contested = np.intersect1d(self.accepted.fingerprints, self.rejected.fingerprints)
        if len(contested):
            rejected = set(map(comparable, self.lists.reject))
            literal = (term for term in self.lists.accept if comparable(term) in rejected)
            spans = find(self.tokens, self.lists.accept).spans
            spans = spans.where(spans.fingerprints(self.tokens) == contested[0])
            term = next(chain(literal, self.tokens.quote(*spans), self.lists.accept))
            raise GraphtermError(f"{term!r} is both accepted and rejected, in one spelling or two")
        for role, matches in (("accepted terms", self.accepted), ("candidates", self.given)):
            if missing := matches.missing:
                listed = ", ".join(missing[:5]) + (", …" if len(missing) > 5 else "")
                message = f"{len(missing):,} of the {role} do not occur in the text: {listed}"
                warnings.warn(message, GraphtermWarning, stacklevel=2)
