"""What one ranking of a corpus leaves for the next, so that a new verdict redoes little."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from graphterm.arrays import Array

T = TypeVar("T")


class Memory:
    """The last result of each step, with what it was made from. It belongs to one `Tokens`."""

    def __init__(self) -> None:
        self._steps: dict[str, tuple[Any, Any]] = {}
        self._occurring = pd.Index([], dtype=np.uint64)

    def remember(self, fingerprints: Array) -> None:
        """Note some candidates that the text has, so that their strings need no search."""
        self._occurring = pd.Index(pd.unique(np.append(self._occurring, fingerprints)))

    def occurs(self, fingerprints: Array) -> Array:
        return self._occurring.get_indexer(pd.Index(fingerprints)) >= 0

    def reuse(self, step: str, inputs: tuple, work: Callable[[], T]) -> T:
        """The step's last result if its inputs are equal to these, or else what `work` gives."""
        last = self._steps.get(step)
        if last is None or last[0] != inputs:
            last = self._steps[step] = inputs, work()
        return last[1]
