"""From each language's candidates to the corpus's, with a row for a term and its abbreviation."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.arrays import Array, intern
from graphterm.candidates.implied import with_implied
from graphterm.candidates.table import Candidates
from graphterm.combined.passages import LanguageText
from graphterm.combined.relevance import Relations
from graphterm.languages.tokens import Tokens


@dataclass(frozen=True, eq=False)
class LanguageTerms:
    """What the text of one language shows about its candidates."""

    text: LanguageText
    candidates: Candidates
    log_odds: pd.DataFrame  # a row for each candidate, whose sum is its log-odds of being a term
    logarithms: (
        pd.DataFrame
    )  # of its scores in the relation graph, as "analysis" or "analysis: part"
    short_forms: pd.Series  # the fingerprint of each abbreviation's long form, under its own
    relations: Relations
    learner: Any


@dataclass(frozen=True, eq=False)
class CorpusTerms:
    """The same for the whole corpus. A row has the figures of the surest of its forms."""

    candidates: Candidates
    log_odds: pd.DataFrame
    logarithms: pd.DataFrame
    is_chinese: Array  # the language whose text speaks for each row
    in_chinese: Array  # for each occurrence, the language of its passage
    is_copy: Array  # for each occurrence, whether its passage is a copy

    @classmethod
    def of(cls, tokens: Tokens, parts: Sequence[LanguageTerms]) -> Self:
        fingerprints = np.concatenate([part.candidates.fingerprint for part in parts])
        sizes = [len(part.candidates) for part in parts]
        is_chinese = np.repeat([part.text.tokens.language == "zh" for part in parts], sizes)
        first, last, form, is_copy = _occurrences(parts, np.cumsum([0, *sizes], dtype=np.int32))
        number, distinct = intern(fingerprints)
        candidate, seen = intern(number[form])
        apart = Candidates(tokens, first, last, candidate, distinct[seen])

        long_forms = pd.concat([part.short_forms for part in parts])
        long_forms = long_forms[~long_forms.index.duplicated() & ~long_forms.isin(long_forms.index)]
        short, long = long_forms.index.to_numpy(np.uint64), long_forms.to_numpy(np.uint64)
        candidates = apart.merged(apart.locate(short), apart.locate(long))
        meant = np.arange(len(apart))
        meant[apart.locate(short)] = apart.locate(long)
        row = candidates.locate(apart.fingerprint[meant[apart.locate(fingerprints)]])

        log_odds = pd.concat([part.log_odds for part in parts]).fillna(0)
        order = np.lexsort((-log_odds.to_numpy().sum(axis=1), row))
        surest = order[np.searchsorted(row[order], np.arange(len(candidates)))]
        logarithms = pd.concat([part.logarithms for part in parts])
        return cls(
            candidates,
            log_odds.iloc[surest].reset_index(drop=True),
            logarithms.iloc[surest].reset_index(drop=True),
            is_chinese[surest],
            is_chinese[form],
            is_copy,
        )

    def with_implied(self) -> Self:
        """With the terms that coordinations imply. Each has the figures of the one beside it."""
        by_model = self.log_odds.drop(columns="verdict").to_numpy().sum(axis=1)
        candidates, source, row = with_implied(self.candidates, expit(by_model))
        log_odds = self.log_odds.iloc[source].reset_index(drop=True)
        log_odds.loc[len(self.candidates) :, "verdict"] = 0
        # A term that is named once is not as sure as the frequent one beside it.
        rarity = np.log(candidates.frequency / candidates.frequency[source]).clip(max=0)
        log_odds["frequency: less than the term beside it"] = rarity / 2
        logarithms = self.logarithms.iloc[source].reset_index(drop=True)
        by_row = self.in_chinese[row], self.is_copy[row]
        return type(self)(candidates, log_odds, logarithms, self.is_chinese[source], *by_row)


def _occurrences(parts: Sequence[LanguageTerms], offsets: Array) -> list[Array]:
    """In the corpus's reading order: first token, last token, candidate, and whether a copy."""
    tables = []
    for part, offset in zip(parts, offsets, strict=False):
        places, rows, is_copy = part.text.in_corpus(part.candidates.spans)
        tables.append((*places, part.candidates.candidate[rows] + offset, is_copy))
    columns = [np.concatenate(column) for column in zip(*tables, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    return [column[order] for column in columns]


def joined_learner(parts: Sequence[LanguageTerms], candidates: Candidates) -> Any:
    """The main language's learner, with a row in its records for each of the candidates."""
    taught = [part for part in parts if part.learner]
    if not taught:
        return None
    learner = copy(taught[0].learner)
    for name, absent in (("transduction_", -1), ("labeled_iter_", -1), ("dropped_", False)):
        record = np.full((len(candidates), 2), absent, dtype=getattr(learner, name).dtype)
        for part in reversed(taught):
            rows = candidates.locate(part.relations.terms.fingerprint)
            record[rows[rows >= 0]] = getattr(part.learner, name)[rows >= 0]
        setattr(learner, name, record)
    return learner
