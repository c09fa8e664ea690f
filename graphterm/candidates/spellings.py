"""Turning candidates back into strings, as the text spells them."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array, first_rows, intern, run_starts
from graphterm.candidates.fingerprints import Polynomials
from graphterm.candidates.table import Candidates, Spans
from graphterm.languages.tokens import Tokens


def spell(tokens: Tokens, spans: Spans) -> Array:
    """The cleaned text of each span."""
    spellings = tokens.vocabulary.spellings
    strings = spellings[tokens.word[spans.first]]
    for step in range(1, int((spans.last - spans.first).max(initial=0)) + 1):
        rows = np.flatnonzero(spans.last - spans.first >= step)
        at = spans.first[rows] + step
        strings[rows[tokens.spaced[at]]] += " "
        strings[rows] += spellings[tokens.word[at]]
    return strings


def spellings(candidates: Candidates) -> pd.DataFrame:
    """Each candidate's commonest full spelling (`term`), and its others (`variants`, with |)."""
    tokens = candidates.tokens
    # Only one occurrence of each distinct sequence of words and spaces becomes a string.
    words = tokens.vocabulary.spellings.tolist()
    with_spaces = Polynomials.of(words + [" " + word for word in words])
    spaced_word = tokens.word + tokens.spaced * np.int32(len(words))
    sequence, distinct = intern(with_spaces.join(spaced_word, *candidates.spans))
    rows = first_rows(sequence, len(distinct))
    number, strings = intern(spell(tokens, candidates.spans.where(rows)))
    count = np.bincount(number[sequence], minlength=len(strings))
    rows = rows[first_rows(number, len(strings))]
    candidate = candidates.candidate[rows]
    # Among equally common spellings, a capital is likelier to be due to a sentence's start.
    capital = tokens.vocabulary.is_capitalised[tokens.word[candidates.first[rows]]]
    short = candidates.short_forms.is_row[rows] if candidates.short_forms else np.zeros(len(rows))
    order = np.lexsort((capital, -count, short, candidate))
    strings, candidate = strings[order], candidate[order]
    commonest = run_starts(candidate)
    variants = np.full(len(candidates), "", dtype=object)
    for owner, string in zip(candidate[~commonest].tolist(), strings[~commonest], strict=True):
        variants[owner] += "|" + string if variants[owner] else string
    return pd.DataFrame({"term": strings[commonest], "variants": variants}, dtype="str")
