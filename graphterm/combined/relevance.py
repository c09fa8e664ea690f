"""Does a candidate belong to this field? Walks on the relation graph answer, and then FTL."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.arrays import Array, among_greatest, round_significant
from graphterm.candidates.fingerprints import scramble
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.combined.centrality import relative_scores
from graphterm.combined.parameters import PARAMETERS
from graphterm.errors import GraphtermWarning
from graphterm.ftl.seeds import UNLABELLED
from graphterm.graphs.pagerank import personalised
from graphterm.graphs.plugins import run_analysis
from graphterm.graphs.relation_graph import RelationGraph
from graphterm.settings import LinkAnalysis


@dataclass(frozen=True, eq=False)
class Relations:
    """The relation graph of one language's likeliest candidates, built when first needed."""

    candidates: Candidates
    log_odds: Array
    verdict: Array  # the user's: 1 (a term), 0 (not one) or -1 (none)

    @cached_property
    def is_node(self) -> Array:
        merit = round_significant(self.log_odds + 0.3 * np.log(self.candidates.frequency))
        return among_greatest(merit, PARAMETERS.max_relation_terms) | (self.verdict != UNLABELLED)

    @cached_property
    def terms(self) -> Candidates:
        return self.candidates.subset(self.is_node)

    @cached_property
    def graph(self) -> RelationGraph:
        is_likely = expit(self.log_odds[self.is_node]) >= PARAMETERS.min_probability
        return RelationGraph.of(self.terms, is_likely, PARAMETERS.edge_weights)

    @cached_property
    def nodes(self) -> pd.DataFrame:
        """The terms' attributes, with where the walks from the terms and the non-terms restart."""
        probability, verdict = expit(self.log_odds[self.is_node]), self.verdict[self.is_node]
        degree = self.graph.adjacency[: len(self.terms)].sum(axis=1) ** PARAMETERS.degree_power
        columns = {
            "frequency": self.terms.frequency,
            "probability": probability,
            "restart": _restart(degree * probability**PARAMETERS.term_sureness, verdict == 1),
            "restart_against": _restart(
                degree * (1 - probability) ** PARAMETERS.non_term_sureness, verdict == 0
            ),
        }
        return pd.DataFrame(columns)

    def scores(self, name: str, analysis: LinkAnalysis) -> Array:
        """Each candidate's score under a user's link analysis of the graph: 1 or more."""
        table = spellings(self.terms).join(self.nodes)
        graph = self.graph.to_networkx(table)
        own = run_analysis(name, analysis, graph, table["term"], where="the relation graph")
        scores = np.ones(len(self.candidates))
        scores[self.is_node] += relative_scores(own, np.zeros(len(own)))
        return scores


def _restart(sureness: Array, is_judged: Array) -> Array:
    """Each term's share of a walk's restarts."""
    restart = sureness / (sureness.sum() or 1) + PARAMETERS.verdict_share * is_judged
    return restart / (restart.sum() or 1)


def relevance(relations: Relations, *, random_state: int) -> tuple[pd.DataFrame, Any]:
    """The logarithm of the relevance of the candidates in two parts, and the fitted learner.

    Each part is zero for the average term.
    """
    nodes = relations.nodes
    walk = PARAMETERS.walk_weight * _walks(relations)
    learner = _learner(relations, walk, random_state)
    decision = learner.decision_function(_features(relations.graph)) if learner else 0.0
    parts = pd.DataFrame(
        {"relevance: walks": walk, "relevance: learning": PARAMETERS.learner_weight * decision}
    )
    probability = nodes["probability"]
    parts -= parts.mul(probability, axis="index").sum() / (probability.sum() or 1)
    # What is too unlikely to be in the graph is taken to be like the least likely half of it.
    unlikely = parts[probability <= probability.median()].mean()
    parts.index = pd.Index(np.flatnonzero(relations.is_node))
    return parts.reindex(range(len(relations.is_node))).fillna(unlikely), learner


