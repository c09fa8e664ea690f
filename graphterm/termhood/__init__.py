"""Termhood: per-document scores joined into tables, and the features of candidates."""
