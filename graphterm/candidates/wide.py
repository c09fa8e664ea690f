"""Wide candidates: every run of words that could be a term, so that few are lost unranked."""

from dataclasses import dataclass

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.ngrams import joiners, spans_within, substantial
from graphterm.candidates.references import references
from graphterm.candidates.table import Spans
from graphterm.languages import chinese, english
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

MAX_TOKENS = 7


@dataclass(frozen=True)
class Places:
    """Masks of the tokens that may be at an end of a term, and of those that may be in one."""

    ends: Array
    inside: Array

    @classmethod
    def of(cls, tokens: Tokens, delimiters: Delimiters | None = None) -> "Places":
        """A user's `delimiters` are barred as well as the function words."""
        vocabulary = tokens.vocabulary
        function_words = vocabulary.among([*chinese.FUNCTION_WORDS, *english.FUNCTION_WORDS])
        ends = vocabulary.is_word[tokens.word] & ~tokens.among(function_words) & ~references(tokens)
        genitive = (vocabulary.tag == Tag.GENITIVE)[tokens.word]
        inside = ends | genitive | joiners(tokens)
        if delimiters:
            inside &= ~np.logical_or(*delimiters.mark(tokens))
        return cls(ends & inside, inside)


def wide_spans(tokens: Tokens, places: Places, *, min_characters: int) -> Spans:
    """Every run of up to `MAX_TOKENS` tokens that no function word or punctuation breaks."""
    spans = spans_within(
        opens=places.ends, inside=places.inside, closes=places.ends, max_tokens=MAX_TOKENS
    )
    return spans.where(substantial(tokens, spans, min_characters=min_characters))


def why_not_wide(tokens: Tokens, places: Places, span: Spans, *, min_characters: int) -> str | None:
    """Why one span is not among the wide candidates, or None if it is."""
    at = np.arange(span.first[0], span.last[0] + 1)
    barred = ~places.inside[at]
    barred[[0, -1]] = ~places.ends[at[[0, -1]]]
    if references(tokens)[at].any():
        return "it refers to a part of a document"
    if barred.any():
        word = tokens.vocabulary.spellings[tokens.word[at[barred][0]]]
        return f"{word!r} is a function word, a delimiter or a symbol; accept the term to list it"
    if len(at) > MAX_TOKENS:
        return f"it is longer than {MAX_TOKENS} words"
    if not substantial(tokens, span, min_characters=min_characters)[0]:
        return "it is too short, or only a number"
    return None
