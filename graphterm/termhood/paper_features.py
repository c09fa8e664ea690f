"""The four families of features in §2.4 of Yang et al. (2010).

A candidate's features depend on the text alone, never on which other candidates there are, so a
classifier that was trained on one set of candidates can rank another.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.preprocessing import MinMaxScaler

from graphterm.arrays import Array, count_pairs
from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.table import Candidates, total_within
from graphterm.languages.tags import Tag

_Features = Iterator[tuple[str, Array]]

_LOG_FREQUENCY = "log frequency"

# Coarser than the tags: a few hundred seeds cannot weigh thirty classes in three places.
_CLASSES = {
    "noun": (Tag.NOUN, Tag.SHORT_FORM, Tag.IDIOM),
    "name": (Tag.PERSON, Tag.PLACE, Tag.NAME),
    "verbal noun": (Tag.VERBAL_NOUN,),
    "verb": (Tag.VERB, Tag.PARTICIPLE),
    "modifier": (Tag.ADJECTIVE, Tag.ATTRIBUTIVE),
    "bound or unknown": (Tag.MORPHEME, Tag.AFFIX, Tag.UNKNOWN),
    "abbreviation": (Tag.ACRONYM, Tag.LETTER, Tag.CODE),
    "quantity": (Tag.NUMERAL, Tag.NUMBER, Tag.MEASURE, Tag.TIME),
    "adverb": (Tag.ADVERB, Tag.LOCATIVE),
    "function word": (
        *(Tag.PRONOUN, Tag.DETERMINER, Tag.PREPOSITION, Tag.CONJUNCTION),
        *(Tag.AUXILIARY, Tag.PARTICLE, Tag.GENITIVE),
    ),
}


def paper_features(candidates: Candidates, delimiters: Delimiters) -> pd.DataFrame:
    """A row of float32 features for each candidate."""
    predecessor, successor = delimiters.mark(candidates.tokens)
    families = (
        _frequency(candidates),
        _part_of_speech(candidates),
        _delimiter(candidates, predecessor, successor),
        _head_and_end(candidates, predecessor, successor),
    )
    return pd.DataFrame(
        {name: values.astype(np.float32) for family in families for name, values in family}
    )


def scaled(features: pd.DataFrame) -> Array:
    """The features from 0 to 1, but for the log frequency. The table may be overwritten.

    Under a soft margin, a feature counts for as much as it varies. Divided by that of the commonest
    string, the log frequency would hardly count, so it stays in powers of ten. Standardised, the
    rarest features would count most.
    """
    log_frequency = features[_LOG_FREQUENCY].to_numpy(copy=True)
    values: Array = MinMaxScaler(copy=False).fit_transform(features)
    values[:, features.columns.get_loc(_LOG_FREQUENCY)] = log_frequency
    return values


def _frequency(candidates: Candidates) -> _Features:
    tokens, spans = candidates.tokens, candidates.earliest
    lemma = tokens.vocabulary.lemma[tokens.word]
    word_frequency = np.log(np.bincount(lemma)[lemma])
    # The first parts rare strings, but is nearly 1 for all frequent ones; the second parts those.
    yield "recurrence", 1 - 1 / candidates.frequency
    yield _LOG_FREQUENCY, np.log10(candidates.frequency)
    # Document frequency by itself would count in favour of stock phrases such as "in addition".
    yield "repeats within documents", 1 - candidates.section_frequency / candidates.frequency
    yield (
        "frequency of the words",
        total_within(word_frequency, spans) / (spans.last - spans.first + 1),
    )
    yield "frequency of the head word", word_frequency[spans.first]
    yield "frequency of the end word", word_frequency[spans.last]
    burstiness = _burstiness(lemma, tokens.section)
    yield "burstiness of the head word", burstiness[lemma[spans.first]]
    yield "burstiness of the end word", burstiness[lemma[spans.last]]


def _burstiness(lemma: Array, section: Array) -> Array:
    """For each lemma, the share by which it is in fewer sections than chance would put it in."""
    sections = int(section.max(initial=0)) + 1
    held, _, _ = count_pairs(lemma, section)
    by_chance = -sections * np.expm1(-np.bincount(lemma).clip(1) / sections)  # Poisson
    return (1 - np.bincount(held) / by_chance).clip(0)


def _part_of_speech(candidates: Candidates) -> _Features:
    tokens, spans = candidates.tokens, candidates.earliest
    for name, tags in _CLASSES.items():
        member = np.isin(tokens.vocabulary.tag, tags)[tokens.word]
        yield f"head is {name}", member[spans.first]
        yield f"end is {name}", member[spans.last]
        yield f"holds {name}", total_within(member, spans) > 0


def _delimiter(candidates: Candidates, predecessor: Array, successor: Array) -> _Features:
    before, after = predecessor[candidates.first - 1], successor[candidates.last + 1]
    yield "after a predecessor", candidates.mean(before)
    yield "before a successor", candidates.mean(after)
    yield "between delimiters", candidates.mean(before & after)
    spans = candidates.earliest
    yield "head is a predecessor", predecessor[spans.first]
    yield "end is a successor", successor[spans.last]
    yield "holds a delimiter", total_within(predecessor | successor, spans) > 0


def _head_and_end(candidates: Candidates, predecessor: Array, successor: Array) -> _Features:
    """How readily the head word opens a run between delimiters, and the end word closes one."""
    tokens, spans = candidates.tokens, candidates.earliest
    lemma = tokens.vocabulary.lemma[tokens.word]
    inside = ~(predecessor | successor)
    frequency = np.bincount(lemma)
    ends = (("head", spans.first, predecessor, 1), ("end", spans.last, successor, -1))
    for name, token, delimiter, inwards in ends:
        at_edge = np.bincount(lemma, inside & np.roll(delimiter, inwards))
        joined = inside & np.roll(inside, -inwards)
        word, _, _ = count_pairs(lemma[joined], np.roll(lemma, -inwards)[joined])
        partners = np.bincount(word, minlength=len(frequency))
        own = lemma[token]
        yield f"runs with this {name} word", np.log1p(at_edge)[own]
        yield f"share of the {name} word's uses", ((at_edge + 0.5) / (frequency + 1))[own]
        yield f"partners of the {name} word", np.log1p(partners)[own]


def judged_words(candidates: Candidates, verdict: Array) -> Array:
    """How the candidates that share each one's head word, and its end word, were judged.

    `verdict` is 1 (a term), 0 (not one) or -1 (none). Each of the two words adds
    (terms - non-terms) / (terms + non-terms + 1).
    """
    tokens, votes = candidates.tokens, np.zeros(len(candidates))
    for token in candidates.earliest:
        lemma = tokens.vocabulary.lemma[tokens.word[token]]
        terms, others = np.bincount(lemma, verdict == 1), np.bincount(lemma, verdict == 0)
        votes += ((terms - others) / (terms + others + 1))[lemma]
    return votes
