"""Copies of documents, which are no further evidence of how a corpus uses its words."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from graphterm.arrays import Array, first_rows, intern, ranges
from graphterm.languages.tokens import Tokens


def once_for_all_copies(correct: Callable[[Tokens], Tokens], tokens: Tokens) -> Tokens:
    """Correct the distinct documents by their own evidence, and give each copy the same tokens."""
    digests = [hashlib.sha1(one.text.encode(errors="replace")).digest() for one in tokens.documents]
    distinct, texts = intern(np.array(digests, dtype=object))
    if len(texts) == len(digests):
        return correct(tokens)
    originals = first_rows(distinct, len(texts))
    corrected = correct(tokens.take(_rows_of(tokens, originals)))

    rows = _rows_of(corrected, distinct)
    opens = np.zeros(len(corrected), dtype=bool)
    opens[corrected.sentence_starts[:-1]] = True
    document_starts = np.append(0, np.cumsum(np.diff(corrected.document_starts)[distinct]))
    return replace(
        corrected,
        **{name: getattr(corrected, name)[rows] for name in ("word", "start", "end", "spaced")},
        documents=tokens.documents,
        document_starts=document_starts,
        section_starts=document_starts,
        sentence_starts=np.flatnonzero(np.append(opens[rows], True)).astype(np.int32),
        copies=tuple(np.setdiff1d(np.arange(len(digests)), originals).tolist()),
    )


def _rows_of(tokens: Tokens, documents: Array) -> Array:
    starts = tokens.document_starts.astype(np.int32)
    return ranges(starts[documents], np.diff(starts)[documents])
