"""Percentile bootstrap intervals."""

from collections.abc import Callable, Mapping

import numpy as np

from graphterm.errors import GraphtermError

CONFIDENCE = 0.95
DECIMALS = 4
RESAMPLES = 1000

Interval = tuple[float, float]


def percentile_intervals(
    resample: Callable[[np.random.Generator], Mapping[str, float]],
    *,
    resamples: int,
    random_state: int,
) -> dict[str, Interval]:
    """The middle 95% of each figure. `resample` may leave out one that its draw cannot give."""
    if resamples < 0:
        raise GraphtermError(f"the number of resamples cannot be negative: {resamples}")
    random = generator(random_state)
    draws: dict[str, list[float]] = {}
    for _ in range(resamples):
        for name, value in resample(random).items():
            draws.setdefault(name, []).append(value)
    tail = (1 - CONFIDENCE) / 2
    ends = {name: np.quantile(values, [tail, 1 - tail]).tolist() for name, values in draws.items()}
    return {n: (round(low, DECIMALS), round(high, DECIMALS)) for n, (low, high) in ends.items()}


def generator(random_state: int) -> np.random.Generator:
    if random_state < 0:
        raise GraphtermError(f"the random state cannot be negative: {random_state}")
    return np.random.default_rng(random_state)
