"""Fitting the network that judges where terms start, go on and end."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPClassifier

from graphterm.arrays import Array
from graphterm.candidates.wide import Places
from graphterm.combined.probability.bigrams import Bigrams, bigram_features
from graphterm.combined.probability.boundaries import Boundaries, Network
from graphterm.combined.probability.word_features import word_features
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.combined.training.excerpts import excerpt

UNITS = 32
EPOCHS = 50
ROWS = 32_768  # drawn afresh for each epoch
# Hiding features at random makes the network lean on all of them, which carries over better.
DROPOUT = 0.3
POOL = 300_000  # of each corpus
# In a page or two nearly every word occurs once, and counts say little. The network must see that.
FROM_EXCERPTS, EXCERPTS, EXCERPT_TOKENS = 0.25, 120, (100, 10_000)


@cache
def _examples(corpus: LabelledCorpus) -> tuple[Array, Array]:
    """Features and labels to draw from: of the whole corpus, and of excerpts of all sizes."""
    random, tokens = np.random.default_rng(0), corpus.tokens
    parts = [_draw(corpus.bigrams, corpus.boundaries, int(POOL * (1 - FROM_EXCERPTS)), random)]
    for length in np.geomspace(*EXCERPT_TOKENS, EXCERPTS).astype(int):
        part, rows = excerpt(tokens, int(random.integers(max(len(tokens) - length, 1))), length)
        size = int(POOL * FROM_EXCERPTS / EXCERPTS)
        parts.append(_draw(Bigrams.of(part), corpus.boundaries[rows], size, random))
    features, labels = map(np.vstack, zip(*parts, strict=True))
    return features, labels


def _sample(corpus: LabelledCorpus, size: int, random: np.random.Generator) -> tuple[Array, Array]:
    features, labels = _examples(corpus)
    rows = random.integers(len(labels), size=size)
    return features[rows], labels[rows]


def _draw(
    bigrams: Bigrams, labels: Array, size: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Some gaps beside possible terms. A frequent pair counts for less each time."""
    inside = Places.of(bigrams.tokens).inside
    weights = (inside | np.roll(inside, 1)) / np.sqrt(bigrams.count[bigrams.before])
    at = random.choice(len(weights), size, p=weights / weights.sum())
    pair, words = bigrams.before[at], word_features(bigrams).to_numpy()
    sides = words[bigrams.left[pair]], words[bigrams.right[pair]]
    return np.hstack([*sides, bigram_features(bigrams).to_numpy()[pair]]), labels[at]


def fit_network(corpora: Sequence[LabelledCorpus], shares: Array, *, seed: int = 0) -> Network:
    """Draw from each corpus by its share."""
    random = np.random.default_rng(seed)
    words, pairs = word_features(corpora[0].bigrams), bigram_features(corpora[0].bigrams)
    names = pd.MultiIndex.from_tuples(
        [(side, name) for side in ("left", "right") for name in words]
        + [("pair", name) for name in pairs]
    )
    learner = MLPClassifier(
        (UNITS,), alpha=0.1, batch_size=512, learning_rate_init=0.006, random_state=seed
    )
    history = []
    for _ in range(EPOCHS):
        sizes = (ROWS * shares / shares.sum()).astype(int)
        drawn = [_sample(corpus, size, random) for corpus, size in zip(corpora, sizes, strict=True)]
        X, y = (np.vstack(part) for part in zip(*drawn, strict=True))
        X *= (random.random(X.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        learner.partial_fit(X, y, classes=range(3))
        history.append([layer.copy() for layer in (*learner.coefs_, *learner.intercepts_)])
    # The mean of the later epochs is steadier than the last.
    hidden, outputs, bias, output_bias = (
        np.mean(layer, axis=0) for layer in zip(*history[EPOCHS // 2 :], strict=True)
    )
    table = pd.DataFrame(hidden, index=names)
    left, right, pair = (pd.DataFrame(table.loc[side]) for side in ("left", "right", "pair"))
    return Network(
        left,
        right,
        pd.concat([pair, pd.DataFrame([bias], index=["bias"])]),
        pd.DataFrame(np.column_stack([outputs.T, output_bias]), index=Boundaries._fields),
    )
