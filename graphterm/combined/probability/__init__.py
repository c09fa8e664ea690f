"""Is a candidate a whole term, and no fragment or clause? A shipped model answers."""

from graphterm.combined.probability.estimation import Estimate, estimate
from graphterm.combined.probability.model import Model, load_model

__all__ = ["Estimate", "Model", "estimate", "load_model"]