def _walks(relations: Relations) -> Array:
    """How much more a walk from the terms arrives at each node than one from the non-terms."""
    size, damping = len(relations.nodes), PARAMETERS.walk_damping
    adjacency, arrivals = relations.graph.adjacency, []
    if not adjacency.nnz:
        return np.zeros(size)
    for name in ("restart", "restart_against"):
        restart = relations.nodes[name].to_numpy()
        if not restart.any():
            return np.zeros(size)
        ranks = personalised(adjacency, restart, damping=damping)[:size]
        # Without the restarts, so that a seed is no evidence for itself.
        arrived = (ranks - (1 - damping) * restart).clip(0)
        arrivals.append(arrived / (arrived.sum() or 1) + PARAMETERS.smoothing / size)
    return np.log(arrivals[0] / arrivals[1])


def _features(graph: RelationGraph) -> Any:
    """What each term shares with others, with the same length for each kind."""
    from scipy.sparse import hstack
    from sklearn.preprocessing import normalize

    blocks = []
    for one in graph.shared:
        if one.weights.shape[1]:
            blocks.append(normalize(one.weights.sign()))
    return hstack(blocks, format="csr")


def _learner(relations: Relations, walk: Array, random_state: int) -> Any:
    """Two classifiers, one seeded by the shipped model and one by the graph; None if too few."""
    nodes = relations.nodes
    verdict = relations.verdict[relations.is_node]
    count = min(int(PARAMETERS.seed_share * nodes["probability"].sum()), PARAMETERS.max_seeds)
    if count < PARAMETERS.min_seeds or not relations.graph.features.nnz:
        return None
    termhood = pd.DataFrame(
        {
            "model": np.log(nodes["probability"] / (1 - nodes["probability"]))
            + 0.25 * np.log(nodes["frequency"]),
            "graph": walk + np.log(nodes["probability"]) + 0.25 * np.log(nodes["frequency"]),
        }
    )
    # Each string draws its own lot, so that one more candidate does not change all the seeds.
    lots = scramble(relations.graph.terms.fingerprint ^ np.uint64(random_state))
    seeds = _seeds(termhood, count, lots)
    seeds[verdict != UNLABELLED] = verdict[verdict != UNLABELLED, np.newaxis]
    if not all(0 in own and 1 in own for own in seeds.T):
        return None
    # Imported late: it takes half a second, which a short text need not wait for.
    from sklearn.svm import LinearSVC

    from graphterm.ftl.classifier import FaultTolerantClassifier

    learner = FaultTolerantClassifier(
        LinearSVC(C=PARAMETERS.svm_c, class_weight="balanced"),
        n_positive=count // 10 + 1,
        n_negative=PARAMETERS.negatives_per_seed * count // 10 + 1,
        max_positive=None,
        max_iter=PARAMETERS.rounds,
        trusted_weight=PARAMETERS.verdict_weight,
        random_state=random_state,
    )
    with warnings.catch_warnings():
        # The seeds are not the user's, who can do nothing about them.
        warnings.simplefilter("ignore", GraphtermWarning)
        return learner.fit(_features(relations.graph), seeds, trusted=verdict != UNLABELLED)


def _seeds(termhood: pd.DataFrame, count: int, lots: Array) -> Array:
    """For each ranking, its first rows as terms, and a draw from well below them as non-terms."""
    place = termhood.round(9).rank(method="first", ascending=False)
    is_term = place <= count
    is_doubtful = (
        place.gt(min(3 * count, len(place) // 2))
        & ~is_term.any(axis="columns").to_numpy()[:, np.newaxis]
    )
    drawn = is_doubtful.iloc[np.argsort(lots)].cumsum().loc[place.index]
    is_non_term = is_doubtful & (drawn <= PARAMETERS.negatives_per_seed * count)
    return np.select([is_term, is_non_term], [1, 0], UNLABELLED)
