"""Showing candidates in the user's own text."""

import numpy as np
import pandas as pd

from graphterm.arrays import first_rows, group_max
from graphterm.candidates.table import Candidates, Spans
from graphterm.languages.tokens import Tokens

# Tokens shown on each side of a term, within its sentence.
_REACH = 30
# Tokens beside the term that make a sentence a useful example.
_ENOUGH = 10


def _surroundings(tokens: Tokens, spans: Spans) -> Spans:
    opening = tokens.sentence_starts[tokens.sentence[spans.first]]
    closing = tokens.sentence_starts[tokens.sentence[spans.last] + 1] - 1
    return Spans(
        np.maximum(opening, spans.first - _REACH), np.minimum(closing, spans.last + _REACH)
    )


def contexts(tokens: Tokens, spans: Spans) -> pd.DataFrame:
    """A concordance. `start` and `end` are the term's offsets in the document's text."""
    around = _surroundings(tokens, spans)
    terms = tokens.quote(*spans)
    lefts, rights = tokens.quote(around.first, spans.last), tokens.quote(spans.first, around.last)
    strings = {
        "document": [tokens.documents[number].name for number in tokens.document[spans.first]],
        "left": [left[: -len(term)] for left, term in zip(lefts, terms, strict=True)],
        "term": terms,
        "right": [right[len(term) :].rstrip() for right, term in zip(rights, terms, strict=True)],
    }
    return pd.DataFrame(strings, dtype="str").assign(
        start=tokens.start[spans.first], end=tokens.end[spans.last]
    )


def examples(candidates: Candidates) -> list[str]:
    """A sentence for each candidate: the first that is longer than a heading, yet short."""
    tokens, candidate = candidates.tokens, candidates.candidate
    lengths = np.diff(tokens.sentence_starts)[tokens.sentence[candidates.first]]
    # A listed string, such as "No. 2 fuel oil", may run past its sentence's end.
    others = (lengths - (candidates.last - candidates.first + 1)).clip(0)
    fit = np.where(others > _REACH, _ENOUGH - 1, np.minimum(others, _ENOUGH))
    best = np.flatnonzero(fit == group_max(candidate, fit, len(candidates))[candidate])
    chosen = candidates.spans.where(best[first_rows(candidate[best], len(candidates))])
    shown = _surroundings(tokens, chosen)
    cut_before = shown.first > tokens.sentence_starts[tokens.sentence[shown.first]]
    cut_after = shown.last + 1 < tokens.sentence_starts[tokens.sentence[shown.last] + 1]
    marks = zip(cut_before.tolist(), tokens.quote(*shown), cut_after.tolist(), strict=True)
    return ["…" * before + " ".join(quote.split()) + "…" * after for before, quote, after in marks]
