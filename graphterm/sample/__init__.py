"""Small corpora to try graphterm on, written for this project."""

from pathlib import Path

from graphterm.errors import unknown

LANGUAGES = ("zh", "en", "translation")


def sample_corpus(language: str = "zh") -> Path:
    """The folder of the Chinese sample, the English one, or the English one's translation.

    Parameters
    ----------
    language : {"zh", "en", "translation"}, default "zh"
        Articles on renewable energy, on bread, or those on bread in Chinese.

    Returns
    -------
    pathlib.Path
        A folder of text files. Beside it are the model-labelled gold lists `zh-terms.txt` and
        `en-terms.txt`.

    Examples
    --------
    >>> (sample_corpus("en") / "4-sourdough.txt").is_file()
    True
    """
    if language not in LANGUAGES:
        raise unknown("sample", language, LANGUAGES)
    return Path(__file__).parent / language
