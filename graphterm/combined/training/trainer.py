"""Fitting the whole model: the boundary networks, the linear weights, the wording networks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

from graphterm.combined.probability.boundaries import BOUNDARIES
from graphterm.combined.probability.estimation import own_log_odds
from graphterm.combined.probability.model import LANGUAGES, Model
from graphterm.combined.probability.network import Network
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.combined.training.descent import Examples, Source, fit_network
from graphterm.combined.training.examples import Survivors, boundary_examples
from graphterm.combined.training.parameters import PARAMETERS
from graphterm.errors import GraphtermError

Corpora = tuple[LabelledCorpus, ...]


class Trainer:
    """Fits models on some corpora, or on all but one fold of them, and shares the work.

    Attributes
    ----------
    fold : dict
        The fold that each corpus has been dealt to.
    """

    def __init__(self, corpora: Sequence[LabelledCorpus]) -> None:
        # Dealt in this order, each fold has its share of each language and kind.
        order = sorted(corpora, key=lambda c: (c.text.language, c.is_complete, c.is_judged))
        self.fold = {corpus: place % PARAMETERS.folds for place, corpus in enumerate(order)}
        self._boundary_examples = cache(boundary_examples)
        self._boundary_network = cache(self._fit_boundaries)

    def fit(self, *, without_fold: int | None = None) -> Model:
        corpora = tuple(corpus for corpus, fold in self.fold.items() if fold != without_fold)
        with threadpool_limits(1):  # sums in a fixed order, so that the result repeats
            views = [self._survivors(corpus, corpora) for corpus in corpora]
            wholes = [own[0][0] for own in views if own and own[0][0].corpus in corpora]
            reliable = [whole for whole in wholes if whole.corpus.is_reliable]
            if not reliable:
                raise GraphtermError("no corpus has both terms and non-terms among its candidates")
            linear = _fit_linear(reliable)
            examples = {view: view.wording_examples(linear) for own in views for view, _ in own}
            taught = {
                corpus: [(examples[view], share) for view, share in own]
                for corpus, own in zip(corpora, views, strict=True)
                if own
            }
            wording = {language: _fit_wording(taught, language) for language in LANGUAGES}
            level = _fit_level(reliable, linear, wording, examples)
            return Model(
                pd.concat([level, linear]),
                pd.Series(PARAMETERS.shares),
                {language: self._boundary_network(corpora, language) for language in LANGUAGES},
                wording,
            )

    def _fit_boundaries(self, corpora: Corpora, language: str) -> Network:
        sources = [
            Source(
                self._boundary_examples(view),
                number,
                share * corpus.weight(language),
                is_foreign=corpus.text.language != language,
            )
            for number, corpus in enumerate(corpora)
            for view, share in corpus.views
            if len(view.spans.first)
        ]
        like = _typical(corpora, language)
        network = fit_network(sources, PARAMETERS.boundaries, BOUNDARIES, like=like)
        return _without_unseen_vectors(network, sources)

    def _survivors(self, corpus: LabelledCorpus, corpora: Corpora) -> list[tuple[Survivors, float]]:
        """Those of each view that can teach something, with the view's share."""
        # A network is surer of its own corpora than it will be of a user's.
        others = tuple(other for other in corpora if self.fold[other] != self.fold[corpus])
        language = corpus.text.language
        has_language = any(other.text.language == language for other in others)
        network = self._boundary_network(others if has_language else corpora, language)
        views = [(Survivors.of(view, network), share) for view, share in corpus.views]
        return [(view, share) for view, share in views if view.has_both_labels]


def _typical(corpora: Sequence[LabelledCorpus], language: str) -> list[int]:
    """The corpora that a user's text is taken to be marked like."""
    kinds = [(corpus.is_reliable, corpus.text.language == language) for corpus in corpora]
    return [number for number, kind in enumerate(kinds) if kind == max(kinds)]


def _without_unseen_vectors(network: Network, sources: Sequence[Source]) -> Network:
    """With no corpus in its language, the vectors' weights are still the random first ones."""
    if not all(source.is_foreign for source in sources):
        return network
    lookups = {
        name: table[~table.index.str.startswith("vector:")]
        for name, table in network.lookups.items()
    }
    return replace(network, lookups=lookups)


def _fit_linear(corpora: Sequence[Survivors]) -> pd.Series:
    """The weights of the candidates' own features."""
    names = [name for name in corpora[0].features.columns if not name.startswith("corpus:")]
    weights = np.concatenate([own.weights / (own.weights @ own.is_term) for own in corpora])
    known = weights > 0
    # Each corpus has a bias of its own here, since some mark far more terms than others.
    biases = np.repeat(np.eye(len(corpora)), [len(own.features) for own in corpora], axis=0)
    learner = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(
        np.hstack([pd.concat([own.features[names] for own in corpora]), biases])[known],
        np.concatenate([own.is_term for own in corpora])[known],
        sample_weight=PARAMETERS.enough_terms * weights[known],
    )
    return pd.Series(dict(zip(names, learner.coef_[0], strict=False)) | dict(PARAMETERS.fixed))


def _fit_wording(
    taught: dict[LabelledCorpus, list[tuple[Examples, float]]], language: str
) -> Network:
    sources = [
        Source(
            examples,
            number,
            share * corpus.weight(language) * (PARAMETERS.judged if corpus.is_judged else 1),
            is_foreign=corpus.text.language != language,
        )
        for number, (corpus, views) in enumerate(taught.items())
        for examples, share in views
    ]
    network = fit_network(sources, PARAMETERS.wording, ["term"], like=_typical([*taught], language))
    network = replace(network, outputs=PARAMETERS.wording_trust * network.outputs)
    return _without_unseen_vectors(network, sources)


def _fit_level(
    corpora: Sequence[Survivors],
    linear: pd.Series,
    wording: dict[str, Network],
    examples: dict[Survivors, Examples],
) -> pd.Series:
    """The weights that make a corpus's probabilities sum to its number of terms."""
    rows, biases = [], []
    for own in corpora:
        wordings = wording[own.corpus.text.language].log_odds(examples[own].inputs)[0]
        log_odds = own_log_odds(own.features, linear) + wordings
        biases.append(own.bias(log_odds, 1.0 * (own.weights > 0)))
        rows.append(own.features[["corpus: confidence", "corpus: size"]].iloc[0])
    line = Ridge(alpha=PARAMETERS.level_penalty).fit(np.array(rows), biases)
    slopes = dict(zip(rows[0].index, line.coef_, strict=True))
    return pd.Series({"corpus: bias": line.intercept_, **slopes})
