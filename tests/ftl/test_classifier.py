import doctest
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.ftl import classifier
from graphterm.ftl.classifier import FaultTolerantClassifier


class Sign(ClassifierMixin, BaseEstimator):
    """Decides by the first feature whatever it is taught, so a run can be worked out by hand."""

    def fit(self, X, y):
        self.seen_ = sorted(X[:, 0])
        return self

    def decision_function(self, X):
        return X[:, 0]


def noisy(seed=0, *, flipped=0.25, rows=2000):
    """Two overlapping clouds, and two sets of 100 seeds with a share of their labels flipped."""
    random = np.random.default_rng(seed)
    truth = random.integers(0, 2, rows)
    X = random.standard_normal((rows, 20)) + 0.35 * (2 * truth[:, None] - 1)
    y = np.full((rows, 2), -1)
    for view in (0, 1):
        seeds = np.arange(100) + 100 * view
        y[seeds, view] = truth[seeds] ^ (np.arange(100) < 100 * flipped)
    return X, y, truth


def on_a_line(first, second, pool=()):
    values = [*dict.fromkeys([*first, *second]), *pool]
    y = [[first.get(value, -1), second.get(value, -1)] for value in values]
    return np.array(values, float)[:, None], np.array(y)


@pytest.mark.parametrize("flipped", [0.2, 0.25, 0.3])
@pytest.mark.parametrize("seed", range(3))
def test_it_cleans_noisy_seeds_and_beats_one_svm_trained_on_them_all(seed, flipped):
    X, y, truth = noisy(seed, flipped=flipped)
    model = FaultTolerantClassifier(max_positive=600).fit(X, y)
    right = y == truth[:, None]
    assert right[y >= 0].mean() == pytest.approx(1 - flipped)
    assert right[(y >= 0) & ~model.dropped_].mean() > 1 - flipped + 0.1
    for C in (model.estimators_[0].C, 1.0):
        svm = LinearSVC(C=C).fit(X[:200], y[:200].max(axis=1))
        assert model.score(X[200:], truth[200:]) > svm.score(X[200:], truth[200:]) + 0.02


@pytest.mark.parametrize("refresh_every", [1, 10])
def test_a_run_worked_out_by_hand(refresh_every):
    X, y = on_a_line({1: 1, -1: 0, 0.5: 0}, {2: 1, -2: 0}, pool=[9, 8, 7, -9, -8, -7, -6, -5])
    model = FaultTolerantClassifier(
        Sign(), n_positive=1, n_negative=1, refresh_every=refresh_every
    ).fit(X, y)
    assert np.argwhere(model.dropped_).tolist() == [[2, 0]]
    first, second = (
        {x: (label, turn) for x, label, turn in zip(X[:, 0], *columns, strict=True) if turn > 0}
        for columns in zip(model.transduction_.T, model.labeled_iter_.T, strict=True)
    )
    assert second == {9: (1, 1), -9: (0, 1), 7: (1, 2), -7: (0, 2)}
    assert first == {8: (1, 1), -8: (0, 1), 0.5: (1, 2), -6: (0, 2)}
    assert (model.n_iter_, model.termination_condition_) == (2, "none_passed")
    assert model.estimators_[0].seen_ == [-8, -6, -1, 0.5, 1, 8]


def test_a_row_joins_only_if_both_classifiers_agree():
    # One set can see only the first feature, the other only the second.
    X = [[1, 0.1], [-1, -0.1], [0.1, 1], [-0.1, -1], [9, -9], [-9, 9], [1, 1], [-1, -1]]
    y = [[1, -1], [0, -1], [-1, 1], [-1, 0], *[[-1, -1]] * 4]
    model = FaultTolerantClassifier(max_iter=1).fit(X, y)
    assert model.transduction_[4:].max(axis=1).tolist() == [-1, -1, 1, 0]


def test_each_way_of_stopping():
    X, y, _ = noisy()
    model = FaultTolerantClassifier(max_positive=333).fit(X, y)
    assert model.termination_condition_ == "max_positive"
    assert (model.transduction_ == 1).sum() == 333
    model = FaultTolerantClassifier(max_iter=2).fit(X, y)
    assert (model.termination_condition_, model.n_iter_) == ("max_iter", 2)
    assert (model.labeled_iter_ == 2).sum(axis=0).tolist() == [100, 100]
    model = FaultTolerantClassifier().fit(*on_a_line({1: 1, -1: 0}, {2: 1, -2: 0}, [3, -3]))
    assert (model.termination_condition_, model.n_iter_) == ("all_labeled", 1)


def test_the_shortlist_chooses_nearly_what_the_whole_pool_would():
    X, y, _ = noisy(rows=20_000)
    quick, exact = (
        FaultTolerantClassifier(n_positive=5, n_negative=5, max_iter=12, refresh_every=every)
        .fit(X, y)
        .labeled_iter_.max(axis=1)
        > 0
        for every in (10, 1)
    )
    assert (quick & exact).sum() >= 0.95 * exact.sum() == 0.95 * 240


def test_trusted_seeds_are_in_both_sets_and_never_dropped():
    X, y = on_a_line({1: 1, -1: 0, 5: 0}, {2: 1, -2: 0})
    model = FaultTolerantClassifier(Sign(), trusted_weight=3).fit(X, y, trusted=X[:, 0] == 5)
    assert not model.dropped_.any()
    assert [e.seen_ for e in model.estimators_] == [[-1, 1, 5, 5, 5], [-2, 2, 5, 5, 5]]


