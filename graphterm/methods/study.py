"""An analysed corpus under one set of settings: all that a method works from."""

import warnings
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.chunks import Delimiters, chunks
from graphterm.candidates.listed import Matches, find
from graphterm.candidates.ngrams import ngrams
from graphterm.candidates.table import Candidates, Spans, union
from graphterm.corpus import Sources
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.graphs.documents import DocumentGraphs
from graphterm.graphs.scores import DocumentScores
from graphterm.languages.matching import comparable
from graphterm.languages.tokens import Tokens
from graphterm.methods.lists import UserLists
from graphterm.methods.ranking import Ranking
from graphterm.progress import Progress, silent
from graphterm.settings import Settings


@dataclass(frozen=True, eq=False)
class Study:
    """The tokens, and the candidate sets and matches that are derived from them on demand."""

    tokens: Tokens
    settings: Settings
    lists: UserLists
    progress: Progress = silent
    is_recut: bool = False  # whether the user's terms overruled some of the segmenter's cuts
    sources: Sources = field(default_factory=Sources)  # the files that no output may replace

    @cached_property
    def accepted(self) -> Matches:
        return find(self.tokens, self.lists.accept)

    @cached_property
    def rejected(self) -> Matches:
        return find(self.tokens, self.lists.reject)

    @cached_property
    def known(self) -> Matches:
        return find(self.tokens, self.lists.known)

    @cached_property
    def parted(self) -> Matches:
        return find(self.tokens, list(self.lists.parted))

    @cached_property
    def given(self) -> Matches:
        return find(self.tokens, self.lists.candidates or [])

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
        return Candidates.of(self.tokens, self.spans(spans))

    def spans(self, spans: Spans) -> Spans:
        """A method's own spans, or the user's candidates instead, and the terms the user named."""
        if self.lists.candidates is not None:
            spans = self.given.spans
        if self.lists.accept or self.lists.known:
            spans = union(spans, self.accepted.spans, self.known.spans)
        return spans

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
            spans = self.accepted.spans
            spans = spans.where(spans.fingerprints(self.tokens) == contested[0])
            term = next(literal, self.tokens.quote(*spans)[0])
            raise GraphtermError(f"{term!r} is both accepted and rejected, in one spelling or two")
        for role, matches in (("accepted terms", self.accepted), ("candidates", self.given)):
            if missing := matches.missing:
                listed = ", ".join(missing[:5]) + (", …" if len(missing) > 5 else "")
                message = f"{len(missing):,} of the {role} do not occur in the text: {listed}"
                warnings.warn(message, GraphtermWarning, stacklevel=2)
