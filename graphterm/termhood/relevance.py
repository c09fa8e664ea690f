"""Formulas (4) to (9) of Yang et al. (2009), for CC, CS and any other link analysis."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates
from graphterm.graphs.scores import DocumentScores


def idf(candidates: Candidates) -> Array:
    """Formula (5), log(|D| / DF).

    The sections of a lone document get log(1 + |D| / DF) instead: the formula would give zero to
    the very terms that the whole document is about.
    """
    tokens = candidates.tokens
    ratio = len(tokens.section_names) / candidates.section_frequency
    return np.log1p(ratio) if len(tokens.documents) == 1 else np.log(ratio)


def tf_idf(candidates: Candidates) -> Array:
    """Formula (4)."""
    return candidates.frequency * idf(candidates)


def termhood(scores: DocumentScores, parts: Sequence[str]) -> pd.DataFrame:
    """The `score` of a method such as cc+cs+cd, and a column for each step on the way to it."""
    candidates, settings = scores.graphs.candidates, scores.graphs.settings
    analyses = [part for part in parts if part != "cd"]
    table = pd.DataFrame(index=pd.RangeIndex(len(candidates)))
    ranked = []
    for name in analyses:
        by_candidate = pd.Series(scores[name]).groupby(scores.graphs.nodes["candidate"])
        table[name] = by_candidate.agg(settings.join or "mean")
        if "cd" in parts:
            table[f"{name}+cd"] = by_candidate.agg(settings.join or "sum") * idf(candidates)
        ranked.append(table.columns[-1])
    if "cd" in parts:
        table["cd"] = tf_idf(candidates)
    for column in table:
        table[column] = round_significant(table[column].to_numpy())
    return table.assign(score=_fuse(table[ranked or ["cd"]], settings.fusion))


def _fuse(scores: pd.DataFrame, rule: str) -> pd.Series:
    """Formulas (6) and (9), or another rule. Equal scores share the best of their ranks."""
    if rule == "product" or len(scores.columns) == 1:
        return scores.prod(axis="columns")
    ranks = scores.rank(method="min", ascending=False)
    if rule == "mean-rank":
        return 1 / ranks.mean(axis="columns")
    return ranks.rdiv(1).sum(axis="columns")
