"""A ranking's figures against a gold list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from graphterm.errors import GraphtermError
from graphterm.evaluation.bootstrap import DECIMALS, RESAMPLES, Interval, percentile_intervals
from graphterm.languages.matching import comparable

USUAL_CUTOFFS = (100, 500, 1000, 5000)


def score(
    ranking: Iterable[str], gold: Iterable[str], *, at: Sequence[int] = ()
) -> dict[str, float]:
    """P@100, P@500, P@1000, P@5000, F1, AP and recall; and P@N, R@N and F@N for each N in `at`.

    Terms are compared after NFKC, case folding and removal of white space; repeats and single
    characters are skipped. A ranking shorter than N counts its missing places as wrong. F1 is
    taken at the size of the gold list, where precision equals recall. AP is over the whole gold
    list: a gold term that is never ranked adds zero.

    >>> score(["graph", "the", "Page Rank"], ["graph", "pagerank", "hits"])["AP"]  # (1 + 2/3) / 3
    0.5556
    """
    figures = _Hits.of(ranking, gold).figures(at)
    return {name: round(value, DECIMALS) for name, value in figures.items()}


def confidence_intervals(
    ranking: Iterable[str],
    gold: Iterable[str],
    *,
    at: Sequence[int] = (),
    resamples: int = RESAMPLES,
    random_state: int = 0,
) -> dict[str, Interval]:
    """A 95% percentile bootstrap interval for each figure of `score`.

    The unit is the term: a resample draws the ranking's entries with replacement and keeps them in
    order, and draws the number of gold terms outside the ranking from a Poisson distribution.
    """
    hits = _Hits.of(ranking, gold)
    return percentile_intervals(
        lambda random: hits.resampled(random).figures(at),
        resamples=resamples,
        random_state=random_state,
    )


def gold_keys(gold: Iterable[str], *, name: str = "the gold list") -> set[str]:
    """The gold terms as they are compared. Raises if none counts."""
    if keys := set(scored_keys(gold)):
        return keys
    raise GraphtermError(f"{name} has no term of two or more characters")


def f_measure(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


@dataclass(frozen=True)
class _Hits:
    """All that the figures depend on."""

    places: NDArray[np.intp]  # of the gold terms in the ranking, counted from 1
    ranked: int
    gold: int

    @classmethod
    def of(cls, ranking: Iterable[str], gold: Iterable[str]) -> Self:
        wanted, keys = gold_keys(gold), scored_keys(ranking)
        return cls(np.flatnonzero([key in wanted for key in keys]) + 1, len(keys), len(wanted))

    def figures(self, at: Sequence[int]) -> dict[str, float]:
        gold = max(self.gold, 1)  # a resample of a tiny gold list can be empty
        figures = {f"P@{n}": self._within(n) / n for n in USUAL_CUTOFFS}
        figures["F1"] = self._within(gold) / gold
        # Python's sum, not NumPy's, so that it rounds as a plain loop over the ranking does.
        figures["AP"] = sum((np.arange(1, len(self.places) + 1) / self.places).tolist()) / gold
        figures["recall"] = len(self.places) / gold
        for n in at:
            if n < 1:
                raise GraphtermError(f"a cut-off must be 1 or more, not {n}")
            precision, recall = self._within(n) / n, self._within(n) / gold
            figures[f"P@{n}"], figures[f"R@{n}"] = precision, recall
            figures[f"F@{n}"] = f_measure(precision, recall)
        return figures

    def resampled(self, random: np.random.Generator) -> "_Hits":
        if not len(self.places):
            return self
        # A run of wrong entries is drawn as one, so the cost follows the hits and not the length.
        sizes = np.ones(2 * len(self.places) + 1)
        sizes[::2] = np.diff(self.places, prepend=0, append=self.ranked + 1) - 1
        drawn = random.multinomial(self.ranked, sizes / self.ranked)
        wrong_above = np.repeat(drawn[:-1:2].cumsum(), drawn[1::2])
        places = wrong_above + np.arange(1, len(wrong_above) + 1)
        missed = int(random.poisson(self.gold - len(self.places)))
        return _Hits(places, self.ranked, len(places) + missed)

    def _within(self, cutoff: int) -> int:
        return int(np.searchsorted(self.places, min(cutoff, self.ranked), side="right"))


def scored_keys(terms: Iterable[str]) -> list[str]:
    if isinstance(terms, str):
        raise TypeError("expected terms, not one string; graphterm.corpus.read_terms reads a file")
    return [key for key in dict.fromkeys(map(comparable, terms)) if len(key) > 1]