def test_weight_keeps_a_few_trusted_seeds_from_being_drowned():
    X, y, _ = noisy(flipped=0)
    # The user refuses a kind of row, marked by one feature, that otherwise looks positive.
    marked = (np.arange(len(X)) >= 1800) & (X.sum(axis=1) > 3)
    X = np.column_stack([X, 2.0 * marked])
    trusted = marked & (marked.cumsum() <= 10)
    y[trusted] = 0
    light, heavy = (
        FaultTolerantClassifier(trusted_weight=weight, max_iter=3)
        .fit(X, y, trusted=trusted)
        .predict(X[marked & ~trusted])
        .mean()
        for weight in (1, 10)
    )
    assert heavy < 0.5 < light


def test_opposite_labels_cancel_and_equal_ones_stay():
    X, y = on_a_line({1: 1, -1: 0, 3: 1}, {1: 1, -2: 0, 3: 0})
    model = FaultTolerantClassifier(max_iter=0).fit(X, y)
    assert model.transduction_.tolist() == [[1, 1], [0, -1], [-1, -1], [-1, 0]]
    assert model.dropped_[2].all()


def test_a_class_that_verification_would_empty_is_kept_with_a_warning():
    X, y = on_a_line({-3: 1, -1: 0}, {2: 1, -2: 0})
    with pytest.warns(GraphtermWarning, match="every positive seed of set 1"):
        model = FaultTolerantClassifier(Sign()).fit(X, y)
    assert not model.dropped_.any()


@pytest.mark.parametrize(
    ("y", "trusted", "message"),
    [
        ([[1, 1], [0, -1], [-1, -1]], None, "set 2 has no negative seed$"),
        ([[1, 0], [0, 0], [-1, 1]], None, "set 1 has no positive seed that the other"),
        ([1, 0, 2], None, "only 1, 0 and -1"),
        ([1, 0], None, "shape"),
        ([1, 0, -1], [0, 1, 2], "boolean mask"),
        ([1, 0, -1], [False, False, True], "row 2 is trusted"),
        ([[1, 1], [0, 0], [1, 0]], [False, False, True], "row 2 is trusted"),
    ],
)
def test_unusable_seeds_are_explained(y, trusted, message):
    with pytest.raises(ValueError, match=message):
        FaultTolerantClassifier().fit([[1], [-1], [0]], y, trusted=trusted)


def test_bad_parameters_and_features_are_refused():
    X, y, _ = noisy()
    with pytest.raises(ValueError, match="n_positive"):
        FaultTolerantClassifier(n_positive=0).fit(X, y)
    X[-1, 0] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        FaultTolerantClassifier().fit(X, y)


def test_one_column_of_labels_is_dealt_into_two_sets():
    X, y, truth = noisy(flipped=0)
    a, b, c = (
        FaultTolerantClassifier(Sign(), max_iter=0, random_state=state)
        .fit(truth[:, None] - 0.5, y.max(axis=1))
        .labeled_iter_
        == 0
        for state in (1, 1, 2)
    )
    assert a.sum(axis=1).tolist() == [1] * 200 + [0] * (len(X) - 200)
    assert abs(a[:, 0].sum() - 100) <= 1
    assert (a == b).all() and (a != c).any()


def test_the_decision_is_the_mean_even_with_probabilities_only():
    X, y, truth = noisy()
    model = FaultTolerantClassifier(max_iter=2).fit(X, y)
    first, second = (X @ e.coef_[0] + e.intercept_ for e in model.estimators_)
    assert model.decision_function(X) == pytest.approx((first + second) / 2)
    assert not hasattr(model, "predict_proba")
    model = FaultTolerantClassifier(GaussianNB(), max_iter=2).fit(X, y)
    assert model.decision_function(X) == pytest.approx(np.diff(model.predict_proba(X))[:, 0])
    assert model.score(X, truth) > 0.8


def test_it_survives_clone_pipeline_and_pickle_with_a_random_estimator():
    X, y, _ = noisy(rows=400)
    frame = pd.DataFrame(X).add_prefix("f")
    inner = make_pipeline(ExtraTreesClassifier(3))
    pipeline = make_pipeline(StandardScaler(), FaultTolerantClassifier(inner, max_iter=1))
    trusted = {"faulttolerantclassifier__trusted": np.arange(400) == 50}
    decisions = pipeline.fit(frame, y, **trusted).decision_function(frame)
    assert (clone(pipeline).fit(frame, y, **trusted).decision_function(frame) == decisions).all()
    assert (pickle.loads(pickle.dumps(pipeline)).decision_function(frame) == decisions).all()
    assert inner[0].random_state is None


def test_sparse_features_give_the_same_result_and_y_is_untouched():
    X, y, _ = noisy(rows=400)
    y = y.astype(np.int8)
    before = y.copy()
    dense, thin = (FaultTolerantClassifier().fit(f, y) for f in (X, sparse.coo_array(X)))
    assert thin.decision_function(X) == pytest.approx(dense.decision_function(X))
    assert (y == before).all()


def test_the_docstring_s_example():
    assert doctest.testmod(classifier) == (0, 3)


@pytest.mark.filterwarnings("ignore::graphterm.errors.GraphtermWarning")
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(-3, 3), *[st.integers(-1, 1)] * 2), min_size=6, max_size=25))
def test_any_seeds_give_a_consistent_record_or_a_message(rows):
    X, y = np.array(rows)[:, :1], np.array(rows)[:, 1:]
    try:
        model = FaultTolerantClassifier(n_positive=1, n_negative=1).fit(X, y)
    except GraphtermError as error:
        assert "seed" in str(error)
        return
    assert np.isfinite(model.decision_function(X)).all()
    assert ((model.labeled_iter_ == 0) == ((y >= 0) & ~model.dropped_)).all()
    assert ((model.labeled_iter_ >= 0) == (model.transduction_ >= 0)).all()
    joined = model.labeled_iter_.max(axis=1) > 0
    assert (model.transduction_[joined].min(axis=1) == -1).all()
