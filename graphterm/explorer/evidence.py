"""What the page shows of each term, as rows of plain values that start with the term's number."""

from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array, count_pairs
from graphterm.candidates.contexts import contexts
from graphterm.candidates.table import Candidates
from graphterm.graphs.relations import closest, relations

Rows = list[list[Any]]

# The contexts are most of the page's weight, so a longer list gets fewer for each term.
_ALL_CONTEXTS, _MOST_CONTEXTS = 40_000, 30
_DOCUMENTS = 20
_NEIGHBOURS = 10


def sample_contexts(candidates: Candidates, rank: Array) -> Rows:
    """Term, document, left, own and right, in reading order; spread evenly over its sentences."""
    tokens = candidates.tokens
    most = min(_ALL_CONTEXTS // max(len(candidates), 1), _MOST_CONTEXTS)
    sentence = tokens.sentence[candidates.first]
    found = pd.DataFrame({"term": candidates.candidate, "sentence": sentence}).drop_duplicates()
    by_term = found.groupby("term")["sentence"]
    chosen = found.index.to_numpy()[by_term.cumcount() * most % by_term.transform("size") < most]
    spans = candidates.spans.where(chosen)
    quotes = contexts(tokens, spans)
    opens = tokens.start[tokens.sentence_starts[sentence[chosen]]]
    words = np.flatnonzero(tokens.vocabulary.is_word[tokens.word])
    last_word = np.searchsorted(words, tokens.sentence_starts[sentence[chosen] + 1]) - 1
    closes = tokens.end[np.maximum(np.append(words, 0)[last_word], spans.last)]
    left, right = quotes["left"], quotes["right"]
    table = pd.DataFrame(
        {
            "term": rank[candidates.candidate[chosen]],
            "document": tokens.document[spans.first],
            "left": left.mask(quotes["start"] - left.str.len() > opens, "…" + left),
            "own": quotes["term"],
            "right": right.mask(quotes["end"] + right.str.len() < closes, right + "…"),
        }
    )
    return table.drop_duplicates(["term", "left", "right"]).to_numpy().tolist()


def places(candidates: Candidates, rank: Array) -> Rows:
    """Term, document and count, for the documents that use each term most."""
    document = candidates.tokens.document[candidates.first]
    counted = count_pairs(rank[candidates.candidate], document)
    table = pd.DataFrame(dict(zip(("term", "document", "count"), counted, strict=True)))
    table = table.sort_values(["term", "count", "document"], ascending=[True, False, True])
    return table.groupby("term").head(_DOCUMENTS).to_numpy().tolist()


def related(candidates: Candidates, rank: Array) -> tuple[Rows, Rows]:
    """Term, neighbour and shared sentences, closest first; and each term with one it contains."""
    pairs = relations(candidates)
    near = closest(pairs[pairs["contains"] == 0], _NEIGHBOURS)
    nested = pairs[pairs["contains"] > 0]
    return (
        np.column_stack([rank[near["one"]], rank[near["other"]], near["count"]]).tolist(),
        sorted(np.column_stack([rank[nested["one"]], rank[nested["other"]]]).tolist()),
    )
