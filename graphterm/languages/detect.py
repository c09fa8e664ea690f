"""Recognising documents that are neither Chinese nor English."""

import re
import unicodedata
from collections import Counter

import numpy as np

from graphterm.arrays import Array
from graphterm.languages import english
from graphterm.languages.characters import Letter, decode
from graphterm.languages.normalise import CleanText

_LATIN_SCRIPT = {
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "es": "Spanish",
    "fi": "Finnish",
    "fr": "French",
    "hu": "Hungarian",
    "id": "Indonesian",
    "it": "Italian",
    "nl": "Dutch",
    "no": "Norwegian",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "sv": "Swedish",
    "tr": "Turkish",
    "vi": "Vietnamese",
}
_SCRIPTS = {"HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}
_SAMPLE = 5000  # characters that are read to tell a language by its words


def unsupported_languages(text: CleanText) -> dict[int, str]:
    """The texts that are in another language, by number, each with what it seems to be."""
    bounds = np.searchsorted(text.origin, text.text_starts)

    def count(mask: Array) -> Array:
        return np.diff(np.searchsorted(np.flatnonzero(mask), bounds))

    han, foreign = count(text.letters == Letter.HAN), count(text.letters == Letter.FOREIGN)
    alphabetic = count((text.letters == Letter.LOWER) | (text.letters == Letter.UPPER))
    # Japanese is written in Han too, but kana make up far more than a quarter of it.
    other_script = (foreign >= 5) & (3 * foreign > han + alphabetic)
    only_alphabetic = (alphabetic >= 30) & (alphabetic > 20 * han)
    found = {}
    for number in np.flatnonzero(other_script | only_alphabetic).tolist():
        span = slice(bounds[number], bounds[number + 1])
        if other_script[number]:
            letters = text.codes[span][text.letters[span] == Letter.FOREIGN]
            found[number] = _by_script(decode(letters[:_SAMPLE]))
        elif language := _by_words(decode(text.codes[span][:_SAMPLE])):
            found[number] = language
    return found


def _by_script(letters: str) -> str:
    scripts = Counter(unicodedata.name(letter, "unknown").split()[0] for letter in letters)
    script = scripts.most_common(1)[0][0]
    return _SCRIPTS.get(script, f"{script.title()} script")


def _by_words(sample: str) -> str | None:
    """The language, if a text in Latin letters is clearly not English."""
    # The IL of IL-6 and the CO of CO2 are no words of any language.
    words = re.findall(r"\b[^\W\d_]{2,}\b(?!-\d)", sample.lower())
    if sum(word in english.FUNCTION_WORDS for word in words) > 0.25 * len(words):
        return None
    import stopwordsiso

    # A glossary or a table has few function words in any language, and passes as English.
    # The English lexicon has le, der and the like, but as foreign words or parts of names.
    foreign = (word for word in words if english.lexicon().get(word) in (None, "FW", "NNP"))
    unfamiliar = Counter(word for word in foreign if word not in english.FUNCTION_WORDS)
    hits = {
        language: [unfamiliar[word] for word in stopwordsiso.stopwords(code) & unfamiliar.keys()]
        for code, language in _LATIN_SCRIPT.items()
    }
    best = max(hits, key=lambda language: sum(hits[language]))
    return best if len(hits[best]) >= 2 and sum(hits[best]) > 0.1 * len(words) else None
