"""Does a candidate belong to this field, as this user sees it? The relation graph answers."""

from graphterm.combined.relevance.relations import Relations
from graphterm.combined.relevance.score import Relevance, relevance

__all__ = ["Relations", "Relevance", "relevance"]
