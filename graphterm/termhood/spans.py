"""Adding up a value of the tokens within spans."""

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.table import Spans


def total_within(values: Array, spans: Spans) -> Array:
    """The sum of the tokens' values in each span."""
    sums = np.append(0, np.cumsum(values))
    return sums[spans.last + 1] - sums[spans.first]
