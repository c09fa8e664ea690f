"""The file that holds a list of delimiters."""

from pathlib import Path

from graphterm.candidates.chunks import Delimiters
from graphterm.corpus import read_terms


def read_delimiters(path: Path) -> Delimiters:
    """Read a stop list, whose words delimit on both sides."""
    words = frozenset(read_terms(path))
    return Delimiters(words, words)
