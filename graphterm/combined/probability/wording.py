"""What the second network sees of each candidate: its words, its neighbours and its subject.

Counts cannot tell a term from a clause that recurs, such as 调解纠纷. Knowing the words can.
"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import expit

from graphterm.arrays import Array, first_rows, ranges
from graphterm.candidates.table import Candidates
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability.network import Inputs, Lookup
from graphterm.combined.probability.text import Text


def wording_inputs(
    text: Text, candidates: Candidates, features: pd.DataFrame, log_odds: Array
) -> Inputs:
    """`log_odds` are those that the candidates' own `features` give."""
    tokens, words = text.tokens, text.words(PARAMETERS.wording_dimensions)
    first, last = candidates.earliest
    length = last - first + 1
    weights = np.repeat(1 / length, length).astype(np.float32)
    inside = csr_array(
        (weights, tokens.word[ranges(first, length)], np.append(0, np.cumsum(length))),
        shape=(len(candidates), len(words)),
    )
    lemma, meaning = tokens.vocabulary.lemma, text.vectors.meaning
    # The commonest spelling stands for a lemma. The first would depend on the documents' order.
    count = np.bincount(text.bigrams.right, text.bigrams.count, len(lemma))
    order = np.lexsort((pd.util.hash_array(tokens.vocabulary.spellings), -count))
    lemmas = words.iloc[order[first_rows(lemma[order], lemma.max() + 1)]]
    before, after = (_mean_of(side[:, : len(lemmas)]) for side in candidates.neighbours)
    own = {
        **_scaled(features),
        **_shape(text, candidates, inside),
        **_subject("its words", inside @ meaning, log_odds, candidates.frequency),
        **_subject("its last word", meaning[tokens.word[last]], log_odds, candidates.frequency),
    }
    lookups = {
        "first": Lookup(words, tokens.word[first]),
        "last": Lookup(words, tokens.word[last]),
        "inside": Lookup(words, inside),
        "before": Lookup(lemmas, before),
        "after": Lookup(lemmas, after),
    }
    return Inputs(pd.DataFrame(own, dtype=np.float32), lookups)


def _mean_of(counts: csr_array) -> csr_array:
    """Weights that sum to one in each row. A neighbour counts for less each time that it recurs."""
    weights = np.sqrt(counts.data, dtype=np.float32)
    weights /= np.repeat(np.add.reduceat(weights, counts.indptr[:-1]), np.diff(counts.indptr))
    return csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)


def _scaled(features: pd.DataFrame) -> dict[str, Array]:
    """The candidates' features, within the range that a corpus of any size has."""
    bound = PARAMETERS.max_feature
    own = [name for name in features.columns if not name.startswith("corpus:")]
    return {name: features[name].to_numpy().clip(-2 * bound, bound) / 1.5 for name in own}


def _shape(text: Text, candidates: Candidates, inside: csr_array) -> dict[str, Array]:
    """How long each candidate is, and how its first two words and its last two stick together."""
    first, last = candidates.earliest
    length, pairs = last - first + 1, text.bigram_features
    characters = (inside @ text.tokens.vocabulary.length * length).round().clip(2)
    columns = {f"length in words: {n}": 1.5 * (length.clip(max=5) == n) for n in range(1, 6)}
    columns |= {f"length in characters: {n}": 1.0 * (characters == n) for n in (2, 3)}
    columns["length in characters: any"] = 2 * np.log(characters / characters.mean())
    for end, second_word in (("first", first + 1), ("last", last)):
        bigram = text.bigrams.before[second_word]
        for name in ("count", "above chance", "share of the left word", "share of the right word"):
            values = pairs[f"pair: {name}"].to_numpy()[bigram]
            columns[f"{end} pair: {name}"] = values * (length > 1)
    for name in ("pair: shortness of the text", "language: Chinese", "bias"):
        columns[name] = np.full(len(length), pairs[name].iloc[0])
    return columns


def _subject(part: str, vectors: Array, log_odds: Array, frequency: Array) -> dict[str, Array]:
    """How near each vector is to those of this text's likely terms.

    A vector itself tells which field a word is from, which says nothing about another corpus.
    """
    units = _unit(vectors)
    likely = expit(log_odds + 1.5).astype(np.float32)
    sure = expit(log_odds).astype(np.float32) ** 2 * np.sqrt(frequency, dtype=np.float32)
    centre, usual = (weights @ units / (weights.sum() + 1e-30) for weights in (sure, likely))
    directions = {"near the surest terms": centre, "nearer than most": centre - usual}
    return {
        f"subject of {part}: {name}": 5 * (units @ direction - centre @ direction)
        for name, direction in zip(directions, map(_unit, directions.values()), strict=True)
    }


def _unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-6))
