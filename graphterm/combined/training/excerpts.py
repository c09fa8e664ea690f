"""Short stretches of a corpus, each seen as if it were all that the user had."""

from dataclasses import replace

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import Vocabulary


def excerpt(tokens: Tokens, start: int, length: int) -> tuple[Tokens, Array]:
    """The sentences around some tokens as one document, and the tokens' rows in the whole."""
    first = tokens.sentence[start]
    last = tokens.sentence[min(start + length, len(tokens) - 1)]
    starts = tokens.sentence_starts[first : last + 2]
    # The corpus's last token is the line break that every document must end with.
    rows = np.append(np.arange(starts[0], starts[-1]), len(tokens) - 1)
    word, used = intern(tokens.word[rows])
    whole = np.array([0, len(rows)])
    part = replace(
        tokens,
        documents=tokens.documents[:1],
        vocabulary=Vocabulary(tokens.vocabulary.spellings[used]),
        word=word,
        start=tokens.start[rows],
        end=tokens.end[rows],
        spaced=tokens.spaced[rows],
        document_starts=whole,
        section_starts=whole,
        sentence_starts=np.append(starts[:-1] - starts[0], len(rows)),
    )
    return part, rows
