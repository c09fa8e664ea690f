"""What the page shows of each term, as plain values. `rank` is each candidate's row there."""

from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array, count_pairs
from graphterm.candidates.contexts import contexts
from graphterm.candidates.table import Candidates
from graphterm.graphs.relations import closest, relations
from graphterm.graphs.shared_features import shared_features

Rows = list[list[Any]]

# The contexts are most of the page's weight, so a longer list gets fewer for each term.
_ALL_CONTEXTS, _MOST_CONTEXTS = 40_000, 30
_DOCUMENTS = 20
_NEIGHBOURS = 10
# The kinds of edge in the relation graph that a reader can check at a glance.
_TELLING_FEATURES = ("head", "modifier", "list")
_SHARERS = 3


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


def of_terms(candidates: Candidates, rank: Array, names: list[str]) -> dict[str, list[Any]]:
    """Columns of evidence, with a cell for each of the terms that `names` has in order."""
    pairs = relations(candidates)
    name = np.array(names, dtype=object)
    pairs = pairs.assign(term=rank[pairs["one"]], name=name[rank[pairs["other"]]])
    apart = pairs[pairs["contains"] == 0]
    nested = pairs[pairs["contains"] != 0]
    nested = nested.iloc[np.argsort(rank[nested["other"]], kind="stable")]
    tables = {
        "places": _places(candidates, rank),
        "neighbours": closest(apart, _NEIGHBOURS)[["term", "name", "count"]],
        "longer": nested.loc[nested["contains"] < 0, ["term", "name"]],
        "shorter": nested.loc[nested["contains"] > 0, ["term", "name"]],
        "shares": _shares(candidates, rank, name),
    }
    sentence = candidates.tokens.sentence[candidates.first]
    before, after = (np.diff(side.indptr) for side in candidates.neighbours)
    counts = {
        "sentences": np.bincount(count_pairs(candidates.candidate, sentence)[0]),
        "companions": np.bincount(apart["one"], minlength=len(names)),
        "wordsBefore": before,
        "wordsAfter": after,
    }
    return {
        **{column: _by_term(table, len(names)) for column, table in tables.items()},
        **{column: values[np.argsort(rank)].tolist() for column, values in counts.items()},
    }


def _by_term(table: pd.DataFrame, terms: int) -> list[Rows]:
    """Each term's rows, without the first column; bare values if only one other is left."""
    cells: list[Rows] = [[] for _ in range(terms)]
    for term, *values in table.to_numpy(dtype=object).tolist():
        cells[term].append(values if len(values) > 1 else values[0])
    return cells


def _places(candidates: Candidates, rank: Array) -> pd.DataFrame:
    """Term, document and count, for the documents that use each term most."""
    document = candidates.tokens.document[candidates.first]
    counted = count_pairs(rank[candidates.candidate], document)
    table = pd.DataFrame(dict(zip(("term", "document", "count"), counted, strict=True)))
    table = table.sort_values(["term", "count", "document"], ascending=[True, False, True])
    return table.groupby("term").head(_DOCUMENTS)


def _shares(candidates: Candidates, rank: Array, name: Array) -> pd.DataFrame:
    """Term, kind of feature and other term, for the best terms that share each kind with it."""
    tables = []
    for features in shared_features(candidates):
        if features.kind in _TELLING_FEATURES:
            held = pd.DataFrame({"term": rank[features.term], "key": features.key})
            held = held.drop_duplicates().sort_values("term")
            best = held.groupby("key").head(_SHARERS + 1).rename(columns={"term": "other"})
            pairs = held.merge(best)[["term", "other"]].drop_duplicates()
            pairs = pairs[pairs["term"] != pairs["other"]].sort_values(["term", "other"])
            tables.append(pairs.groupby("term").head(_SHARERS).assign(kind=features.kind))
    table = pd.concat(tables)
    return table[["term", "kind"]].assign(name=name[table["other"]])
