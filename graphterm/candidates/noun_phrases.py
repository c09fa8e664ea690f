"""Candidates as runs of modifiers and nouns: the linguistic filter that C-value assumes."""

import numpy as np

from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.ngrams import joiners, spans_within, substantial
from graphterm.candidates.table import Spans
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_NOUNS = (
    *(Tag.NOUN, Tag.PERSON, Tag.PLACE, Tag.NAME, Tag.VERBAL_NOUN, Tag.IDIOM, Tag.SHORT_FORM),
    *(Tag.MORPHEME, Tag.AFFIX, Tag.UNKNOWN, Tag.ACRONYM, Tag.LETTER, Tag.CODE),
)
_MODIFIERS = (Tag.ADJECTIVE, Tag.ATTRIBUTIVE, Tag.PARTICIPLE)


def noun_phrases(
    tokens: Tokens, delimiters: Delimiters, *, max_words: int, min_characters: int
) -> Spans:
    """Every run of up to `max_words` modifiers and nouns that ends in a noun."""
    vocabulary = tokens.vocabulary
    # Chinese verbs of two characters serve as nouns unchanged, as 识别 does in 语音识别.
    verbal = vocabulary.is_han & (vocabulary.tag == Tag.VERB) & (vocabulary.length > 1)
    noun = (np.isin(vocabulary.tag, _NOUNS) | verbal)[tokens.word]
    word = noun | np.isin(vocabulary.tag, _MODIFIERS)[tokens.word]
    inside = (word | joiners(tokens)) & ~np.logical_or(*delimiters.mark(tokens))
    spans = spans_within(opens=word, inside=inside, closes=noun, max_tokens=max_words)
    return spans.where(substantial(tokens, spans, min_characters=min_characters))
