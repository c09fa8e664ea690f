"""Fitting the network that judges where terms start, go on and end. `fit.py` runs this."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from excerpts import excerpt
from sklearn.neural_network import MLPClassifier

from graphterm.arrays import Array, ranges
from graphterm.candidates.listed import Matches, find
from graphterm.candidates.wide import Places
from graphterm.combined.boundaries import Boundaries, Gaps, Network

UNITS = 32
EPOCHS = 50
ROWS = 32_768  # drawn afresh for each epoch
# Hiding features at random makes the network lean on all of them, which carries over better.
DROPOUT = 0.3
POOL = 300_000  # of each corpus
# In a page or two nearly every word occurs once, and counts say little. The network must see that.
FROM_EXCERPTS, EXCERPTS, EXCERPT_TOKENS = 0.25, 120, (100, 10_000)


@dataclass(frozen=True, eq=False)
class Marked:
    """A corpus in which every term is marked."""

    gaps: Gaps
    gold: list[str]

    @cached_property
    def terms(self) -> Matches:
        return find(self.gaps.tokens, self.gold)

    @cached_property
    def labels(self) -> Array:
        """For each token, whether a term starts, ends or continues just before it."""
        tokens = self.gaps.tokens
        spans = self.terms.spans
        order = np.lexsort((-spans.last, spans.first))
        first, last = spans.where(order)
        longest = last > np.maximum.accumulate(np.append(-1, last[:-1]))
        first, last = first[longest], last[longest]
        labels = np.zeros((len(tokens), 3), dtype=np.int8)
        labels[first, 0] = labels[last + 1, 1] = labels[ranges(first + 1, last - first), 2] = 1
        return labels

    @cached_property
    def examples(self) -> tuple[Array, Array]:
        """Features and labels to draw from: of the whole corpus, and of excerpts of all sizes."""
        random, tokens = np.random.default_rng(0), self.gaps.tokens
        parts = [_draw(self.gaps, self.labels, int(POOL * (1 - FROM_EXCERPTS)), random)]
        for length in np.geomspace(*EXCERPT_TOKENS, EXCERPTS).astype(int):
            part, rows = excerpt(tokens, random.integers(max(len(tokens) - length, 1)), length)
            size = int(POOL * FROM_EXCERPTS / EXCERPTS)
            parts.append(_draw(Gaps(part), self.labels[rows], size, random))
        features, labels = map(np.vstack, zip(*parts, strict=True))
        return features, labels

    def draw(self, size: int, random: np.random.Generator) -> tuple[Array, Array]:
        features, labels = self.examples
        rows = random.integers(len(labels), size=size)
        return features[rows], labels[rows]


def _draw(gaps: Gaps, labels: Array, size: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Some gaps beside possible terms. A frequent pair counts for less each time."""
    neighbours, inside = gaps.neighbours, Places.of(gaps.tokens).inside
    weights = (inside | np.roll(inside, 1)) / np.sqrt(neighbours.count[neighbours.before])
    at = random.choice(len(weights), size, p=weights / weights.sum())
    pair, words = neighbours.before[at], gaps.words.to_numpy()
    sides = words[neighbours.left[pair]], words[neighbours.right[pair]]
    return np.hstack([*sides, gaps.pairs.to_numpy()[pair]]), labels[at]


def fit_network(
    corpora: Sequence[Marked], shares: Array, *, without: Collection[str] = (), seed: int = 0
) -> Network:
    """Draw from each corpus by its share. `without` names families of features to leave out."""
    random = np.random.default_rng(seed)
    words, pairs = corpora[0].gaps.words.columns, corpora[0].gaps.pairs.columns
    names = pd.MultiIndex.from_tuples(
        [(side, name) for side in ("left", "right") for name in words]
        + [("pair", name) for name in pairs]
    )
    used = np.array([name.partition(":")[0] not in without for _, name in names])
    learner = MLPClassifier(
        (UNITS,), alpha=0.1, batch_size=512, learning_rate_init=0.006, random_state=seed
    )
    history = []
    for _ in range(EPOCHS):
        sizes = (ROWS * shares / shares.sum()).astype(int)
        drawn = [corpus.draw(size, random) for corpus, size in zip(corpora, sizes, strict=True)]
        X, y = (np.vstack(part) for part in zip(*drawn, strict=True))
        X = X[:, used]
        X *= (random.random(X.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        learner.partial_fit(X, y, classes=range(3))
        history.append([layer.copy() for layer in (*learner.coefs_, *learner.intercepts_)])
    # The mean of the later epochs is steadier than the last.
    hidden, outputs, bias, output_bias = (
        np.mean(layer, axis=0) for layer in zip(*history[EPOCHS // 2 :], strict=True)
    )
    table = pd.DataFrame(hidden, index=names[used])
    return Network(
        table.loc["left"],
        table.loc["right"],
        pd.concat([table.loc["pair"], pd.DataFrame([bias], index=["bias"])]),
        pd.DataFrame(np.column_stack([outputs.T, output_bias]), index=Boundaries._fields),
    )
