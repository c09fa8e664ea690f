"""Term extraction by fault-tolerant learning (Yang et al. 2010)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.preprocessing import minmax_scale
from sklearn.svm import LinearSVC

from graphterm.arrays import Array, round_significant
from graphterm.candidates.table import Candidates, union
from graphterm.errors import GraphtermError
from graphterm.ftl.classifier import FaultTolerantClassifier
from graphterm.ftl.seeds import UNLABELLED, choose_seeds
from graphterm.methods.ranking import Ranking
from graphterm.methods.registry import find_method
from graphterm.methods.study import Study
from graphterm.termhood.paper_features import paper_features
from graphterm.termhood.spans import total_within

# Half of the positive seeds are wrong, so no single one may pull hard.
_SOFT_MARGIN = 0.002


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
        candidates = Candidates.of(study.tokens, spans)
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
        return choose_seeds(
            termhood.iloc[rows],
            size=study.settings.seed_size,
            never_negative=everywhere[rows],
            random_state=study.settings.random_state,
        )


def ftl(study: Study) -> Ranking:
    """Rank the pool by two classifiers that start from noisy seeds and check each other."""
    settings, pool = study.settings, Pool.of(study)
    seeds, verdict = pool.seeds(study), study.judgements(pool.candidates)
    trusted = verdict != UNLABELLED
    labels = np.where(trusted[:, np.newaxis], verdict[:, np.newaxis], seeds)
    for name, column in zip(settings.seeds, labels.T, strict=True):
        if not {0, 1} <= set(np.unique(column)):
            lacking = "non-term" if 1 in column else "term"
            raise GraphtermError(
                f"ftl has too little to learn from: {name} gives no {lacking} to start with; "
                "add more text, --accept and --reject some terms, or use another --method"
            )
    # Not standardised, which would make the rare features, high frequency among them, the largest.
    features = minmax_scale(paper_features(pool.candidates, study.delimiters))
    learner = FaultTolerantClassifier(
        LinearSVC(C=_SOFT_MARGIN, dual=False),
        n_positive=settings.round_size,
        n_negative=settings.round_size,
        max_positive=settings.max_learned,
        max_iter=None,
        random_state=settings.random_state,
    ).fit(features, labels, trusted=trusted)
    joined = np.where(learner.transduction_ == 1, learner.labeled_iter_, -1).max(axis=1)
    table = pool.termhood.assign(
        round=np.where(joined < 0, np.nan, joined), score=learner.decision_function(features)
    )
    return Ranking(pool.candidates, table, study.document_scores(pool.candidates), learner=learner)
