"""Which link analyses count in the default method's score, and how much."""

from collections.abc import Mapping
from typing import Any

from graphterm.combined.parameters import PARAMETERS
from graphterm.errors import unknown
from graphterm.settings import Settings

# `frequency` is no link analysis, but the one to beat.
_BUILT_IN = ("relevance", "cc", "cs", "frequency")
# What a file of weights calls each analysis under "shares", and the share of its usual exponent.
_SHARES = {"relevance": ("adaptation", 0.35), "cc": ("pagerank", 0.4), "cs": ("hits", 0.2)}


def chosen_exponents(
    settings: Settings, usual: Mapping[str, float] = PARAMETERS.exponents, *, joining: list[str]
) -> dict[str, float]:
    """The settings' exponents, or else the usual ones, and one for each analysis of `joining`.

    Those are the NAMEs of a method "combined+NAME". An exponent of 0 is left out.
    """
    columns = {name.lower(): name for name in (*_BUILT_IN, *(settings.link_analyses or ()))}
    given = usual if settings.exponents is None else settings.exponents
    chosen = {name.lower(): exponent for name, exponent in given.items()}
    for name in joining:
        chosen.setdefault(name, PARAMETERS.exponents.get(name, PARAMETERS.joining_exponent))
    for name in chosen:
        if name not in columns:
            raise unknown("link analysis", name, columns.values())
    return {columns[name]: exponent for name, exponent in chosen.items() if exponent}


def usual_exponents(shares: Any) -> dict[str, float]:
    """The default exponents, each changed in the proportion that a file of weights asks for."""
    return {
        name: PARAMETERS.exponents[name] * shares.get(share, 0) / usual
        for name, (share, usual) in _SHARES.items()
    }
