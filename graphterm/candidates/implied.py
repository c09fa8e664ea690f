"""Candidates that the text implies but does not write out: the 上肢 of 上、下肢."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from graphterm.arrays import Array, first_rows, intern
from graphterm.candidates.coordination import coordinations
from graphterm.candidates.fingerprints import fingerprints_of
from graphterm.candidates.spellings import spell
from graphterm.candidates.table import Candidates, Implied, Spans
from graphterm.languages import english
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import plain_forms

_PLAUSIBLE = 0.1  # the probability that the written-out term needs, to vouch for another


class Completed(NamedTuple):
    """Candidates with the implied ones added, and the old ones whose evidence each takes over."""

    candidates: Candidates
    source: Array  # for each candidate: its old number, or that of the term written beside it
    source_row: Array  # the same for each occurrence


def with_implied(candidates: Candidates, probability: Array) -> Completed:
    """Add the terms that share their head with a later one.

    "Input and output layers" is an occurrence of "input layer". If the text has that term nowhere
    else, it is as likely a term as "output layer" is.

    Parameters
    ----------
    candidates
        Those that the text writes out.
    probability
        Of each candidate. It decides where a shared head ends.

    Returns
    -------
    Completed
        An added occurrence spans the whole coordination, so examples still quote the text.
    """
    tokens, short = candidates.tokens, candidates.short_forms
    readings = _likeliest(coordinations(tokens), candidates, probability)
    spelling, fingerprint = _terms(tokens, readings)
    keep = readings["is_sure"].to_numpy() | (candidates.locate(fingerprint) >= 0)
    readings, spelling, fingerprint = readings[keep], spelling[keep], fingerprint[keep]
    sibling = readings["row"].to_numpy()

    size = len(candidates.first)
    order = np.insert(
        np.arange(size, dtype=np.int32),
        np.searchsorted(candidates.first, readings["first"], side="right"),
        size + np.arange(len(readings)),
    )
    number, fingerprints = intern(np.append(candidates.fingerprint, fingerprint))
    source = np.append(np.arange(len(candidates)), candidates.candidate[sibling])
    # One plural head is said of all the members, of which each is a single thing.
    shared = np.unique(sibling)
    owner = candidates.candidate[shared]
    shared = shared[np.bincount(owner)[owner] == candidates.frequency[owner]]
    written = [*map(_singular, spell(tokens, candidates.spans.where(shared)))]
    owners = np.append(fingerprint, candidates.fingerprint[candidates.candidate[shared]])
    is_new = np.append(candidates.locate(fingerprint) < 0, np.ones(len(shared), dtype=bool))
    spellings = pd.Series([*spelling, *written], index=owners, dtype=object)[is_new]
    spellings = spellings[~spellings.index.duplicated()]
    completed = Candidates(
        tokens,
        np.append(candidates.first, readings["first"].to_numpy(candidates.first.dtype))[order],
        np.append(candidates.last, candidates.last[sibling])[order],
        np.append(candidates.candidate, number[len(candidates) :])[order],
        fingerprints,
        short
        and short._replace(is_row=np.append(short.is_row, np.zeros(len(sibling), bool))[order]),
        Implied(spellings, order >= size),
    )
    source_row = np.append(np.arange(size, dtype=np.int32), sibling.astype(np.int32))[order]
    return Completed(completed, source[first_rows(number, len(fingerprints))], source_row)


def implied_among(tokens: Tokens, forms: list[str]) -> Array:
    """The fingerprints of those plain forms that some coordination may imply."""
    wanted = fingerprints_of(forms, tokens.vocabulary)
    return np.intersect1d(wanted, _terms(tokens, coordinations(tokens))[1]) if forms else wanted


def _likeliest(readings: pd.DataFrame, candidates: Candidates, probability: Array) -> pd.DataFrame:
    """For each item, the reading with the likeliest written-out term, and that term's `row`."""
    rows = np.flatnonzero(np.isin(candidates.first, readings["written"].to_numpy(), kind="table"))
    first, last = candidates.spans.where(rows)
    terms = {"written": first, "last": last, "row": rows}
    readings = readings.merge(
        pd.DataFrame(terms).assign(probability=probability[candidates.candidate[rows]])
    )
    readings = readings[readings["probability"] >= _PLAUSIBLE]
    best_first = readings.sort_values(
        ["first", "probability", "last"], ascending=[True, False, True], kind="stable"
    )
    return best_first.drop_duplicates(["first", "modifier"])


def _terms(tokens: Tokens, readings: pd.DataFrame) -> tuple[Array, Array]:
    """The spelling and the fingerprint of each reading's term."""
    written = spell(tokens, Spans(readings["written"].to_numpy(), readings["last"].to_numpy()))
    parts = zip(readings["modifier"], written, readings["replaced"], strict=True)
    number, strings = intern(np.array([one + rest[cut:] for one, rest, cut in parts], dtype=object))
    spellings = np.array([*map(_singular, strings)], dtype=object)
    return spellings[number], fingerprints_of(plain_forms(strings), tokens.vocabulary)[number]


def _singular(term: str) -> str:
    """The term with its last word in the singular, and its case unchanged.

    >>> _singular("deep CNNs"), _singular("Primary Batteries")
    ('deep CNN', 'Primary Battery')
    """
    before, space, head = term.rpartition(" ")
    if not space or not head.isalpha() or head.lower() in english.PLURAL_SENSES:
        return term
    singular = english.singular(head)
    letters = (old if old.lower() == new else new for old, new in zip(head, singular, strict=False))
    return before + space + "".join(letters) + singular[len(head) :]
