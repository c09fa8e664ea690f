import doctest
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from graphterm.errors import GraphtermError
from graphterm.evaluation import metrics
from graphterm.evaluation.metrics import confidence_intervals, score


def lists(hits, missed):
    ranking = [f"t{place}" for place in range(len(hits))]
    found = [term for term, hit in zip(ranking, hits, strict=True) if hit]
    return ranking, found + [f"m{place}" for place in range(missed)]


def test_figures_worked_out_by_hand():
    # Skipping the repeat, the blank and the single character leaves hits at places 1, 3 and 4.
    ranking = ["ＣＰＵ", "cpu", "树", " ", "方法", "Page Rank", "缓存", "提出"]
    gold = ["CPU", "pagerank", "缓存", "缓存", "内存", "总线", "图"]
    assert score(ranking, gold, at=[3]) == {
        "P@100": 0.03,
        "P@500": 0.006,
        "P@1000": 0.003,
        "P@5000": 0.0006,
        "F1": 0.6,
        "AP": 0.4833,  # (1/1 + 2/3 + 3/4) / 5
        "recall": 0.6,
        "P@3": 0.6667,
        "R@3": 0.4,
        "F@3": 0.5,
    }
    assert doctest.testmod(metrics) == (0, 1)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.booleans(), min_size=1).filter(any), st.integers(0, 9), st.integers(1, 30))
def test_figures_agree_with_their_definitions(hits, missed, n):
    figures = score(*lists(hits, missed), at=[n])
    gold = sum(hits) + missed
    within_ranking = average_precision_score(hits, -np.arange(len(hits)))
    assert figures["AP"] == pytest.approx(within_ranking * sum(hits) / gold, abs=5.1e-5)
    assert figures[f"F@{n}"] == pytest.approx(Fraction(2 * sum(hits[:n]), n + gold), abs=5.1e-5)


def test_an_empty_ranking_scores_zero():
    assert set(score([], ["缓存"], at=[5]).values()) == {0}
    assert set(confidence_intervals([], ["缓存"], resamples=5).values()) == {(0, 0)}


def test_unusable_input_is_refused():
    with pytest.raises(GraphtermError, match="no term of two"):
        score(["缓存"], ["图", ""])
    with pytest.raises(GraphtermError, match="cut-off"):
        score(["缓存"], ["缓存"], at=[0])
    with pytest.raises(TypeError, match="not one string"):
        score("terms.csv", ["缓存"])


def test_intervals_are_seeded_and_match_the_binomial_where_that_applies():
    both = lists([True, False] * 1000, missed=1000)
    intervals = confidence_intervals(*both)
    assert intervals == confidence_intervals(*both) != confidence_intervals(*both, random_state=1)
    margin = 1.96 * (0.25 / 500) ** 0.5
    assert intervals["P@500"] == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.006)
    assert confidence_intervals(*both, resamples=0) == {}


def test_intervals_cover_the_true_figures_about_95_times_in_100():
    random = np.random.default_rng(0)
    chances = np.linspace(0.9, 0.05, 600)
    worlds = [lists(random.random(600) < chances, random.poisson(150)) for _ in range(300)]
    scores = [score(*world) for world in worlds]
    intervals = [confidence_intervals(*world, resamples=150) for world in worlds[:80]]
    for name in ("P@100", "F1", "AP", "recall"):
        true = np.mean([figures[name] for figures in scores])
        assert np.mean([i[name][0] <= true <= i[name][1] for i in intervals]) >= 0.87
        width = np.mean([i[name][1] - i[name][0] for i in intervals])
        assert width == pytest.approx(3.92 * np.std([f[name] for f in scores]), rel=0.25)
