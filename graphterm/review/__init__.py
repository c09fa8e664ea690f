"""The live review: a local server that saves each decision, and ranks again as they come."""

from graphterm.review.server import serve

__all__ = ["serve"]
