"""The text that the default method weighs: each language apart, and each passage once.

A passage is a line, or the stretch of a line that is in one language. What other languages and
copies a corpus holds then makes no difference to the terms of a text.
"""

from dataclasses import dataclass, replace

import numpy as np

from graphterm.arrays import Array, first_rows, intern, ranges, run_starts
from graphterm.candidates.fingerprints import Polynomials
from graphterm.candidates.table import Spans
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

# Shorter documents are records, such as a table's rows, whose order is evidence in itself.
_RECORD_TOKENS = 100


@dataclass(frozen=True, eq=False)
class LanguageText:
    """The distinct passages of one language, and where each of them stands in the corpus."""

    tokens: Tokens
    starts: Array  # each distinct passage's first token in `tokens`, then the end of the last
    # For each of the corpus's passages in this language, in reading order:
    distinct: Array  # the distinct passage that it is
    corpus_starts: Array  # its first token in the corpus
    is_copy: Array

    def in_corpus(self, spans: Spans) -> tuple[Spans, Array, Array]:
        """Every place where the corpus has some spans of this text.

        Returns the places in reading order, the span that each is, and a mask of the copies.
        """
        bounds = np.searchsorted(spans.first, self.starts).astype(np.int32)
        counts = np.diff(bounds)[self.distinct]
        rows = ranges(bounds[self.distinct], counts)
        shift = np.repeat(self.corpus_starts - self.starts[self.distinct], counts)
        places = Spans(spans.first[rows] + shift, spans.last[rows] + shift)
        return places, rows, np.repeat(self.is_copy, counts)


def language_texts(tokens: Tokens) -> list[LanguageText]:
    """The text of each language, the longer first."""
    is_chinese = _sentence_languages(tokens)
    before = tokens.word[tokens.sentence_starts[:-1] - 1]
    opens = tokens.vocabulary.punctuation[before] == Tag.LINE_END
    opens |= run_starts(is_chinese) & ~tokens.vocabulary.is_word[before]
    starts = tokens.sentence_starts[np.append(opens, True)]
    words = Polynomials.of([spelling + " " for spelling in tokens.vocabulary.spellings])
    content = words.join(tokens.word, starts[:-1], starts[1:] - 1)
    order = _in_order_of_content(tokens, starts, content)
    texts = [
        _distinct_text(tokens, language, starts, content, order[own[order]])
        for language, own in (("zh", is_chinese[opens]), ("en", ~is_chinese[opens]))
        if own.any()
    ]
    return sorted(texts, key=lambda text: -len(text.tokens))


def _sentence_languages(tokens: Tokens) -> Array:
    """Whether each sentence is Chinese. One that has no words goes with the one before it."""
    vocabulary = tokens.vocabulary
    is_word = (vocabulary.is_han | vocabulary.is_spelt)[tokens.word]
    has_words = np.logical_or.reduceat(is_word, tokens.sentence_starts[:-1])
    decides = np.where(has_words, np.arange(len(has_words)), has_words.argmax())
    return tokens.is_chinese[np.maximum.accumulate(decides)]


def _in_order_of_content(tokens: Tokens, starts: Array, content: Array) -> Array:
    """The passages, with the documents in an order that a copy's name cannot change."""
    key = np.add.reduceat(content, np.searchsorted(starts, tokens.document_starts[:-1]))
    key[np.diff(tokens.document_starts) < _RECORD_TOKENS] = 0
    return np.argsort(key[tokens.document[starts[:-1]]], kind="stable")


def _distinct_text(
    tokens: Tokens, language: str, starts: Array, content: Array, passages: Array
) -> LanguageText:
    distinct, contents = intern(content[passages])
    originals = passages[first_rows(distinct, len(contents))]
    lengths = np.diff(starts)[originals]
    rows = ranges(starts[originals], lengths)
    if tokens.vocabulary.punctuation[tokens.word[rows[-1]]] != Tag.LINE_END:
        rows = np.append(rows, tokens.document_starts[tokens.document[rows[-1]] + 1] - 1)
    reading = np.argsort(passages)
    return LanguageText(
        replace(tokens.take(rows), language=language),
        starts=np.append(0, np.cumsum(lengths)).astype(np.int32),
        distinct=distinct[reading],
        corpus_starts=starts[passages[reading]],
        is_copy=(originals[distinct] != passages)[reading],
    )
