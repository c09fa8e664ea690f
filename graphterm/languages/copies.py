"""Copies of documents, which are no further evidence of how a corpus uses its words."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from graphterm.arrays import first_rows, intern, ranges
from graphterm.languages.tokens import Tokens


def once_for_all_copies(correct: Callable[[Tokens], Tokens], tokens: Tokens) -> Tokens:
    """Correct the distinct documents by their own evidence, and give each copy the same tokens."""
    digests = [hashlib.sha1(one.text.encode(errors="replace")).digest() for one in tokens.documents]
    distinct, texts = intern(np.array(digests, dtype=object))
    if len(texts) == len(digests):
        return correct(tokens)
    is_copy = np.ones(len(digests), dtype=bool)
    is_copy[first_rows(distinct, len(texts))] = False
    corrected = correct(tokens.take(np.flatnonzero(~is_copy[tokens.document])))

    sizes = np.diff(corrected.document_starts)[distinct]
    rows = ranges(corrected.document_starts[distinct], sizes)
    opens = corrected.sentence_starts[corrected.sentence[rows]] == rows
    document_starts = np.append(0, np.cumsum(sizes))
    return replace(
        corrected,
        **{name: getattr(corrected, name)[rows] for name in ("word", "start", "end", "spaced")},
        documents=tokens.documents,
        document_starts=document_starts,
        section_starts=document_starts,
        sentence_starts=np.flatnonzero(np.append(opens, True)).astype(np.int32),
        copies=tuple(np.flatnonzero(is_copy).tolist()),
    )
