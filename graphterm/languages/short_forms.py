"""Whether one string could be short for another, judged by the two strings alone."""

import math
import re

# Capitals, with a small letter here and there: QoS and mRNA, but not LeNet, III or 64GB.
_ACRONYM = re.compile(r"(?=.*[A-Z].*[A-Z])(?!.*[a-z]{2})(?![IVX]+$|\d\d|\d..$)[A-Za-z0-9-]{2,10}")
_LETTERS = re.compile("[A-Za-z]+")
_SPREAD = 0.25
_MOST_SHORTENED = 6  # 中国人民政治协商会议 is five times as long as 政协


def is_acronym(string: str) -> bool:
    return _ACRONYM.fullmatch(string) is not None


def letter_match(acronym: str, long: str) -> int:
    """2 if the acronym is the initials of the words, 1 if its letters lie in them, or else 0.

    >>> [letter_match("HMMs", long) for long in ("hidden Markov model", "hammer", "Markov model")]
    [2, 1, 0]
    """
    short, words = _bare(acronym).lower(), re.split("[ -]", long.lower())
    if short == "".join(word[:1] for word in words):
        return 2
    if len(words) == 1 and len(short) < 3:  # most words hold two such letters by chance
        return 0
    letters = iter(long.lower())
    opens = short not in words and long.lower().startswith(short[0])
    return int(opens and all(letter in letters for letter in short))


def length_match(acronym: str, chinese: str) -> float:
    """From 0 to 1. An acronym has a letter for each word, and a word has about two characters.

    >>> [round(length_match("CNN", long), 1) for long in ("卷积神经网络", "神经网络", "网络")]
    [1.0, 0.5, 0.0]
    """
    characters = len(_LETTERS.sub("..", chinese))
    # A word in letters leaves its initial in the acronym, so C语言 is not SVG.
    initials = {word[0] for word in _LETTERS.findall(chinese.upper())}
    if acronym in chinese or characters < 3 or not initials <= set(acronym.upper()):
        return 0.0
    return math.exp(-(math.log(characters / (2 * len(_bare(acronym)))) ** 2) / _SPREAD)


def character_match(short: str, long: str) -> bool:
    """Whether a Chinese short form is made of a longer form's characters."""
    return len(short) < len(long) <= _MOST_SHORTENED * len(short) and set(short) <= set(long)


def _bare(acronym: str) -> str:
    return re.sub("s$|-", "", acronym)
