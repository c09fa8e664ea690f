"""Counting short sequences of words."""

import numpy as np

from graphterm.arrays import Array, intern

_BASE = np.uint64(0x9E3779B97F4A7C15)


def keys(*columns: Array) -> Array:
    """A 64-bit number for each row of some columns of integers."""
    key = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        key = (key + column.astype(np.uint64) + np.uint64(1)) * _BASE
        key ^= key >> np.uint64(32)
    return key


def groups(*columns: Array) -> Array:
    """A number that each row shares with the rows that are equal to it."""
    return intern(keys(*columns))[0]


def total(group: Array, values: Array | None = None) -> Array:
    """For each row, the number of rows in its group, or the sum of their `values`."""
    return np.bincount(group, values)[group]


def variety(group: Array, *columns: Array) -> Array:
    """For each row, how many different values the columns have in its group."""
    return np.rint(total(group, 1 / total(groups(group, *columns))))


def occurrences(word: Array, phrases: Array) -> tuple[Array, Array]:
    """Where any row of `phrases` starts in the stream of words, and how often each row occurs."""
    size = phrases.shape[1]
    # A look-up of the first two words rules out nearly every place.
    wanted = np.zeros((2, max(word.max(initial=0), phrases.max(initial=0)) + 2), dtype=bool)
    wanted[[0, 1], phrases[:, :2]] = True
    may_open = wanted[0][word[: max(len(word) - size + 1, 0)]]
    at = np.flatnonzero(may_open & wanted[1][word[1 : len(may_open) + 1]])
    number, _ = intern(np.append(keys(*phrases.T), keys(*(word[at + n] for n in range(size)))))
    own, seen = number[: len(phrases)], number[len(phrases) :]
    return at[seen <= own.max(initial=-1)], np.bincount(seen, minlength=len(phrases))[own]
