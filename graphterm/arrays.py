"""Small NumPy idioms that the tables of tokens and occurrences share."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]

_BLOCK = 2**16


def blocks(size: int) -> list[slice]:
    """Slices that cover some rows, at least one. Work on each stays in the processor's cache."""
    return [slice(start, start + _BLOCK) for start in range(0, max(size, 1), _BLOCK)]


def intern(values: Array) -> tuple[Array, Array]:
    """Number the distinct values in order of appearance: each value's number, and the values."""
    numbers, distinct = pd.factorize(values)
    return numbers.astype(np.int32), distinct


def first_rows(numbers: Array, size: int) -> Array:
    """The first row at which each of the numbers 0 to `size` - 1 stands."""
    rows = np.full(size, len(numbers), dtype=np.int64)
    np.minimum.at(rows, numbers, np.arange(len(numbers)))
    return rows


def run_starts(values: Array) -> Array:
    """A mask of the rows that differ from the row before."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def runs(mask: Array) -> tuple[Array, Array]:
    """The first and the last position of each run of true values."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return edges[::2], edges[1::2] - 1


def ranges(starts: Array, lengths: Array) -> Array:
    """The ranges of the given starts and lengths, one after another."""
    # In the starts' own type, which halves the memory of the largest tables.
    before = np.cumsum(lengths, dtype=starts.dtype) - lengths
    values = np.repeat((starts - before).astype(starts.dtype, copy=False), lengths)
    values += np.arange(len(values), dtype=starts.dtype)
    return values


def count_pairs(major: Array, minor: Array) -> tuple[Array, Array, Array]:
    """The distinct pairs of two columns of non-negative integers, sorted, and their counts."""
    packed = major.astype(np.int64) << 32
    packed |= minor
    packed.sort()
    starts = np.flatnonzero(run_starts(packed))
    counts = np.diff(starts, append=len(packed))
    packed = packed[starts]
    return (packed >> 32).astype(np.int32), packed.astype(np.int32), counts


def group_max(groups: Array, values: Array, size: int) -> Array:
    """The greatest of the non-negative `values` in each group, or zero in an empty group."""
    greatest = np.zeros(size, dtype=values.dtype)
    np.maximum.at(greatest, groups, values)
    return greatest


def round_significant(values: Array, digits: int = 9) -> Array:
    """Round off the noise of floating-point sums, so that equal scores compare as equal."""
    magnitude = np.floor(np.log10(np.abs(values), where=values != 0, out=np.zeros(len(values))))
    # Powers of ten above 1e22 are not exact, and anything that small is noise.
    scale = 10.0 ** np.clip(digits - 1 - magnitude, 0, 22)
    return np.round(values * scale) / scale + 0.0


def among_greatest(values: Array, count: int) -> Array:
    """A mask of the `count` greatest values. Among equal ones, the earlier are taken."""
    if len(values) <= count:
        return np.ones(len(values), dtype=bool)
    least = np.partition(values, -count)[-count]
    above, tied = values > least, values == least
    return above | (tied & (np.cumsum(tied) <= count - above.sum()))
