"""Keeping what a run is taught apart from what it is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from graphterm.api.analysis import reanalyse
from graphterm.api.delimiters import delimiters_of
from graphterm.arrays import Array
from graphterm.candidates.fingerprints import Polynomials, scramble
from graphterm.candidates.listed import find
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.corpus import Document
from graphterm.errors import GraphtermError
from graphterm.evaluation.bootstrap import generator
from graphterm.export.terms import write_terms
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import list_forms, variant_key
from graphterm.methods.lists import UserLists
from graphterm.methods.study import Study


@dataclass(frozen=True)
class Withheld:
    """The strings that no run is scored on, in any of their spellings.

    A share of all strings is set aside by a hash, terms and non-terms alike. To set aside only the
    terms that were taught would leave every ranking its mistakes, and take away some of its hits.
    """

    share: float
    random_state: int
    taught: Sequence[str]  # by the lists that the runs were given

    def for_training(self, fingerprints: Array) -> Array:
        salt = scramble(np.array([self.random_state]))
        return scramble(fingerprints ^ salt) / 2.0**64 < self.share

    def lexicon(self, gold: Sequence[str]) -> list[str]:
        """The gold terms that runs may learn from."""
        return list(compress(gold, self.for_training(_fingerprints(gold))))

    def scored(self, gold: Sequence[str]) -> list[str]:
        """The gold terms that runs are scored on."""
        own = _fingerprints(gold)
        hidden = self.for_training(own) | np.isin(own, _fingerprints(self.taught))
        return list(compress(gold, ~hidden))

    def among(self, candidates: Candidates) -> Array:
        """A mask of the candidates to take out of a ranking."""
        taught = find(candidates.tokens, self.taught).fingerprints
        own = _as_listed(candidates)
        is_taught = candidates.among(taught) | np.isin(own, _fingerprints(self.taught))
        return self.for_training(own) | is_taught


def _fingerprints(strings: Sequence[str]) -> Array:
    return Polynomials.of([variant_key(form) for form in list_forms(strings)]).value


def _as_listed(candidates: Candidates) -> Array:
    """The fingerprints that the candidates would have as strings of a list.

    A corpus may keep LED and led apart, but a gold list's string matches both. So both must fall on
    the side of the split where that string does.
    """
    tokens, (first, last) = candidates.tokens, candidates.earliest
    special = tokens.vocabulary.special_keys
    is_special = np.array([form in special for form in tokens.vocabulary.forms])
    so_far = np.append(0, np.cumsum(is_special[tokens.word]))
    differs, fingerprints = so_far[last + 1] > so_far[first], candidates.fingerprint.copy()
    if differs.any():
        fingerprints[differs] = _fingerprints(
            spellings(candidates.subset(differs))["term"].tolist()
        )
    return fingerprints


def taught_by(lists: UserLists) -> set[str]:
    return {
        *lists.accept,
        *lists.reject,
        *lists.known,
        *(lists.lexicon or ()),
        *(lists.labels or ()),
    }


def split_documents(
    documents: Sequence[Document], share: float, random_state: int
) -> tuple[list[Document], list[Document]]:
    """The documents to train on and those to score on, at least one of each."""
    if len(documents) < 2:
        raise GraphtermError("one document cannot be split to train te-del; give it `delimiters`")
    count = min(max(round(share * len(documents)), 1), len(documents) - 1)
    chosen = generator(random_state).permutation(len(documents)) < count
    return list(compress(documents, chosen)), list(compress(documents, ~chosen))


def without_terms_of(training: Tokens, scored: Tokens, gold: Sequence[str]) -> list[str]:
    """The gold list, less the terms that only the training documents hold."""

    def absent(tokens: Tokens) -> set[str]:
        matches = find(tokens, gold)
        return set(matches.missing) - set(matches.miscut)

    elsewhere = absent(scored) - absent(training)
    return [term for term in gold if term not in elsewhere]


def learned_delimiters(training: Study, lexicon: Sequence[str], file: Path) -> Path:
    study = reanalyse(training, training.settings.changed({"lexicon": lexicon}))
    write_terms(delimiters_of(study), file)
    return file


def checked_seeds(study: Study, lexicon: Sequence[str], withheld: Withheld) -> dict[str, bool]:
    """Labels for svm, made as in §3.3 of the 2010 paper: seeds, set right by the gold list."""
    from graphterm.methods.fault_tolerant import Pool

    pool = Pool.of(study)
    seeds = pool.seeds(study, among=withheld.for_training(_as_listed(pool.candidates)))
    examples = pool.candidates.subset(seeds.ge(0).any(axis="columns").to_numpy())
    is_term = examples.among(find(study.tokens, lexicon).fingerprints)
    return dict(zip(spellings(examples)["term"], is_term.tolist(), strict=True))
