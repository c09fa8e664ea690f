"""Where terms start, go on and end: a small network judges every pair of adjacent words."""

import numpy as np

from graphterm.arrays import Array
from graphterm.candidates.table import Spans
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability.network import Inputs, Lookup, Network
from graphterm.combined.probability.text import Text

# What a term may do between two words: the network's outputs.
BOUNDARIES = ("starts", "ends", "continues")


def boundary_inputs(text: Text) -> Inputs:
    """What the network sees of each bigram."""
    words, bigrams = text.words(PARAMETERS.boundary_dimensions), text.bigrams
    sides = {"left": Lookup(words, bigrams.left), "right": Lookup(words, bigrams.right)}
    return Inputs(text.bigram_features, sides)


def span_chances(text: Text, spans: Spans, network: Network) -> Array:
    """The chance that a term starts at each span, runs through it and ends with it."""
    log_odds, before = network.log_odds(boundary_inputs(text)), text.bigrams.before
    starts, ends, continues = -np.log1p(np.exp(-log_odds.clip(min=-30)))
    running = np.cumsum((PARAMETERS.inside_weight * continues)[before], dtype=float)
    total = (running[spans.last] - running[spans.first]).astype(np.float32)
    total += starts[before][spans.first]
    total += ends[before[1:]][spans.last]
    return np.exp(total, out=total)
