"""The evidence that a candidate is a name. It rests on the text, never on other candidates."""

from graphterm.candidates.table import Candidates
from graphterm.combined.name_features.chinese import chinese_features
from graphterm.combined.name_features.latin import latin_features
from graphterm.combined.name_features.view import Features, WordView


def name_features(candidates: Candidates) -> Features:
    """Each feature's name, and its value from 0 to 1 for every candidate."""
    view = WordView(candidates)
    yield from latin_features(view)
    yield from chinese_features(view)
