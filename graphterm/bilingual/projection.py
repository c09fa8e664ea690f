"""From links between words to the English span that renders each use of a Chinese term."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphterm.arrays import Array, ranges
from graphterm.bilingual.bitext import Bitext, Side, packed, unit_of_tokens
from graphterm.bilingual.known import KnownPairs
from graphterm.bilingual.words import MAX_WORDS, Batch, Words, align_words
from graphterm.candidates.ngrams import joiners
from graphterm.candidates.table import Spans, total_within
from graphterm.corpus.problems import notice
from graphterm.languages.tags import Tag
from graphterm.progress import Progress

_SHARD_CELLS = 4_000_000  # pairs of words that are aligned together, which bounds the memory
_LONGEST = 8  # content words in an English span
_CHOICES, _MIN_CHANCE = 2, 0.05  # the spans that are kept for each use
_FLOOR = 0.03  # keeps one wrong link from deciding alone
_NO_CANDIDATE = 0.02  # the probability of being a term, for a span that is no candidate
_TERM_WEIGHT = 0.8  # of the logarithm of that probability
_LENGTH_WEIGHT = 2.0  # of the log-ratio between a span's length and the expected one
_COLUMNS = {"use": "i4", "first": "i4", "last": "i4", "chance": "f4", "fit": "f4"}


class _Uses(NamedTuple):
    """Chinese spans, by the places of their content words within their units."""

    row: Array
    unit: Array
    start: Array
    end: Array
    expected: Array  # how many words the English should have

    def where(self, rows: Array) -> "_Uses":
        return _Uses(*(column[rows] for column in self))


def project(
    zh: Side, en: Side, bitext: Bitext, uses: Spans, known: KnownPairs, progress: Progress
) -> pd.DataFrame:
    """The likeliest English spans for some Chinese spans, which are in reading order.

    Returns
    -------
    pandas.DataFrame
        `use`, a row of `uses`; `first` and `last`, the English tokens; `chance`, that of this
        span among the others; and `fit`, how wholly the two spans are linked to each other.
    """
    sizes = total_within(zh.is_content, bitext.zh), total_within(en.is_content, bitext.en)
    usable = (np.minimum(*sizes) > 0) & (np.maximum(*sizes) <= MAX_WORDS)
    if too_long := int((np.maximum(*sizes) > MAX_WORDS).sum()):
        notice(f"left out {too_long:,} unit(s) too long to align, of over {MAX_WORDS} words")
    bitext, shards = bitext.where(usable), _shards((sizes[0] * sizes[1])[usable])
    unit = unit_of_tokens(bitext.zh, zh.tokens)
    unit = np.where(unit[uses.first] == unit[uses.last], unit[uses.first], -1)
    expected, priors = expected_words(zh, uses), _SpanPriors(en)
    tables = [pd.DataFrame(columns=list(_COLUMNS)).astype(_COLUMNS)]
    for shard in progress(shards, "Aligning words", len(shards)):
        units = bitext.where(shard)
        zh_words, en_words = Words.of(zh, units.zh), Words.of(en, units.en)
        batches = align_words(zh_words, en_words, known.lemmas(zh_words.keys, en_words.keys))
        rows = np.flatnonzero((unit >= shard[0]) & (unit <= shard[-1]))
        own = unit[rows] - shard[0]
        start = np.searchsorted(zh_words.token, uses.first[rows]) - zh_words.start[own]
        end = np.searchsorted(zh_words.token, uses.last[rows], "right") - zh_words.start[own]
        placed = _Uses(rows, own, start, end, expected[rows]).where(end > start)
        tables += _project_shard(batches, placed, en_words, priors.of(en_words))
    return pd.concat(tables).sort_values(["use", "first", "last"], ignore_index=True)


def expected_words(zh: Side, spans: Spans) -> Array:
    """How many English words each Chinese span should take: one for every two characters."""
    vocabulary = zh.tokens.vocabulary
    characters = np.where(vocabulary.is_han, vocabulary.length, 2)[zh.tokens.word]
    return (total_within(characters * zh.is_content, spans) / 2).clip(1).astype(np.float32)


def _shards(cells: Array) -> list[Array]:
    """The units' numbers, in runs of about equal work."""
    ends = np.cumsum(cells)
    count = int(cells.sum()) // _SHARD_CELLS + 1
    cuts = np.searchsorted(ends, np.linspace(0, cells.sum(), count + 1)[1:-1])
    return [shard for shard in np.split(np.arange(len(cells)), cuts) if len(shard)]


