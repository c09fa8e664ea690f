"""The figures of all the runs on one corpus."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from graphterm.evaluation.bootstrap import DECIMALS, Interval
from graphterm.evaluation.metrics import (
    confidence_intervals,
    f_measure,
    gold_keys,
    score,
    scored_keys,
)
from graphterm.languages.matching import comparable

_PAPERS_CUTOFF = 5000
_CURVE_POINTS = 50


class Scoreboard:
    """Takes one ranking after another, and keeps only their figures and their tops."""

    def __init__(
        self, gold: list[str], cutoff: int | None, resamples: int, random_state: int
    ) -> None:
        self.gold = gold_keys(gold, name="the part of the gold list that no run was taught")
        self.cutoff = cutoff or min(_PAPERS_CUTOFF, len(self.gold))
        self._resamples, self._random_state = resamples, random_state
        self._figures: dict[str, dict[str, float]] = {}
        self._intervals: dict[str, dict[str, Interval]] = {}
        self._tops: dict[str, pd.DataFrame] = {}

    def add(self, run: str, ranking: Iterable[str]) -> None:
        terms, at = list(ranking), [self.cutoff]
        self._figures[run] = score(terms, self.gold, at=at)
        self._intervals[run] = confidence_intervals(
            terms, self.gold, at=at, resamples=self._resamples, random_state=self._random_state
        )
        spelt = {comparable(term): term for term in reversed(terms)}
        keys = scored_keys(terms)[: self.cutoff]
        self._tops[run] = pd.DataFrame(
            {
                "run": run,
                "rank": np.arange(1, len(keys) + 1),
                "term": [spelt[key] for key in keys],
                "correct": np.array([key in self.gold for key in keys], dtype=int),
            }
        )

    def tops(self) -> pd.DataFrame:
        """Each run's terms down to the cut-off."""
        return pd.concat(self._tops.values(), ignore_index=True)

    def results(self) -> pd.DataFrame:
        """A row for each run and measure, with the ends of its interval if it has one."""
        tops = self.tops()
        pool = len(scored_keys(tops["term"][tops["correct"] == 1]))
        rows = []
        for run, figures in self._figures.items():
            correct = int(self._tops[run]["correct"].sum())
            recall = correct / max(pool, 1)
            pooled = {"pooled recall": recall, "pooled F": f_measure(correct / self.cutoff, recall)}
            for measure, value in (figures | pooled).items():
                ends = self._intervals[run].get(measure, (np.nan, np.nan))
                rows.append((run, measure, round(value, DECIMALS), *ends))
        return pd.DataFrame(rows, columns=["run", "measure", "value", "low", "high"])

    def curves(self) -> pd.DataFrame:
        """Each run's precision among its top N, at even steps up to the cut-off."""
        n = np.unique(-(-self.cutoff * np.arange(1, _CURVE_POINTS + 1) // _CURVE_POINTS))
        curves = []
        for run, top in self._tops.items():
            correct = np.append(0, np.cumsum(top["correct"]))[np.minimum(n, len(top))]
            precision = (correct / n).round(DECIMALS)
            curves.append(pd.DataFrame({"run": run, "n": n, "precision": precision}))
        return pd.concat(curves, ignore_index=True)
