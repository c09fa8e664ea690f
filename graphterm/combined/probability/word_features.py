"""What a corpus shows about each of its words, in measures that carry over between domains.

A feature's name is its family, a colon, and the measure. All are scaled to a spread of about one.
"""

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.combined.parameters import PARAMETERS
from graphterm.combined.probability.bigrams import Bigrams
from graphterm.languages.general import UNLISTED
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

Columns = dict[str, Array]

# Coarse classes, for describing the words around a word.
CLASSES = {
    "noun": "NOUN PERSON PLACE NAME IDIOM SHORT_FORM UNKNOWN ACRONYM LETTER CODE MORPHEME AFFIX",
    "verbal noun": "VERBAL_NOUN",
    "verb": "VERB PARTICIPLE",
    "adjective": "ADJECTIVE ATTRIBUTIVE",
    "adverb": "ADVERB AUXILIARY PARTICLE",
    "determiner": "DETERMINER PRONOUN",
    "preposition": "PREPOSITION LOCATIVE",
    "conjunction": "CONJUNCTION LIST_COMMA",
    "genitive": "GENITIVE",
    "number": "NUMBER NUMERAL MEASURE TIME",
    "bracket": "OPENING CLOSING QUOTE JOINER SYMBOL",
    "pause": "COMMA COLON STOP LINE_END",
}
_CLASS_OF = {Tag[tag]: n for n, tags in enumerate(CLASSES.values()) for tag in tags.split()}
CLASS_OF_TAG = np.array([_CLASS_OF[tag] for tag in Tag])


def word_features(bigrams: Bigrams) -> pd.DataFrame:
    """A row for each word of the vocabulary."""
    tokens, vocabulary = bigrams.tokens, bigrams.tokens.vocabulary
    own = np.bincount(bigrams.right, bigrams.count, len(vocabulary))
    count = np.bincount(vocabulary.lemma, own)[vocabulary.lemma]
    general = vocabulary.general_frequency
    keyness = np.log(count / (general * len(tokens) + 0.5)).clip(-3, 4) / 2
    families = {
        "word class": {tag.name.lower(): vocabulary.tag == tag for tag in Tag},
        "keyness": {
            "in general language": (np.log10(general) + 5.5) / 1.5,
            "unknown in general language": general <= UNLISTED,
            "in the corpus": np.log(count.clip(max=PARAMETERS.max_word_count)) / 1.5 - 1,
            "against general language": keyness,
        },
        "context": _context(tokens, bigrams, count),
        "bursts": _bursts(tokens, count),
        "characters": _characters(tokens, keyness),
    }
    columns = {
        f"{family}: {name}": values.astype(np.float32)
        for family, features in families.items()
        for name, values in features.items()
    }
    return pd.DataFrame(columns)


def _context(tokens: Tokens, bigrams: Bigrams, count: Array) -> Columns:
    """How much more often than is usual each class of word stands on each side."""
    vocabulary, size = tokens.vocabulary, len(CLASSES)
    classes = CLASS_OF_TAG[vocabulary.tag]
    columns: Columns = {}
    sides = {
        "after": (bigrams.right, bigrams.left),
        "before": (bigrams.left, bigrams.right),
    }
    for side, (word, other) in sides.items():
        cells = vocabulary.lemma[word] * size + classes[other]
        seen = np.bincount(cells, bigrams.count, len(vocabulary) * size).reshape(-1, size)
        usual = seen.sum(axis=0) / seen.sum()
        shares = (seen[vocabulary.lemma] + 2 * usual) / (count[:, np.newaxis] + 2)
        excess = 5 * (np.sqrt(shares) - np.sqrt(usual))
        columns |= {f"{side} {name}": excess[:, number] for number, name in enumerate(CLASSES)}
    return columns


def _bursts(tokens: Tokens, count: Array) -> Columns:
    """How much sooner a word comes again than chance would have it. A text dwells on its terms."""
    lemmas = tokens.vocabulary.lemma
    # Sorted by word and then by place, so that the gap between two different words is huge.
    places = (lemmas.astype(np.int64) << 32)[tokens.word]
    places |= np.arange(len(tokens), dtype=np.int32)
    places.sort()
    gap = np.diff(places)
    columns = {}
    for reach in PARAMETERS.burst_windows:
        soon = np.bincount(places[1:][gap <= reach] >> 32, minlength=len(lemmas))[lemmas]
        by_chance = (count - 1) * -np.expm1(-count * reach / len(tokens))
        columns[f"within {reach} words"] = 4 * (soon - by_chance) / (count + 1)
    return columns


def _characters(tokens: Tokens, keyness: Array) -> Columns:
    """What the other words that begin, or end, alike are like: 酶 and "-ase" end many terms."""
    columns = {}
    for name, affix in zip(("beginning", "ending"), tokens.vocabulary.affixes, strict=True):
        others = np.bincount(affix)[affix] - 1
        columns[f"keyness of its {name}"] = (
            2 * (np.bincount(affix, keyness)[affix] - keyness) / (others + 2)
        )
    return columns
