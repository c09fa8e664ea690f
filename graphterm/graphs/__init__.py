"""Graphs of candidates and sentences, and the link analyses that score them."""
