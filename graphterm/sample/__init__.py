"""Small corpora to try graphterm on, written for this project."""

from pathlib import Path

from graphterm.errors import unknown

LANGUAGES = ("zh", "en", "translation")


def sample_corpus(language: str = "zh") -> Path:
    """The folder of the Chinese sample, the English one, or the English one's translation."""
    if language not in LANGUAGES:
        raise unknown("sample", language, LANGUAGES)
    return Path(__file__).parent / language
