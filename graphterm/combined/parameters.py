"""Every number of the default method that is set, and not fitted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_EXPONENTS = {"relevance": 1.0, "cc": 0.6, "cs": 0.1}
_EDGE_WEIGHTS = {
    "ending": 3.0,
    "beginning": 1.5,
    "characters": 0.5,
    "head": 0.1,
    "modifier": 0.1,
    "word classes": 0.1,
    "frame": 2.5,
    "word before": 0.1,
    "word after": 0.1,
    "verb": 0.1,
    "list": 1.25,
    "nesting": 0.02,
    "is a": 1.0,
}


@dataclass(frozen=True)
class Parameters:
    # The score
    exponents: Mapping[str, float] = field(default_factory=_EXPONENTS.copy)
    joining_exponent: float = 0.2  # of an analysis that is only named, as in "combined+katz"
    verdict_log_odds: float = 4.0  # the user's verdict is at least this sure
    # The probabilities sum to the expected terms. The shorter the text, the less sure that sum is.
    list_margins: tuple[float, float] = (1.0, 4.0)  # times its root; the second if a row recurs
    fragment_penalty: float = 0.1  # in log-odds: how far below the list's end a fragment starts
    name_threshold: float = 0.4  # the probability of being a name from which a row is called one
    name_penalty: float = 5.0

    # Probability: words and bigrams. Changing any of this stage's numbers calls for a refit.
    max_word_count: int = 50  # a higher count says more about the corpus's size than the word
    max_bigram_count: int = 30
    burst_windows: tuple[int, ...] = (50, 500)  # in tokens
    long_text: int = 20_000  # tokens, from which counts are reliable

    # The stored vectors have a spread of 3. At 0.5 they do not drown the other features.
    vector_scale: float = 0.5 / 3
    # How many dimensions of the usage, meaning, beginning and ending vectors each network reads.
    # With more, the second one learns the subjects of its corpora, and does worse on any other.
    boundary_dimensions: tuple[int, ...] = (48, 16, 16, 24)
    wording_dimensions: tuple[int, ...] = (16, 4, 0, 4)

    # The bigrams inside a term are not independent evidence. At full weight, long terms would lose.
    inside_weight: float = 0.5

    # Probability: pruning
    min_chance: float = 0.0015  # what falls below it adds next to nothing to average precision
    max_survivors: int = 250_000

    # Probability: candidates
    everyday_frequency: float = 1e-5  # a word that is commoner in general language is everyday
    rival_ratio: float = 0.25  # a longer candidate is a rival from this share of one's own chance
    max_feature: float = 4
    sizes: tuple[int, int] = (30_000, 300_000)  # in tokens: those of the fitted corpora
    usual_chance: float = 0.3
    max_confidence: float = 0.35  # bounded, or a text that has no terms would be given some

    # Relevance: the walks
    max_relation_terms: int = 30_000
    edge_weights: Mapping[str, float] = field(default_factory=_EDGE_WEIGHTS.copy)
    walk_damping: float = 0.2  # short walks: two steps lead from a term to those like it
    term_sureness: float = 4.0  # the power of a seed's probability
    non_term_sureness: float = 0.6  # the power of its probability of being no term
    degree_power: float = 2.0  # the power of its weighted degree
    smoothing: float = 0.25  # added to arrivals whose mean is 1
    against_weight: float = 0.85  # of the walk from the non-terms; below 1, a large family gains
    walk_weight: float = 3.0
    # A short text has few seeds, and says little of its field. With this many, it says half.
    telling_terms: int = 4000
    verdict_restart: float = 0.001  # each verdict's share of a walk's restarts, against all seeds'
    frequency_power: float = 0.25  # of a candidate's frequency, in choosing nodes and seeds

    # Relevance: fault-tolerant learning
    seed_share: float = 0.15  # of the expected number of terms
    min_seeds: int = 10
    max_seeds: int = 1000
    doubtful_from: int = 3  # times the number of seeds: the place from which non-terms are drawn
    negatives_per_seed: int = 3
    svm_c: float = 0.004
    rounds: int = 1
    verdict_weight: float = 30.0  # the seeds that one of the user's verdicts counts as
    score_scale: float = 0.3  # of the scores so far, as features beside those of length 1
    learner_weights: tuple[float, float] = (0.7, 10.0)  # with no verdicts, and with very many
    telling_verdicts: int = 30  # after which that weight is half-way

    # Centrality
    min_probability: float = 0.1  # of a node in a document's graphs
    max_occurrences: int = 600_000  # in one language's graphs, beyond which they are sampled
    min_quota: int = 100  # the occurrences that a document keeps in any case
    window: int = 6  # tokens
    title_restart: float = 2.0
    heading_restart: float = 3.0
    crowding: float = 1.5


PARAMETERS = Parameters()
