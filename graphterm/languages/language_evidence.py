"""How strongly each word speaks for another language, against Chinese and English.

Evidence is in powers of ten: at 2, a word is a hundred times as common in that language.
"""

import gzip
import unicodedata
from functools import cache
from importlib.metadata import distribution
from itertools import chain, islice, repeat
from pathlib import Path

import msgpack
import numpy as np
import pandas as pd

from graphterm.arrays import Array, intern
from graphterm.languages import english
from graphterm.languages.characters import Letter, apply, encode, letter
from graphterm.languages.vocabulary import Vocabulary

# Those that are told by their words. The others are told by their scripts.
_CODES = {
    "ca": "Catalan",
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "el": "Greek",
    "es": "Spanish",
    "fi": "Finnish",
    "fr": "French",
    "hu": "Hungarian",
    "id": "Indonesian",
    "it": "Italian",
    "lt": "Lithuanian",
    "lv": "Latvian",
    "nb": "Norwegian",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "sh": "Serbo-Croatian",
    "sk": "Slovak",
    "sl": "Slovene",
    "sv": "Swedish",
    "tr": "Turkish",
    "vi": "Vietnamese",
}
ALPHABETIC = list(_CODES.values())
JAPANESE = "Japanese"
_SCRIPTS = {
    "HIRAGANA": JAPANESE,
    "KATAKANA": JAPANESE,
    "KATAKANA-HIRAGANA": JAPANESE,
    "HANGUL": "Korean",
}
_IN_NAMES = frozenset(
    {"da", "de", "del", "den", "der", "di", "dos", "du", "la", "le", "van", "von"}
)
_RAREST = 5  # words rarer than one in 100,000 count as equally rare in all languages
_STRONGEST = 2.5  # so that one word never decides


def language_evidence(vocabulary: Vocabulary, words: Array) -> pd.DataFrame:
    """A row for each of the words, and a column for each language that they might be in."""
    spellings = vocabulary.spellings[words]
    codes, length = encode("".join(spellings)), vocabulary.length[words]
    starts = np.cumsum(length) - length
    letters = apply(letter, codes, np.uint8)

    def total(values: Array) -> Array:
        return np.add.reduceat(values, starts, dtype=np.float32)

    han, spelt = total(letters == Letter.HAN), vocabulary.is_spelt[words]
    alphabetic = np.zeros((len(words), len(_CODES)), dtype=np.float32)
    alphabetic[spelt] = _by_frequency(spellings[spelt].tolist())
    columns = dict(zip(ALPHABETIC, alphabetic.T - han, strict=True))

    against = np.minimum(alphabetic.max(axis=1), 0) - 0.3 * spelt
    scripts = {code: _script(chr(code)) for code in np.unique(codes[letters == Letter.FOREIGN])}
    for script in sorted(set(scripts.values())):
        count = total(np.isin(codes, [code for code in scripts if scripts[code] == script]))
        if script == JAPANESE:
            kanji = np.array([-0.2, 1, -1.5])[apply(_kanji, codes, np.uint8)]
            columns[script] = 1.2 * count + total(kanji * (letters == Letter.HAN)) + against
        elif script == "Korean":
            columns[script] = count - 0.5 * han + against
        else:  # a lone letter is a symbol, and some scripts have no spaces between words
            columns[script] = np.where(count > 1, 1.5 + count / 8, 0) - han + against
    return pd.DataFrame(columns, dtype=np.float32)


def _script(character: str) -> str:
    script = unicodedata.name(character, "unknown").split()[0]
    return _SCRIPTS.get(script, f"{script.title()} script")


def _kanji(character: str) -> int:
    """1 if only Japanese writes the character (発), 2 if Japanese never does (发), or else 0."""
    if not character.encode("cp932", "ignore"):
        return 2
    return int(not (character.encode("gb2312", "ignore") or character.encode("big5", "ignore")))


def _by_frequency(spellings: list[str]) -> Array:
    """Words × alphabetic languages."""
    # French and Italian join l' and d' to the next word.
    folded = [spelling.casefold().partition("'")[0] for spelling in spellings]
    number, distinct = intern(np.array(folded, dtype=object))
    rows = {word: row for row, word in enumerate(distinct)}
    commonness = np.zeros((len(rows), 1 + len(_CODES)), dtype=np.float32)
    for column, code in enumerate(("en", *_CODES)):
        words, values = _common_words(code)
        found = np.fromiter(map(rows.get, words, repeat(-1)), np.int64, len(words))
        commonness[found[found >= 0], column] = values[found >= 0]
    ratios = (commonness[:, 1:] - commonness[:, :1]).clip(-_STRONGEST, _STRONGEST)[number]
    weight = np.fromiter(map(_weight, spellings), np.float32, len(spellings))[:, np.newaxis]
    return np.where(ratios > 0, ratios * weight, ratios)


def _weight(spelling: str) -> float:
    """How far a word counts against English. Al, SE, x and the De of a name are found there too."""
    if spelling.lower() in english.FUNCTION_WORDS or len(spelling) == 1:
        return 0
    if spelling.islower():
        return 0.4 if spelling in _IN_NAMES else 1
    return 0.5 if len(spelling) > 2 and spelling.istitle() else 0


@cache
def _common_words(code: str) -> tuple[list[str], Array]:
    """The head of wordfreq's list, and by how many powers of ten each word is above the rarest."""
    with gzip.open(_lists() / f"small_{code}.msgpack.gz") as file:
        unpacker = msgpack.Unpacker(file, read_size=8192)
        unpacker.read_array_header()
        buckets = list(islice(unpacker, 1, round(100 * _RAREST)))  # one for each centibel
    centibels = np.repeat(np.arange(len(buckets)), list(map(len, buckets)))
    return list(chain.from_iterable(buckets)), _RAREST - centibels / 100


@cache
def _lists() -> Path:
    return Path(str(distribution("wordfreq").locate_file("wordfreq/data")))
