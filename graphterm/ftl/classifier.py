"""Fault-tolerant learning as a scikit-learn classifier. It knows nothing about terms."""

import warnings
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.svm import LinearSVC
from sklearn.utils import Tags, check_random_state, check_scalar, gen_batches, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, has_fit_parameter, validate_data

from graphterm.errors import GraphtermError, GraphtermWarning

UNLABELLED = -1
_CLASS_NAMES = ("negative", "positive")
_BATCH = 16_384  # rows scored at once, since a classifier may copy them to float64
_SHORTLIST_SLACK = 4  # a shortlist holds this many times the rows that its rounds can take

_Rows = NDArray[np.intp]
_Labels = NDArray[np.int8]
_Mask = NDArray[np.bool_]
_Scores = NDArray[np.float64]


class FaultTolerantClassifier(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Learn a binary classifier from two noisy seed sets and a pool of unlabelled rows.

    1. A classifier is trained on each seed set.
    2. Each set loses the seeds that the other set's classifier labels differently, and both
       classifiers are trained again.
    3. In each round, each classifier proposes the unlabelled rows that it is surest of. The best
       of those that the other classifier labels alike join the other's set, and both are trained
       again. No row joins both sets, which keeps the two views apart.

    Parameters
    ----------
    estimator : classifier with `decision_function` or `predict_proba`, default=None
        Cloned for each set. None is `LinearSVC(C=0.01)`, which wants standardised features.
    n_positive, n_negative : int, default=50
        The rows of each class that join each set in a round.
    max_positive : int or None, default=5000
        Stop when this many different rows, seeds included, are positive.
    max_iter : int or None, default=100
        Stop after this many rounds. With 0 the seeds are only verified.
    trusted_weight : float, default=10.0
        The number of ordinary rows that a trusted seed counts as. If the estimator takes no
        `sample_weight`, the seed is repeated that many times, rounded, and at least once.
    refresh_every : int, default=10
        The whole pool is scored once in this many rounds; the rounds between choose from a
        shortlist of its surest rows. With 1, every round chooses from the whole pool.
    random_state : int, RandomState or None, default=0
        Deals a one-dimensional `y` into two sets, and seeds an estimator that has no seed.

    Attributes
    ----------
    estimators_ : list of two classifiers
        As last trained, one for each set.
    transduction_ : array of shape (n_samples, 2)
        Each row's final label in each set, or -1.
    labeled_iter_ : array of shape (n_samples, 2)
        The round in which the row joined the set: 0 for a seed that was kept, -1 for never.
    dropped_ : boolean array of shape (n_samples, 2)
        The seeds that each set lost, to verification or because the other set held the opposite
        label. A row that is then in neither set is back in the pool, and may join in a round.
    n_iter_ : int
        The number of rounds in which rows joined.
    termination_condition_ : {"max_positive", "max_iter", "all_labeled", "none_passed"}
        "none_passed" means that no row of one of the classes passed verification: to go on with
        the other class alone would only unbalance the sets.

    References
    ----------
    Yang, Yu, Meng, Lu and Xia (2010), Fault-Tolerant Learning for Term Extraction, §2.1 and §3.4.

    Examples
    --------
    >>> X = [[-3.0], [-2.5], [-2.0], [-1.0], [1.0], [2.0], [2.5], [3.0]]
    >>> y = [[0, -1], [-1, 0], [0, -1], [-1, -1], [-1, -1], [1, -1], [-1, 1], [1, -1]]
    >>> FaultTolerantClassifier().fit(X, y).predict([[-1.5], [1.5]])
    array([0, 1])
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_positive: int = 50,
        n_negative: int = 50,
        max_positive: int | None = 5000,
        max_iter: int | None = 100,
        trusted_weight: float = 10.0,
        refresh_every: int = 10,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.estimator = estimator
        self.n_positive = n_positive
        self.n_negative = n_negative
        self.max_positive = max_positive
        self.max_iter = max_iter
        self.trusted_weight = trusted_weight
        self.refresh_every = refresh_every
        self.random_state = random_state

    def fit(self, X: Any, y: ArrayLike, *, trusted: ArrayLike | None = None) -> Self:
        """Verify the seeds, then grow both sets from the unlabelled rows.

        `y` has a column for each seed set, holding 1, 0 or -1 for unlabelled; the labelled rows of
        a one-dimensional `y` are dealt into two sets. `trusted` is a boolean mask of the seeds
        that belong to both sets and cannot be dropped.
        """
        self._check_parameters()
        X = self._checked(X, reset=True)
        random = check_random_state(self.random_state)
        seeds, is_trusted = _seed_sets(y, trusted, X.shape[0], random)
        self.classes_ = np.array([0, 1])
        self.estimators_ = [_seeded(self._base_estimator(), random) for _ in range(2)]

        self.transduction_ = seeds.copy()
        self.transduction_[_conflicting(seeds)] = UNLABELLED
        _require_both_classes(self.transduction_, seeds)
        self._train(X, is_trusted)
        with config_context(assume_finite=True):  # X has been checked once, above
            self._verify(X, is_trusted)
            self.dropped_ = seeds != self.transduction_
            self.labeled_iter_ = np.where(self.transduction_ == UNLABELLED, -1, 0).astype(np.int32)
            self._train(X, is_trusted)
            self.n_iter_ = 0
            self.termination_condition_ = self._grow(X, is_trusted)
        return self

    def decision_function(self, X: Any) -> _Scores:
        """The two classifiers' mean decision value; one that has none gives P(1) - P(0)."""
        check_is_fitted(self)
        X = self._checked(X, reset=False)
        with config_context(assume_finite=True):
            return self._decisions(X, np.arange(X.shape[0])).mean(axis=0)

    def predict(self, X: Any) -> NDArray[np.int_]:
        """1 where the mean decision value is positive, otherwise 0."""
        return (self.decision_function(X) > 0).astype(int)

    @available_if(lambda self: hasattr(self._base_estimator(), "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> _Scores:
        """The two classifiers' mean probabilities, if the estimator gives any."""
        check_is_fitted(self)
        X = self._checked(X, reset=False)
        return np.mean([estimator.predict_proba(X) for estimator in self.estimators_], axis=0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        inner = get_tags(self._base_estimator()).input_tags
        tags.input_tags.sparse, tags.input_tags.allow_nan = inner.sparse, inner.allow_nan
        tags.classifier_tags.multi_class = False
        return tags

    def _base_estimator(self) -> Any:
        # A soft margin suits noisy seeds. Under a hard one the rounds also teach nothing, since the
        # surest rows lie beyond the margin, where an SVM ignores them.
        return LinearSVC(C=0.01, dual=False) if self.estimator is None else self.estimator

    def _check_parameters(self) -> None:
        for name in ("n_positive", "n_negative", "refresh_every"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        for name in ("max_positive", "max_iter"):
            if getattr(self, name) is not None:
                check_scalar(getattr(self, name), name, Integral, min_val=0)
        check_scalar(
            self.trusted_weight, "trusted_weight", Real, min_val=0, include_boundaries="neither"
        )
        estimator = self._base_estimator()
        if not (hasattr(estimator, "decision_function") or hasattr(estimator, "predict_proba")):
            raise GraphtermError("the estimator needs decision_function or predict_proba")

    def _checked(self, X: Any, *, reset: bool) -> Any:
        finite = "allow-nan" if get_tags(self).input_tags.allow_nan else True
        return validate_data(self, X, reset=reset, accept_sparse="csr", ensure_all_finite=finite)

    def _train(self, X: Any, trusted: _Mask) -> None:
        for estimator, labels in zip(self.estimators_, self.transduction_.T, strict=True):
            rows = np.flatnonzero(labels != UNLABELLED)
            weights = np.where(trusted[rows], float(self.trusted_weight), 1.0)
            if has_fit_parameter(estimator, "sample_weight") and (weights != 1).any():
                estimator.fit(X[rows], labels[rows], sample_weight=weights)
            else:
                rows = np.repeat(rows, weights.round().clip(1).astype(int))
                estimator.fit(X[rows], labels[rows])

    def _decisions(self, X: Any, rows: _Rows) -> _Scores:
        """Both classifiers' decision values, of shape (2, len(rows))."""
        decisions = np.empty((2, len(rows)))
        for batch in gen_batches(len(rows), _BATCH) if len(rows) else ():
            features = X[rows[batch]]
            for view, estimator in enumerate(self.estimators_):
                if hasattr(estimator, "decision_function"):
                    decisions[view, batch] = estimator.decision_function(features)
                else:
                    decisions[view, batch] = 2 * estimator.predict_proba(features)[:, 1] - 1
        return decisions

    def _verify(self, X: Any, trusted: _Mask) -> None:
        for view, labels in enumerate(self.transduction_.T):
            for label, name in enumerate(_CLASS_NAMES):
                rows = np.flatnonzero(labels == label)
                passed = ((self._decisions(X, rows)[1 - view] > 0) == label) | trusted[rows]
                if passed.any():
                    labels[rows[~passed]] = UNLABELLED
                else:
                    warnings.warn(
                        f"the seed sets disagree: verification refused every {name} seed of set "
                        f"{view + 1}, so those seeds are kept unverified",
                        GraphtermWarning,
                        stacklevel=3,
                    )

    def _grow(self, X: Any, trusted: _Mask) -> str:
        """Run the rounds, and say why they ended."""
        labels = self.transduction_
        best_label = np.maximum(labels[:, 0], labels[:, 1])
        free = best_label == UNLABELLED
        limit = len(labels) + 1 if self.max_positive is None else self.max_positive
        room = limit - int((best_label == 1).sum())
        shortlist, age = np.empty(0, np.intp), self.refresh_every
        while True:
            if room <= 0:
                return "max_positive"
            if not free.any():
                return "all_labeled"
            if self.n_iter_ == self.max_iter:
                return "max_iter"
            if age == self.refresh_every:
                shortlist, age = self._shortlist(X, np.flatnonzero(free)), 0
            shortlist = shortlist[free[shortlist]]
            joining = self._propose(self._decisions(X, shortlist), room)
            if {label for _, label, places in joining if len(places)} != {0, 1}:
                if age == 0:
                    return "none_passed"
                age = self.refresh_every  # it may be only the shortlist that has run dry
                continue
            self.n_iter_ += 1
            age += 1
            for view, label, places in joining:
                rows = shortlist[places]
                labels[rows, view], self.labeled_iter_[rows, view] = label, self.n_iter_
                free[rows] = False
                room -= label * len(rows)
            self._train(X, trusted)

    def _shortlist(self, X: Any, pool: _Rows) -> _Rows:
        decisions = self._decisions(X, pool)
        rounds = 2 * self.refresh_every * _SHORTLIST_SLACK  # 2: both sets may want the same rows
        surest = [
            _surest(decisions, proposer, label, rounds * count)
            for proposer in (0, 1)
            for label, count in enumerate((self.n_negative, self.n_positive))
        ]
        return pool[np.unique(np.concatenate(surest))]

    def _propose(self, decisions: _Scores, room: int) -> list[tuple[int, int, _Rows]]:
        """One round's new members, as (set, label, places in `decisions`)."""
        joining = []
        for proposer in (0, 1):
            for label, count in enumerate((self.n_negative, min(self.n_positive, room))):
                places = _surest(decisions, proposer, label, count)
                decisions[:, places] = 0  # taken, so that the other set gets different rows
                room -= label * len(places)
                joining.append((1 - proposer, label, places))
        return joining


def _surest(decisions: _Scores, proposer: int, label: int, count: int) -> _Rows:
    """Of the rows that both classifiers give `label`, the proposer's surest; ties go by order."""
    support = decisions if label else -decisions
    passed = np.flatnonzero((support[0] > 0) & (support[1] > 0))
    confidence = support[proposer, passed]
    if 0 < count < len(passed):
        # Not argpartition, whose choice among ties depends on the processor.
        contenders = confidence >= np.partition(confidence, -count)[-count]
        passed, confidence = passed[contenders], confidence[contenders]
    return passed[np.argsort(-confidence, kind="stable")[:count]]


def _seed_sets(
    y: ArrayLike, trusted: ArrayLike | None, n_rows: int, random: np.random.RandomState
) -> tuple[_Labels, _Mask]:
    """The labels as two columns, with the trusted seeds in both, and the mask of those."""
    given = np.asarray(y)
    if given.shape not in ((n_rows,), (n_rows, 2)):
        raise GraphtermError(f"y must have shape ({n_rows}, 2) or ({n_rows},), not {given.shape}")
    if not np.isin(given, (1, 0, UNLABELLED)).all():
        raise GraphtermError("y may hold only 1, 0 and -1 (unlabelled)")
    mask = np.zeros(n_rows, bool) if trusted is None else np.asarray(trusted)
    if mask.shape != (n_rows,) or mask.dtype != bool:
        raise GraphtermError(f"trusted must be a boolean mask of shape ({n_rows},)")
    seeds = given.astype(np.int8) if given.ndim == 2 else _deal(given, mask, random)
    best_label = np.maximum(seeds[:, 0], seeds[:, 1])
    if len(unclear := np.flatnonzero(mask & (_conflicting(seeds) | (best_label == UNLABELLED)))):
        raise GraphtermError(f"row {unclear[0]} is trusted, but has no label or opposite ones")
    seeds[mask] = best_label[mask, np.newaxis]
    return seeds, mask


def _deal(y: NDArray[Any], trusted: _Mask, random: np.random.RandomState) -> _Labels:
    seeds = np.full((len(y), 2), UNLABELLED, np.int8)
    seeds[trusted, 0] = y[trusted]
    for label in (0, 1):
        rows = random.permutation(np.flatnonzero((y == label) & ~trusted))
        seeds[rows[::2], 0] = label
        seeds[rows[1::2] if len(rows) > 1 else rows, 1] = label  # a lone seed serves both sets
    return seeds


def _conflicting(seeds: _Labels) -> _Mask:
    return seeds[:, 0] + seeds[:, 1] == 1  # only a 1 beside a 0 sums to 1


def _require_both_classes(labels: _Labels, seeds: _Labels) -> None:
    for view in (0, 1):
        for label, name in enumerate(_CLASS_NAMES):
            if label not in labels[:, view]:
                but = " that the other set does not contradict" if label in seeds[:, view] else ""
                raise GraphtermError(f"seed set {view + 1} has no {name} seed{but}")


def _seeded(estimator: Any, random: np.random.RandomState) -> Any:
    """A fresh copy, with a seed wherever it or a step inside it lacks one."""
    copy = clone(estimator)
    for name, value in sorted(copy.get_params().items()):
        if name.rpartition("__")[2] == "random_state" and value is None:
            copy.set_params(**{name: random.randint(2**31 - 1)})
    return copy
