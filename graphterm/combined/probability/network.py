"""A network with one hidden layer, whose inputs are mostly rows of a table of words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphterm.arrays import Array

_BATCH = 4096  # cases judged at once, so that their hidden units stay in cache


class Lookup(NamedTuple):
    """Inputs that come from a table. Each case takes one row of it, or a weighted sum of rows."""

    table: pd.DataFrame
    rows: Array | csr_array

    def take(self, cases: Array | slice, values: Array) -> Array:
        """For some cases, their share of `values`, which has a row for each row of the table."""
        rows = self.rows[cases]
        return values.take(rows, axis=0) if isinstance(rows, np.ndarray) else rows @ values


class Inputs(NamedTuple):
    """What a network sees of some cases, such as bigrams or candidates."""

    own: pd.DataFrame  # a row for each case, with a constant column "bias"
    lookups: Mapping[str, Lookup]


@dataclass(frozen=True, eq=False)
class Network:
    """One layer of rectified units. A feature that has no weights counts for nothing."""

    own: pd.DataFrame  # a row for each feature, and a column for each unit
    lookups: Mapping[str, pd.DataFrame]  # the same
    outputs: pd.DataFrame  # a row for each output; the last column is the bias

    def log_odds(self, inputs: Inputs) -> Array:
        """A row for each output, and a column for each case."""
        # A word's share in the hidden units is worked out once, not once for each of its cases.
        shares = [
            (lookup, _values(lookup.table, weights) @ weights.to_numpy(np.float32))
            for name, weights in self.lookups.items()
            for lookup in [inputs.lookups[name]]
        ]
        features = _values(inputs.own, self.own)
        own, outputs = self.own.to_numpy(np.float32), self.outputs.to_numpy(np.float32)
        log_odds = np.empty((len(outputs), len(features)), dtype=np.float32)
        for start in range(0, len(features), _BATCH):
            batch = slice(start, start + _BATCH)
            hidden = features[batch] @ own
            for lookup, share in shares:
                hidden += lookup.take(batch, share)
            np.maximum(hidden, 0, out=hidden)
            log_odds[:, batch] = outputs[:, :-1] @ hidden.T + outputs[:, -1:]
        return log_odds


def _values(features: pd.DataFrame, weights: pd.DataFrame) -> Array:
    return features[weights.index].to_numpy(np.float32)
