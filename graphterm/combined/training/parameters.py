"""How the model is fitted."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Schedule:
    """How one network is fitted, by Adam with weight decay."""

    units: int
    rounds: int  # the examples are drawn afresh for each
    batches: int  # in a round
    batch_size: int
    learning_rate: float
    weight_decay: float
    # Hiding features at random makes the network lean on all of them, which carries over better.
    own_dropout: float
    word_dropout: float


@dataclass(frozen=True)
class Parameters:
    boundaries: Schedule = Schedule(48, 30, 100, 512, 0.004, 0.05, 0.3, 0.3)
    wording: Schedule = Schedule(32, 16, 100, 256, 0.002, 1.0, 0.0, 0.3)
    # The second network also learns its corpora's habits, so only a part of what it says counts.
    wording_trust: float = 0.7
    level_penalty: float = 0.3  # a few corpora settle the weights of a corpus's own features
    folds: int = 4

    # How much a corpus counts
    enough_terms: int = 3000  # one with fewer counts for less
    other_language: float = 0.3
    partly_marked: float = 0.6
    judged: float = 3.0  # in the second network, for a corpus that lists its non-terms
    unmarked_text: float = 0.3  # in the first network, where a corpus is not completely marked
    # In the second network. Non-terms are many, and most are easy.
    non_terms: float = 0.35

    # In a page or two nearly every word occurs once, and counts say little. The model must see it.
    excerpts: int = 12
    excerpt_tokens: tuple[int, int] = (200, 8000)
    excerpt_share: float = 0.25

    # Set, not fitted, where gold lists disagree on what is wanted: whether a phrase that only ever
    # occurs inside a longer term is listed, and whether main concepts come before rare terms.
    fixed: Mapping[str, float] = field(
        default_factory=lambda: {
            "independence: part of a longer term": -1.0,
            "independence: never outside it": -1.0,
        }
    )
    shares: Mapping[str, float] = field(
        default_factory=lambda: {"adaptation": 0.35, "pagerank": 0.4, "hits": 0.2}
    )


PARAMETERS = Parameters()
