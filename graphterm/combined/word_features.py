"""What a corpus shows about each of its words, in measures that carry over between domains.

A feature's name is its family, a colon, and the measure. All are scaled to a spread of about one.
"""

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.combined.neighbours import Neighbours
from graphterm.combined.word_classes import CLASS_OF_TAG, CLASSES
from graphterm.languages.general import UNLISTED
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

Columns = dict[str, Array]
# Counts above this say more about the size of the corpus than about the word.
_ENOUGH = 50
_BURSTS = (50, 500)


def word_features(tokens: Tokens, neighbours: Neighbours) -> pd.DataFrame:
    """A row for each word of the vocabulary."""
    vocabulary = tokens.vocabulary
    own = np.bincount(neighbours.right, neighbours.count, len(vocabulary))
    count = np.bincount(vocabulary.lemma, own)[vocabulary.lemma]
    general = vocabulary.general_frequency
    keyness = np.log(count / (general * len(tokens) + 0.5)).clip(-3, 4) / 2
    families = {
        "word class": {tag.name.lower(): vocabulary.tag == tag for tag in Tag},
        "keyness": {
            "in general language": (np.log10(general) + 5.5) / 1.5,
            "unknown in general language": general <= UNLISTED,
            "in the corpus": np.log(count.clip(max=_ENOUGH)) / 1.5 - 1,
            "against general language": keyness,
        },
        "context": _context(tokens, neighbours, count),
        "bursts": _bursts(tokens, count),
        "characters": _characters(tokens, keyness),
    }
    columns = {
        f"{family}: {name}": values.astype(np.float32)
        for family, features in families.items()
        for name, values in features.items()
    }
    return pd.DataFrame(columns)


def _context(tokens: Tokens, neighbours: Neighbours, count: Array) -> Columns:
    """How much more often than is usual each class of word stands on each side."""
    vocabulary, size = tokens.vocabulary, len(CLASSES)
    classes = CLASS_OF_TAG[vocabulary.tag]
    columns: Columns = {}
    sides = {
        "after": (neighbours.right, neighbours.left),
        "before": (neighbours.left, neighbours.right),
    }
    for side, (word, other) in sides.items():
        cells = vocabulary.lemma[word] * size + classes[other]
        seen = np.bincount(cells, neighbours.count, len(vocabulary) * size).reshape(-1, size)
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
    for reach in _BURSTS:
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
