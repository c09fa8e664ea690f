"""Where sentences start in a stream of tokens."""

import numpy as np

from graphterm.arrays import Array
from graphterm.languages import english
from graphterm.languages.tags import Tag
from graphterm.languages.vocabulary import Vocabulary


def sentence_starts(
    vocabulary: Vocabulary, word: Array, document_starts: Array, *, max_tokens: int
) -> Array:
    """The first token of every sentence, followed by the number of tokens.

    A sentence of more than `max_tokens` is split, since its graph grows as its length squared.
    """
    punctuation = vocabulary.punctuation
    ends = ((punctuation == Tag.STOP) | (punctuation == Tag.LINE_END))[word]

    dots = np.flatnonzero(vocabulary.among(["."])[word])
    before, after = word[dots - 1], word[dots + 1]
    is_initial = vocabulary.is_upper & (vocabulary.length == 1)
    abbreviated = vocabulary.among(english.ABBREVIATIONS) | is_initial
    in_lower_case = vocabulary.is_spelt & ~vocabulary.is_capitalised
    goes_on = abbreviated[before] | (vocabulary.is_spelt[before] & in_lower_case[after])
    ends[dots[goes_on & ~vocabulary.is_han[after]]] = False

    closes = (punctuation == Tag.CLOSING) | vocabulary.among("”」』")
    ends[1:] |= ends[:-1] & closes[word[1:]]
    opens = np.ones(len(word) + 1, dtype=bool)
    opens[1:-1] = ends[:-1] & ~ends[1:]
    opens[document_starts] = True

    starts = np.flatnonzero(opens)
    for sentence in np.flatnonzero(np.diff(starts) > max_tokens):
        opens[starts[sentence] : starts[sentence + 1] : max_tokens] = True
    return np.flatnonzero(opens).astype(np.int32)
