"""Wide candidates: every run of words that could be a term, so that few are lost unranked."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.coordination.english import english_coordinations
from graphterm.candidates.ngrams import joiners, spans_within, substantial
from graphterm.candidates.references import references
from graphterm.candidates.table import Spans
from graphterm.languages import chinese, english
from graphterm.languages.recut.counts import groups, total, variety
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

MAX_TOKENS = 7
# The function words that may link two parts of a term, where the corpus shows that they recur.
_LINKS = (*"和与及或并", "and", "or", "to", "at", "on", "in", "for", "against", "per", "by")
_COHESIVE = 0.25  # the share of its rarer word's uses that such a phrase must account for
# A character is a term only if it is this much commoner here than in general language.
_KEYNESS = 10
_NOUNS = (Tag.NOUN, Tag.MORPHEME, Tag.UNKNOWN, Tag.NAME, Tag.PERSON, Tag.PLACE)


@dataclass(frozen=True, eq=False)
class Places:
    """Masks of the tokens that may be at an end of a term, and of those that may be in one."""

    tokens: Tokens
    delimited: Array | None = None  # a mask of the tokens that the user bars

    @classmethod
    def of(cls, tokens: Tokens, delimiters: Delimiters | None = None) -> "Places":
        """A user's `delimiters` are barred as well as the function words."""
        return cls(tokens, np.logical_or(*delimiters.mark(tokens)) if delimiters else None)

    @cached_property
    def ends(self) -> Array:
        tokens, vocabulary = self.tokens, self.tokens.vocabulary
        grammar = tokens.among(vocabulary.among([*chinese.FUNCTION_WORDS, *english.FUNCTION_WORDS]))
        # The a of 叶绿素a is a letter.
        at = np.flatnonzero((vocabulary.is_spelt & (vocabulary.length == 1))[tokens.word])
        grammar[at] &= ~vocabulary.is_han[tokens.word[at - 1]] | tokens.spaced[at + 1]
        return self._allowed(vocabulary.is_word[tokens.word] & ~grammar & ~references(tokens))

    @cached_property
    def closes(self) -> Array:
        """A possessive may open a term, as in "baker's yeast", but never ends one."""
        vocabulary = self.tokens.vocabulary
        owners = (form for form in vocabulary.forms if form.endswith(("'s", "'S")))
        return self.ends & ~vocabulary.among(owners)[self.tokens.word]

    @cached_property
    def inside(self) -> Array:
        tokens = self.tokens
        inside = self.ends | (tokens.vocabulary.tag == Tag.GENITIVE)[tokens.word] | joiners(tokens)
        inside[_cohesive_links(tokens, self.ends)] = True
        return self._allowed(inside)

    def _allowed(self, mask: Array) -> Array:
        return mask if self.delimited is None else mask & ~self.delimited


def _cohesive_links(tokens: Tokens, is_content: Array) -> Array:
    """The function words whose two neighbours recur with them, as in "fight against fraud"."""
    word, lemma = tokens.word, tokens.vocabulary.lemma
    at = np.flatnonzero(tokens.vocabulary.among(_LINKS)[word[:-2]])
    at = at[is_content[at - 1] & is_content[at + 1]]
    left, right, uses = lemma[word[at - 1]], lemma[word[at + 1]], _uses(tokens)
    phrase = groups(left, lemma[word[at]], right)
    cohesive = total(phrase) >= np.maximum(_COHESIVE * np.minimum(uses[left], uses[right]), 2)
    at, phrase = at[cohesive], phrase[cohesive]
    at = at[variety(phrase, word[at - 2], word[at + 2]) >= 2]
    # "Input and output layers" is two terms, and never one.
    return np.setdiff1d(at, english_coordinations(tokens).query("is_sure")["written"] - 1)


def _uses(tokens: Tokens) -> Array:
    """How often each lemma occurs."""
    vocabulary = tokens.vocabulary
    return np.bincount(vocabulary.lemma, np.bincount(tokens.word, minlength=len(vocabulary)))


def _free_characters(tokens: Tokens, places: Places) -> Array:
    """A mask of the Chinese characters that the corpus uses as nouns of its field: 熵, 酶."""
    vocabulary, word = tokens.vocabulary, tokens.word
    is_noun = vocabulary.is_han & (vocabulary.length == 1) & np.isin(vocabulary.tag, _NOUNS)
    at = np.flatnonzero(is_noun[word])
    # A piece of a word that the segmenter did not know has a neighbour that is no whole word.
    is_piece = vocabulary.is_han & (vocabulary.length == 1)
    before, after = (places.ends[at + side] for side in (-1, 1))
    is_free = ~(before & is_piece[word[at - 1]]) & ~(after & is_piece[word[at + 1]])
    is_free &= ~vocabulary.is_number[word[at - 1]]  # that is a unit
    uses, free, opens, closes = (
        np.bincount(word[at], weights, len(vocabulary))
        for weights in (None, is_free, is_free & ~before, is_free & ~after)
    )
    is_key = uses >= _KEYNESS * vocabulary.general_frequency * len(tokens)
    return is_key & (opens >= 1) & (closes >= 1) & (free >= np.maximum(uses / 4, 2))


def _long_enough(tokens: Tokens, places: Places, spans: Spans, min_characters: int) -> Array:
    exempt = _free_characters(tokens, places) if min_characters == 2 else None
    return substantial(tokens, spans, min_characters=min_characters, exempt=exempt)


def _max_tokens(tokens: Tokens) -> Array:
    """The longest span from each token. The hyphens of 3-溴-2-甲基丙烯 do not count."""
    longest = np.full(len(tokens), MAX_TOKENS, dtype=np.int8)
    at = np.flatnonzero(joiners(tokens))
    for step in range(1, 2 * MAX_TOKENS - 2):
        longest[at[at >= step] - step] += 1
    return longest


def wide_spans(tokens: Tokens, places: Places, *, min_characters: int) -> Spans:
    """Every run of up to `MAX_TOKENS` tokens that no function word or punctuation breaks.

    Parameters
    ----------
    tokens
        The corpus.
    places
        Which of its tokens may be in a term.
    min_characters
        The shortest candidate. At 2, a Chinese character that behaves as a term is one too.

    Returns
    -------
    Spans
        In reading order.
    """
    spans = spans_within(
        opens=places.ends,
        inside=places.inside,
        closes=places.closes,
        max_tokens=_max_tokens(tokens),
    )
    return spans.where(_long_enough(tokens, places, spans, min_characters))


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
    if not places.closes[at[-1]]:
        return "it ends in a possessive; accept the term to list it"
    if len(at) > _max_tokens(tokens)[at[0]]:
        return f"it is longer than {MAX_TOKENS} words"
    if not _long_enough(tokens, places, span, min_characters)[0]:
        return "it is too short, or only a number"
    return None
