"""Small corpora to try graphterm on, written for this project."""

from pathlib import Path

from graphterm.errors import unknown

LANGUAGES = ("zh", "en")


def sample_corpus(language: str = "zh") -> Path:
    """The folder of the Chinese or the English sample."""
    if language not in LANGUAGES:
        raise unknown("sample", language, LANGUAGES)
    return Path(__file__).parent / language
