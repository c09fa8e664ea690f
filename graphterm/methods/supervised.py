"""The supervised baseline of Yang et al. (2010): one SVM on labelled terms."""

import numpy as np
import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import LinearSVC

from graphterm.arrays import Array
from graphterm.candidates.listed import find
from graphterm.candidates.table import Candidates, union
from graphterm.corpus.problems import notice, some
from graphterm.errors import GraphtermError
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.termhood.paper_features import paper_features


def svm(study: Study) -> Ranking:
    """Rank the candidates of ftl, on the features of ftl, by an SVM trained on `labels`."""
    examples, labels = _training_set(study)
    # Scaled as for ftl. Standardised, the rarest features would put oddities at the top.
    learner = make_pipeline(MinMaxScaler(), LinearSVC(dual=False))
    learner.fit(paper_features(examples, study.delimiters), labels)
    candidates = study.candidates(
        union(study.ngrams.spans, study.chunks.spans, examples.subset(labels == 1).spans)
    )
    features = paper_features(candidates, study.delimiters)
    table = pd.DataFrame({"score": learner.decision_function(features) if len(features) else []})
    return Ranking(candidates, table, study.document_scores(candidates), learner=learner)


def _training_set(study: Study) -> tuple[Candidates, Array]:
    """The labelled strings that occur. Accepted, known and rejected terms overrule a label."""
    given = study.lists.labels or {}
    source = study.settings.source_of("labels")
    terms, others = (
        find(study.tokens, sorted(term for term in given if given[term] == label))
        for label in (True, False)
    )
    judged = find(study.tokens, [*study.lists.accept, *study.lists.known, *study.lists.reject])
    examples = Candidates.of(study.tokens, union(terms.spans, others.spans, judged.spans))
    verdict, is_term = study.judgements(examples), examples.among(terms.fingerprints)
    contested = is_term & examples.among(others.fingerprints) & (verdict < 0)
    if contested.any():
        term = study.tokens.quote(*examples.earliest.where(contested))[0]
        raise GraphtermError(f"{source}: {term!r} is labelled both ways, in two spellings")
    labels = np.where(verdict < 0, is_term, verdict)
    for label in (1, 0):
        if label not in labels:
            raise GraphtermError(
                f"{source}: no string labelled {label} occurs in the text; "
                "svm needs both terms (1) and non-terms (0)"
            )
    if missing := terms.missing + others.missing:
        count = f"{len(missing):,} of the labelled strings"
        notice(f"{source}: {count} do not occur in the text: {some(missing, most=5)}")
    return examples, labels
