"""How common words are in the language at large, by wordfreq's lists."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from graphterm.arrays import Array

# Just below the rarest word in the lists.
UNLISTED = 5e-9


@cache
def _frequencies(language: str) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict(language, "large")


def general_frequency(forms: Sequence[str], is_han: Array) -> Array:
    """The share of running words that each plain form has, or `UNLISTED`."""

    def share(form: str, han: bool) -> float:
        listed = _frequencies("zh" if han else "en")
        # The lists split compounds such as "wind-driven", which are rarer than any of their parts.
        parts = [listed.get(part, 0) for part in form.lower().split("-")]
        return min(parts) / 100 ** (len(parts) - 1)

    return np.maximum(np.fromiter(map(share, forms, is_han.tolist()), float, len(forms)), UNLISTED)
