"""Calling a user's link analysis, and checking what it returns."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.errors import GraphtermError
from graphterm.settings import LinkAnalysis


def run_analysis(
    name: str, analysis: LinkAnalysis, graph: nx.Graph, terms: Iterable[str], *, where: str
) -> Array:
    """The function's score for each of the terms. An error names the analysis, and `where`."""
    try:
        scores = analysis.function(graph, **analysis.arguments)
        if not isinstance(scores, Mapping | pd.Series):
            raise TypeError(f"it returned a {type(scores).__name__}, not {{node: score}}")
        return np.array([_finite(term, scores.get(term)) for term in terms], dtype=float)
    except Exception as error:  # the user's code may raise anything
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise GraphtermError(f"link analysis {name!r} failed on {where}: {cause}") from error


def _finite(term: str, score: object) -> Real:
    if not isinstance(score, Real) or not math.isfinite(score):
        raise ValueError(f"the score of {term!r} is {score!r}, not a finite number")
    return score
