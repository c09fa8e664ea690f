"""The model's numbers that are set and not fitted. Changing one calls for a refit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    # Words and bigrams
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

    # Pruning
    min_chance: float = 0.0015  # what falls below it adds next to nothing to average precision
    max_survivors: int = 250_000

    # Candidates
    everyday_frequency: float = 1e-5  # a word that is commoner in general language is everyday
    rival_ratio: float = 0.25  # a longer candidate is a rival from this share of one's own chance
    max_feature: float = 4
    sizes: tuple[int, int] = (30_000, 300_000)  # in tokens: those of the fitted corpora
    usual_chance: float = 0.3
    max_confidence: float = 0.35  # bounded, or a text that has no terms would be given some


PARAMETERS = Parameters()
