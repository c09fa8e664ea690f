"""Fitting a `Network` by gradient descent.

scikit-learn's networks cannot start from given log-odds, or give each corpus biases of its own.
Without those, a network learns to tell from the words which corpus it is in, and how much that
corpus marks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.arrays import Array
from graphterm.combined.probability.network import Inputs, Network
from graphterm.combined.training.parameters import Schedule

_MOMENTUM, _SMOOTHING = 0.9, 0.99  # Adam's two betas
_BIAS_SPEED = 10  # the output's biases have far to go


@dataclass(frozen=True, eq=False)
class Examples:
    """What one text teaches. Each array has a row for each example."""

    inputs: Inputs
    cases: Array  # its row in the inputs
    labels: Array  # a column for each output
    weights: Array  # how often it is drawn
    start: Array  # the log-odds that the network adds to

    @cached_property
    def _tables(self) -> list[Array]:
        tables = [self.inputs.own, *(lookup.table for lookup in self.inputs.lookups.values())]
        arrays = {id(table): np.ascontiguousarray(table, np.float32) for table in tables}
        return [arrays[id(table)] for table in tables]

    @cached_property
    def _cumulative(self) -> Array:
        return np.cumsum(self.weights, dtype=float)

    def draw(self, size: int, random: np.random.Generator) -> tuple[Array, Array, Array]:
        """The features, labels and starting log-odds of some examples."""
        rows = np.searchsorted(self._cumulative, random.random(size) * self._cumulative[-1])
        cases, (own, *tables) = self.cases[rows], self._tables
        lookups = zip(self.inputs.lookups.values(), tables, strict=True)
        features = [own[cases], *(lookup.take(cases, table) for lookup, table in lookups)]
        return np.hstack(features), self.labels[rows], self.start[rows]


class Source(NamedTuple):
    examples: Examples
    corpus: int
    share: float
    is_foreign: bool  # its word vectors are another language's, and are hidden


class Weights(NamedTuple):
    hidden: Array  # features × units
    output: Array  # units × outputs
    hidden_biases: Array  # a row for each corpus
    output_biases: Array


def fit_network(
    sources: Sequence[Source], schedule: Schedule, outputs: Sequence[str], *, like: Sequence[int]
) -> Network:
    """Fit a network, which treats a new text as it does the corpora `like`, on average."""
    random, inputs = np.random.default_rng(0), sources[0].examples.inputs
    tables = {"own": inputs.own, **{name: part.table for name, part in inputs.lookups.items()}}
    names = pd.MultiIndex.from_tuples([(part, name) for part in tables for name in tables[part]])
    corpora, units = max(source.corpus for source in sources) + 1, schedule.units
    start = (
        random.normal(scale=len(names) ** -0.5, size=(len(names), units)),
        random.normal(scale=0.3 * units**-0.5, size=(units, len(outputs))),
        np.zeros((corpora, units)),
        np.zeros((corpora, len(outputs))),
    )
    fitted = _adam(
        Weights(*(layer.astype(np.float32) for layer in start)),
        _batches(sources, names, schedule, random),
        schedule,
    )
    fitted.hidden[names.get_loc(("own", "bias"))] += fitted.hidden_biases[like].mean(axis=0)
    hidden = pd.DataFrame(fitted.hidden, index=names)
    layers = {part: pd.DataFrame(hidden.loc[part]) for part in tables}
    output = np.column_stack([fitted.output.T, fitted.output_biases[like].mean(axis=0)])
    return Network(layers.pop("own"), layers, pd.DataFrame(output, index=list(outputs)))


def _batches(
    sources: Sequence[Source], names: pd.MultiIndex, schedule: Schedule, random: np.random.Generator
) -> Iterator[tuple[Array, ...]]:
    """The features, labels, starting log-odds and corpus of each batch's examples."""
    part, name = (names.get_level_values(level) for level in (0, 1))
    is_vector, size = np.asarray(name.str.startswith("vector:")), schedule.batch_size
    dropout = np.where(
        part == "own", schedule.own_dropout * (name != "bias"), schedule.word_dropout
    )
    # Drawing a mask for each example would take longer than the step itself.
    masks = ((random.random((16 * size, len(names))) >= dropout) / (1 - dropout)).astype(np.float32)
    shares = np.array([source.share for source in sources])
    for _ in range(schedule.rounds):
        drawn = []
        counts = random.multinomial(schedule.batches * size, shares / shares.sum())
        for source, count in zip(sources, counts, strict=True):
            features, labels, start = source.examples.draw(count, random)
            if source.is_foreign:
                features *= ~is_vector
            drawn.append((features, labels, start, np.full(count, source.corpus)))
        features, *rest = map(np.concatenate, zip(*drawn, strict=True))
        for rows in random.permutation(len(features)).reshape(-1, size):
            mask = masks[random.integers(len(masks) - size) :][:size]
            yield features[rows] * mask, *(column[rows] for column in rest)


def gradients(
    weights: Weights, features: Array, labels: Array, start: Array, corpus: Array
) -> Weights:
    """Those of the mean cross-entropy."""
    hidden = np.maximum(features @ weights.hidden + weights.hidden_biases[corpus], 0)
    log_odds = hidden @ weights.output + weights.output_biases[corpus] + start[:, np.newaxis]
    error = (expit(log_odds) - labels) / len(labels)
    hidden_error = error @ weights.output.T * (hidden > 0)
    members = np.eye(len(weights.hidden_biases), dtype=np.float32)[corpus].T
    return Weights(
        features.T @ hidden_error, hidden.T @ error, members @ hidden_error, members @ error
    )


def _adam(weights: Weights, batches: Iterator[tuple[Array, ...]], schedule: Schedule) -> Weights:
    """The mean of the weights over the later half of the steps, which is steadier than the last."""
    means, squares, average = ([np.zeros_like(layer) for layer in weights] for _ in range(3))
    steps, rate = schedule.rounds * schedule.batches, schedule.learning_rate
    for step, batch in enumerate(batches):
        layers = zip(weights, gradients(weights, *batch), means, squares, average, strict=True)
        for layer, gradient, mean, square, total in layers:
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SMOOTHING) * (gradient**2 - square)
            change = rate * mean / (np.sqrt(square) + 1e-8)
            if layer is weights.output_biases:
                layer -= _BIAS_SPEED * change
            else:
                layer -= change + rate * schedule.weight_decay * layer
            if step >= steps // 2:
                total += layer / (steps - steps // 2)
    return Weights(*average)
