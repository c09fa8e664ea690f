"""Showing candidates in the user's own text."""

import numpy as np
import pandas as pd

from graphterm.arrays import Array, blocks, first_rows, group_max
from graphterm.candidates.table import Candidates, Spans
from graphterm.corpus.typesetting import BLANK
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

# Tokens shown on each side of a term, within its sentence.
_REACH = 30
# Tokens beside the term that make a sentence a useful example.
_ENOUGH = 10


def whole_sentences(tokens: Tokens, spans: Spans) -> Spans:
    """The sentences that hold the spans. `[…]`, which stands for code or a formula, ends none."""
    starts = tokens.sentence_starts
    within = ~np.isin(starts, tokens.document_starts)
    for distance, mark in enumerate((Tag.CLOSING, Tag.STOP, Tag.OPENING), 1):
        before = tokens.word[(starts[within] - distance).clip(0)]
        within[within] = tokens.vocabulary.punctuation[before] == mark
    joined = np.cumsum(~within) - 1
    starts = starts[~within]
    first, last = joined[tokens.sentence[spans.first]], joined[tokens.sentence[spans.last]]
    return Spans(starts[first], starts[last + 1] - 1)


def _surroundings(spans: Spans, sentences: Spans) -> Spans:
    return Spans(
        np.maximum(sentences.first, spans.first - _REACH),
        np.minimum(sentences.last, spans.last + _REACH),
    )


def quoted(tokens: Tokens, spans: Spans) -> list[str]:
    """The user's own text of each span, on one line."""
    quotes = tokens.quote(*spans, blanked=True)
    return [" ".join(quote.replace(BLANK, "").split()) for quote in quotes]


def contexts(tokens: Tokens, spans: Spans) -> pd.DataFrame:
    """A concordance. `start` and `end` are the term's offsets in the document's text."""
    around = _surroundings(spans, whole_sentences(tokens, spans))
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


def _is_full(tokens: Tokens) -> Array:
    """Whether each sentence ends in a stop or a semicolon, as a heading or a cell does not."""
    vocabulary, last = tokens.vocabulary, tokens.sentence_starts[1:] - 1
    for marks in ([Tag.LINE_END], [Tag.CLOSING, Tag.QUOTE]):
        last -= np.isin(vocabulary.punctuation[tokens.word[last]], marks)
    return vocabulary.among(".。!?;")[tokens.word[last]]


def _fit(tokens: Tokens, spans: Spans) -> Array:
    """How good an example each span's sentence is."""
    openings = tokens.sentence_starts[:-1]
    whole = whole_sentences(tokens, Spans(openings, openings))
    bonus = _is_full(tokens)[tokens.sentence[whole.last]] * (_ENOUGH + 1)
    fit = np.empty(len(spans.first), dtype=np.int8)
    for block in blocks(len(fit)):
        first, last = spans.first[block], spans.last[block]
        opening, closing = tokens.sentence[first], tokens.sentence[last]
        others = (whole.last[closing] - whole.first[opening]) - (last - first)
        fit[block] = np.where(others > _REACH, _ENOUGH - 1, others.clip(max=_ENOUGH))
        fit[block] += bonus[closing]
    return fit


def examples(candidates: Candidates) -> list[str]:
    """A sentence for each candidate: the first that is a full one, and not too short or long."""
    tokens, candidate = candidates.tokens, candidates.candidate
    fit = _fit(tokens, candidates.spans)
    best = np.flatnonzero(fit == group_max(candidate, fit, len(candidates))[candidate])
    chosen = best[first_rows(candidate[best], len(candidates))]
    whole = whole_sentences(tokens, candidates.spans.where(chosen))
    shown = _surroundings(candidates.spans.where(chosen), whole)
    cut_before, cut_after = shown.first > whole.first, shown.last < whole.last
    marks = zip(cut_before.tolist(), quoted(tokens, shown), cut_after.tolist(), strict=True)
    return ["…" * before + quote + "…" * after for before, quote, after in marks]