class _SpanPriors:
    """How like a term each run of English words is, before its links are known."""

    def __init__(self, side: Side) -> None:
        tokens, candidates = side.tokens, side.candidates
        may_join = np.isin(tokens.vocabulary.tag, (Tag.GENITIVE, Tag.PREPOSITION))
        may_join |= tokens.vocabulary.among(["and", "or", "the", "&"])
        inside = side.is_content | may_join[tokens.word] | joiners(tokens)
        self.breaks = np.cumsum(~inside, dtype=np.int32)
        rows = ~candidates.implied.is_row if candidates.implied else slice(None)
        self.places = np.append(packed(candidates.spans)[rows], np.iinfo(np.int64).max)
        self.probability = np.append(side.probability[candidates.candidate[rows]], 0)

    def of(self, words: Words) -> Array:
        """Words × lengths: the log-prior of the span from each word; then a row for padding."""
        last_word = np.arange(len(words.token))[:, None] + np.arange(_LONGEST)
        allowed = last_word < (words.start + words.size).repeat(words.size)[:, None]
        first, last = np.broadcast_arrays(words.token[:, None], words.token[last_word * allowed])
        allowed &= self.breaks[first] == self.breaks[last]
        places = packed(Spans(first[allowed], last[allowed]))
        row = np.searchsorted(self.places, places)
        probability = self.probability[row] * (self.places[row] == places)
        priors = np.full((len(allowed) + 1, _LONGEST), -np.inf, dtype=np.float32)
        priors[:-1][allowed] = _TERM_WEIGHT * np.log(probability + _NO_CANDIDATE)
        return priors


def _project_shard(
    batches: list[Batch], uses: _Uses, en: Words, priors: Array
) -> Iterator[pd.DataFrame]:
    bounds = np.searchsorted(uses.unit, np.arange(len(en.start) + 1))
    for batch in batches:
        units = np.searchsorted(en.start, batch.en[:, 0])
        counts = bounds[units + 1] - bounds[units]
        if not counts.any():
            continue
        own = uses.where(ranges(bounds[units], counts))
        own = own._replace(unit=np.arange(len(units)).repeat(counts))
        start, end, chance = _best_spans(batch, own, priors)
        use, _ = kept = np.nonzero(chance > _MIN_CHANCE)
        own, start, end = own.where(use), start[kept], end[kept]
        first, last = (en.token[batch.en[own.unit, place]] for place in (start, end - 1))
        columns = own.row, first, last, chance[kept], _fit(batch, own, start, end)
        yield pd.DataFrame(
            {
                name: c.astype(kind)
                for (name, kind), c in zip(_COLUMNS.items(), columns, strict=True)
            }
        )


def _best_spans(batch: Batch, uses: _Uses, priors: Array) -> tuple[Array, Array, Array]:
    """Uses × choices: where the English spans start and end, and their chances.

    A good span holds the words that are linked to the Chinese span, and no word that is linked
    to another. A word that is linked to nothing may go either way.
    """
    sums = _running_sums(batch.links, axis=1)
    inside = sums[uses.unit, uses.end] - sums[uses.unit, uses.start]
    unlinked = 1 - sums[uses.unit, -1].clip(0, 1)
    belongs = (inside + unlinked / 2).clip(0, 1)
    gain = np.log((belongs + _FLOOR) / (1 - belongs + _FLOOR))
    gains = _running_sums(np.pad(gain, ((0, 0), (0, _LONGEST - 1))), axis=1)
    to_ends = np.lib.stride_tricks.sliding_window_view(gains[:, 1:], _LONGEST, axis=1)
    lengths = np.arange(1, _LONGEST + 1, dtype=np.float32)
    score = to_ends - gains[:, : gain.shape[1], None] + priors[batch.en[uses.unit]]
    score -= _LENGTH_WEIGHT * np.abs(np.log(lengths / uses.expected[:, None]))[:, None, :]

    score = score.reshape(len(score), -1)
    chances = np.exp(score - score.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    every, best, chance = np.arange(len(score)), [], []
    for _ in range(_CHOICES):
        best.append(chances.argmax(axis=1))
        chance.append(chances[every, best[-1]])
        chances[every, best[-1]] = 0
    start, further = np.divmod(np.stack(best, axis=1), _LONGEST)
    return start, start + further + 1, np.stack(chance, axis=1)


def _fit(batch: Batch, uses: _Uses, start: Array, end: Array) -> Array:
    """The geometric mean, over the words of both spans, of each one's links to the other span."""

    def logarithms(links: Array, own: tuple[Array, Array], other: tuple[Array, Array]) -> Array:
        sums, sizes = _running_sums(links, axis=2), own[1] - own[0]
        span, place = np.arange(len(sizes)).repeat(sizes), ranges(own[0], sizes)
        unit = uses.unit[span]
        held = sums[unit, place, other[1][span]] - sums[unit, place, other[0][span]]
        return np.bincount(span, np.log(held.clip(_FLOOR, 1)), len(sizes)) / sizes

    zh, en = (uses.start, uses.end), (start, end)
    turned = batch.links.transpose(0, 2, 1)
    return np.exp((logarithms(batch.links, zh, en) + logarithms(turned, en, zh)) / 2)


def _running_sums(values: Array, axis: int) -> Array:
    """The sums of the first 0, 1, 2, … values along an axis."""
    return np.insert(values.cumsum(axis=axis), 0, 0, axis=axis)
