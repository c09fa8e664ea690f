"""Term extraction by fault-tolerant learning (Yang et al. 2010)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.svm import LinearSVC

from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates, total_within, union
from graphterm.errors import GraphtermError
from graphterm.ftl.classifier import FaultTolerantClassifier
from graphterm.ftl.seeds import UNLABELLED, choose_seeds, seed_count
from graphterm.methods.ranking import Ranking
from graphterm.methods.registry import find_method
from graphterm.methods.study import Study
from graphterm.termhood.paper_features import judged_words, paper_features, scaled

# A small corpus has few terms, and rounds that go on past them drift away from terms altogether.
_POOL_PER_TERM = 40
_PAPERS_SEEDS = 500
_SEEDS_PULL = 0.25  # the SVM's C, summed over the seeds of a class
_MARK = 10  # so large that the soft margin does not hold its weight back
_VOTE = 0.15  # how far, in margins, the judged terms that share a word can move a score


@dataclass(frozen=True, eq=False)
class Pool:
    """The candidates of both seeding rankings, with a column of scores for each ranking."""

    candidates: Candidates
    termhood: pd.DataFrame

    @classmethod
    def of(cls, study: Study) -> "Pool":
        settings = study.settings
        rankings = {name: find_method(name, settings)(study) for name in settings.seeds}
        spans = union(*(ranking.candidates.spans for ranking in rankings.values()))
        candidates = study.candidates(spans)
        columns = {
            name: pd.Series(
                round_significant(ranking.table["score"].to_numpy(dtype=float)),
                index=candidates.locate(ranking.candidates.fingerprint),
            )
            for name, ranking in rankings.items()
        }
        return cls(candidates, pd.DataFrame(columns, index=pd.RangeIndex(len(candidates))))

    def seeds(self, study: Study, among: Array | None = None) -> pd.DataFrame:
        """The seed sets, from all the candidates or from those of a mask."""
        rows = slice(None) if among is None else among
        # IDF puts what is in every document last, and that is often the corpus's very subject.
        documents = len(study.tokens.documents)
        everywhere = (self.candidates.document_frequency == documents) & (documents > 1)
        termhood = self.termhood
        if not study.settings.literal_seeds:
            # Otherwise "the" and 基于 are positive seeds, and no seed shows that they are wrong.
            delimiters = np.logical_or(*study.delimiters.mark(study.tokens))
            broken = total_within(delimiters, self.candidates.earliest) > 0
            termhood = termhood.mask(pd.Series(broken), axis="index").fillna(-np.inf)
        seeds = choose_seeds(
            termhood.iloc[rows],
            size=study.settings.seed_size,
            never_negative=everywhere[rows],
            random_state=study.settings.random_state,
        )
        return seeds.reindex(termhood.index, fill_value=UNLABELLED)


def ftl(study: Study) -> Ranking:
    """Rank the pool by two classifiers that start from noisy seeds and check each other."""
    settings, pool = study.settings, Pool.of(study)
    size, verdict = len(pool.candidates), study.judgements(pool.candidates)
    # The learner's rows: each candidate, then each judged one again as a trusted seed.
    judged = np.flatnonzero(verdict != UNLABELLED)
    seeds, own = pool.seeds(study).to_numpy(), verdict[:, np.newaxis]
    labels = np.vstack([np.where(seeds == 1 - own, UNLABELLED, seeds), own[judged].repeat(2, 1)])
    _require_both_classes(labels, settings.seeds)
    features = _features(pool.candidates, study, judged, marked=0 in verdict)
    count = seed_count(size, settings.seed_size)
    # Where the seeds are scaled down, so is the say of the judged terms, or they would swamp them.
    weight = min(count / _PAPERS_SEEDS, 1)
    learner = FaultTolerantClassifier(
        # A soft margin: most positive seeds are wrong, so no single one may pull hard.
        LinearSVC(C=_SEEDS_PULL / count, dual=False),
        n_positive=settings.round_size,
        n_negative=settings.round_size,
        max_positive=min(settings.max_learned, size // _POOL_PER_TERM) + int(np.sum(verdict == 1)),
        max_iter=None,
        trusted_weight=weight,
        random_state=settings.random_state,
    ).fit(features, labels, trusted=np.arange(len(labels)) >= size)
    score = learner.decision_function(features[:size])
    if len(judged):
        # Squared: in a small corpus, most strings that share a word with a term are accidents.
        score += weight**2 * _VOTE * judged_words(pool.candidates, verdict)
    joined = np.where(learner.transduction_ == 1, learner.labeled_iter_, -1).max(axis=1)[:size]
    table = pool.termhood.assign(round=np.where(joined < 0, np.nan, joined), score=score)
    return Ranking(pool.candidates, table, study.document_scores(pool.candidates), learner=learner)


def _require_both_classes(labels: Array, names: tuple[str, str]) -> None:
    for name, column in zip(names, labels.T, strict=True):
        if not (0 in column and 1 in column):
            lacking = "non-term" if 1 in column else "term"
            raise GraphtermError(
                f"ftl has too little to learn from: {name} gives no {lacking} to start with; "
                "add more text, --accept and --reject some terms, or use another --method"
            )


def _features(candidates: Candidates, study: Study, judged: Array, *, marked: bool) -> Array:
    """The paper's features, scaled, for all the candidates and again for the judged ones.

    What a user rejects comes from the top of a list, so it looks much like a term, and would turn
    the classifiers against all that does. A last feature therefore marks the judged rows: it takes
    up what they have in common, and leaves the others to learn what parts them.
    """
    table = paper_features(candidates, study.delimiters)
    features = np.zeros((len(table) + len(judged), len(table.columns) + 1), dtype=np.float32)
    features[: len(table), :-1] = scaled(table)
    features[len(table) :] = features[judged]
    features[len(table) :, -1] = _MARK * marked
    return features
