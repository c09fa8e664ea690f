"""From each language's candidates to the corpus's, with a row for a term and its abbreviation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.arrays import Array, intern, round_significant
from graphterm.candidates.implied import with_implied
from graphterm.candidates.table import Candidates
from graphterm.combined.languages import LanguageTerms
from graphterm.combined.names import name_probability
from graphterm.combined.parameters import PARAMETERS


@dataclass(frozen=True, eq=False)
class CorpusTerms:
    """The rows of the term table. Each has the figures of the surest of its forms."""

    candidates: Candidates
    contributions: pd.DataFrame  # whose sum is the row's `log_odds` of being a term
    form: Array  # the fingerprint of that form
    is_chinese: Array  # the language whose text speaks for it
    in_chinese: Array  # for each occurrence, the language of its passage
    is_copy: Array  # for each occurrence, whether its passage is a copy

    @classmethod
    def of(cls, parts: Sequence[LanguageTerms], added: Candidates, long_forms: pd.Series) -> Self:
        """Join the languages.

        Parameters
        ----------
        parts
            What each language's text shows.
        added
            The user's terms that no language has as candidates. They have even odds.
        long_forms
            The abbreviations that are to share their long forms' rows.
        """
        sets = [*(part.candidates for part in parts), added]
        forms = np.concatenate([one.fingerprint for one in sets])
        languages = [part.text.tokens.language == "zh" for part in parts]
        is_chinese = np.append(np.repeat(languages, [*map(len, sets[:-1])]), added.is_chinese)
        first, last, form, is_copy = _occurrences(parts, added)
        number, distinct = intern(forms)
        candidate, seen = intern(number[form])
        apart = Candidates(added.tokens, first, last, candidate, distinct[seen])

        short, long = apart.locate(long_forms.index.to_numpy()), apart.locate(long_forms.to_numpy())
        candidates, meant = apart.merged(short, long), apart.fingerprint.copy()
        meant[short] = meant[long]
        row = candidates.locate(meant[apart.locate(forms)])

        table = pd.concat([part.contributions for part in parts], ignore_index=True)
        table = table.reindex(range(len(forms))).fillna(0)
        order = np.lexsort((-table.to_numpy().sum(axis=1), row))
        surest = order[np.searchsorted(row[order], np.arange(len(candidates)))]
        table = table.iloc[surest].reset_index(drop=True)
        return cls(candidates, table, forms[surest], is_chinese[surest], is_chinese[form], is_copy)

    def with_implied(self) -> Self:
        """With the terms that coordinations imply. Each has the figures of the one beside it."""
        candidates, source, row = with_implied(self.candidates, self.probability)
        table = self.contributions.iloc[source].reset_index(drop=True)
        of_occurrences = self.in_chinese[row], self.is_copy[row]
        return type(self)(
            candidates, table, self.form[source], self.is_chinese[source], *of_occurrences
        )

    @cached_property
    def log_odds(self) -> Array:
        return self.contributions.to_numpy(dtype=float).sum(axis=1)

    @cached_property
    def probability(self) -> Array:
        return round_significant(expit(self.log_odds))

    @cached_property
    def frequency(self) -> Array:
        """Each row's occurrences, without those in copied passages."""
        return np.bincount(self.candidates.candidate, ~self.is_copy, len(self.candidates))

    @cached_property
    def is_name(self) -> Array:
        """A mask of the names and identifiers."""
        return name_probability(self.candidates) > PARAMETERS.name_threshold

    def column(self, language: str | None, values: pd.Series, elsewhere: float) -> Array:
        """One language's values, given by fingerprint, in its rows; and 0 in the other rows.

        A row of that language that has no value gets `elsewhere`.
        """
        found = np.append(values.to_numpy(), elsewhere)[
            values.index.get_indexer(pd.Index(self.form))
        ]
        return np.where(self.is_chinese == (language == "zh"), found, 0)


def _occurrences(parts: Sequence[LanguageTerms], added: Candidates) -> list[Array]:
    """In the corpus's reading order: first token, last token, form, and whether it is a copy."""
    tables, offset = [], 0
    for part in parts:
        places, rows, is_copy = part.text.in_corpus(part.candidates.spans)
        tables.append((*places, part.candidates.candidate[rows] + offset, is_copy))
        offset += len(part.candidates)
    tables.append((*added.spans, added.candidate + offset, np.zeros(len(added.first), dtype=bool)))
    first, last, *others = (np.concatenate(column) for column in zip(*tables, strict=True))
    order = np.argsort(first.astype(np.int64) << 32 | last, kind="stable")
    return [column[order] for column in (first, last, *others)]
