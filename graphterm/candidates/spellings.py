"""Turning candidates back into strings, as the text spells them."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array, first_rows, intern, run_starts
from graphterm.candidates.fingerprints import Polynomials
from graphterm.candidates.headwords import headwords_first
from graphterm.candidates.table import Candidates, Spans
from graphterm.languages.tokens import Tokens


def spell(tokens: Tokens, spans: Spans) -> Array:
    """The cleaned text of each span."""
    return tokens.spell(*spans)


def spellings(candidates: Candidates) -> pd.DataFrame:
    """Each candidate's headword (`term`), and its other spellings (`variants`, with |).

    The headword is a full form, singular and in lower case where the text has it so. Acronyms and
    names keep their case.
    """
    table = headwords_first(_written(candidates))
    candidate, strings = table["candidate"].to_numpy(), table["string"].to_numpy()
    heads = run_starts(candidate)
    variants = np.full(len(candidates), "", dtype=object)
    for owner, string in zip(candidate[~heads].tolist(), strings[~heads], strict=True):
        variants[owner] += "|" + string if variants[owner] else string
    return pd.DataFrame({"term": strings[heads], "variants": variants}, dtype="str")


def _strings(tokens: Tokens, spans: Spans) -> tuple[Array, Array]:
    """Number the spans' strings. Each distinct sequence of words and spaces is spelt only once."""
    words = tokens.vocabulary.spellings.tolist()
    with_spaces = Polynomials.of(words + [" " + word for word in words])
    sequence, distinct = intern(
        with_spaces.join(tokens.word + tokens.spaced * np.int32(len(words)), *spans)
    )
    number, strings = intern(spell(tokens, spans.where(first_rows(sequence, len(distinct)))))
    return number[sequence], strings


def _written(candidates: Candidates) -> pd.DataFrame:
    """A row for each spelling of each candidate, in the columns that `headwords_first` reads."""
    tokens, implied = candidates.tokens, candidates.implied
    own = ~implied.is_row if implied else np.ones(len(candidates.first), dtype=bool)
    spans = candidates.spans.where(own)
    number, strings = _strings(tokens, spans)
    rows = first_rows(number, len(strings))
    rows = np.flatnonzero(own)[rows]
    counts = ~np.isin(tokens.document[spans.first], tokens.copies)
    opens = tokens.sentence_starts[tokens.sentence[spans.first]] == spans.first
    short = candidates.short_forms
    columns = {
        "candidate": candidates.candidate[rows],
        "string": pd.Series(strings, dtype=object),
        "count": np.bincount(number[counts], minlength=len(strings)),
        "opening": np.bincount(number[counts & opens], minlength=len(strings)),
        "is_short": short.is_row[rows] if short else np.zeros(len(rows), dtype=bool),
    }
    table = pd.DataFrame(columns)
    if not implied:
        return table
    owner = candidates.locate(implied.spelling.index.to_numpy())
    added = {"candidate": owner, "string": implied.spelling.reset_index(drop=True)}
    unwritten = pd.DataFrame(added).assign(count=0, opening=0, is_short=False)[owner >= 0]
    return pd.concat([table, unwritten], ignore_index=True).drop_duplicates(["candidate", "string"])
