"""Which words of a unit translate which: two hidden Markov models that are made to agree.

One model generates the English words from the Chinese ones, the other the reverse, and both learn
from the links on which they agree. A link is never evidence for itself, so a rare word is aligned
by its place and by its characters, which commoner words have taught.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphterm.arrays import Array, intern, ranges, run_starts
from graphterm.bilingual.bitext import Side
from graphterm.candidates.table import Spans

MAX_WORDS = 120  # in one language of a unit
_BATCH_CELLS = 60_000  # small enough for the processor's cache
_LEXICAL_ROUNDS, _MARKOV_ROUNDS = 4, 3
_UNLINKED = 0.1  # the chance that a word translates none
_SMOOTHING = 3.0  # what a word's characters say is worth this many of its occurrences
_PART_SMOOTHING = 3.0
_DIAGONAL = 3.0  # how strongly the first rounds prefer words at the same relative place
STEM = 5  # letters
_KNOWN = 30.0  # the odds in favour of a link between words written alike, or in the user's pair


@dataclass(frozen=True, eq=False)
class Words:
    """The content words of one language in some units."""

    token: Array  # each word's place among the tokens
    start: Array  # each unit's first word
    size: Array  # and its number of words
    lemma: Array  # each word's row of `keys`
    keys: Array

    @classmethod
    def of(cls, side: Side, units: Spans) -> "Words":
        sizes = units.last - units.first + 1
        token = ranges(units.first, sizes)
        is_content = side.is_content[token]
        size = np.add.reduceat(is_content, np.cumsum(sizes) - sizes, dtype=np.int32)
        word, used = intern(side.tokens.word[token[is_content]])
        every_key = side.tokens.vocabulary.keys
        lemma, keys = intern(np.array([every_key[row] for row in used.tolist()], dtype=object))
        return cls(token[is_content], np.cumsum(size) - size, size, lemma[word], keys)

    def padded(self, units: Array) -> Array:
        """Units × places: the words' numbers, and -1 after each unit's end."""
        places = np.arange(self.size[units].max())
        return np.where(places < self.size[units, None], self.start[units, None] + places, -1)


@dataclass(eq=False)
class Batch:
    """Units of like size, with the chance of a link between every two of their words."""

    zh: Array  # units × places, as `Words.padded` gives them
    en: Array
    links: Array  # units × Chinese places × English places


def align_words(zh: Words, en: Words, known: tuple[Array, Array]) -> list[Batch]:
    """Link the words of each unit.

    Parameters
    ----------
    zh, en
        The same units in each language. None is empty.
    known
        Pairs of lemmas that are likely to translate each other.
    """
    batches = [_batch(zh.padded(units), en.padded(units)) for units in _by_size(zh.size, en.size)]
    table = _TranslationTable(zh, en, batches, known)
    jumps = np.tile(_first_jumps(), (2, 1))
    for round_ in range(_LEXICAL_ROUNDS + _MARKOV_ROUNDS):
        seen = _first_jumps() + np.zeros_like(jumps)
        for batch, (to_en, to_zh) in zip(batches, table.odds(batches), strict=True):
            if round_ < _LEXICAL_ROUNDS:
                near = _near_diagonal(batch)
                forward, backward = _shares(to_en * near, axis=1), _shares(to_zh * near, axis=2)
            else:
                forward = _posteriors(to_en.transpose(2, 0, 1), batch.zh >= 0, jumps[0], seen[0])
                backward = _posteriors(to_zh.transpose(1, 0, 2), batch.en >= 0, jumps[1], seen[1])
                forward, backward = forward.transpose(1, 2, 0), backward.transpose(1, 0, 2)
            if round_ < _LEXICAL_ROUNDS + _MARKOV_ROUNDS - 1:
                batch.links = np.sqrt(forward * backward, order="C")
            else:  # each model sees only half of a link from one word to several
                batch.links = (forward + backward) / 2
        jumps = seen / seen.sum(axis=1, keepdims=True)
    return batches


def _by_size(zh: Array, en: Array) -> Iterator[Array]:
    """The units in groups that need little padding."""
    grade = np.ceil(3 * np.log(zh + 2)) * 100 + np.ceil(3 * np.log(en + 2))
    order = np.argsort(grade, kind="stable")
    for units in np.split(order, np.flatnonzero(run_starts(grade[order]))[1:]):
        cells = len(units) * int(zh[units].max()) * int(en[units].max())
        yield from np.array_split(units, cells // _BATCH_CELLS + 1)


def _batch(zh: Array, en: Array) -> Batch:
    batch = Batch(zh, en, np.zeros(0))
    batch.links = _near_diagonal(batch)
    return batch


def _near_diagonal(batch: Batch) -> Array:
    """The prior chance of each link, by the relative places of its words."""
    zh, en = (batch.zh >= 0).astype(np.float32), (batch.en >= 0).astype(np.float32)
    zh_place, en_place = ((m.cumsum(1) - 0.5) / m.sum(1, keepdims=True) for m in (zh, en))
    near = np.exp(-_DIAGONAL * np.abs(zh_place[:, :, None] - en_place[:, None, :]))
    near *= zh[:, :, None] * en[:, None, :]
    return near * (np.minimum(zh.sum(1), en.sum(1)) / near.sum(axis=(1, 2)))[:, None, None]


def _shares(odds: Array, axis: int) -> Array:
    return odds / (odds.sum(axis=axis, keepdims=True) + _UNLINKED)


class _TranslationTable:
    """How often each two lemmas are linked, and from that the odds of each link."""

    def __init__(self, zh: Words, en: Words, batches: list[Batch], known: tuple[Array, Array]):
        # The padding is one more lemma, the last, and its odds are zero.
        self.zh_lemma = np.append(zh.lemma, np.int64(len(zh.keys)))
        self.en_lemma = np.append(en.lemma, np.int64(len(en.keys)))
        self.zh_count = np.bincount(self.zh_lemma).astype(np.float32)
        self.en_count = np.bincount(self.en_lemma).astype(np.float32)
        width = len(self.en_count)
        cells = [
            self.zh_lemma[b.zh][:, :, None] * width + self.en_lemma[b.en][:, None, :]
            for b in batches
        ]
        self.pair, distinct = intern(np.concatenate([cell.ravel() for cell in cells]))
        self.zh, self.en = np.divmod(distinct, width)
        self.is_real = (self.zh < len(zh.keys)) & (self.en < len(en.keys))
        alike = pd.Index(en.keys).get_indexer(pd.Index(zh.keys))
        is_known = np.append(alike, -1)[self.zh] == self.en
        self.is_known = is_known | np.isin(distinct, known[0].astype(np.int64) * width + known[1])
        self._index_parts([*zh.keys, " "], [*en.keys, " "])

    def _index_parts(self, zh_keys: list[str], en_keys: list[str]) -> None:
        """Relate each pair of lemmas to its pairs of a Chinese character and an English stem."""
        parts = [[key] if key.isascii() else list(dict.fromkeys(key)) for key in zh_keys]
        count = np.array(list(map(len, parts)))
        character, _ = intern(np.array([part for own in parts for part in own], dtype=object))
        stem, stems = intern(np.array([key[:STEM] for key in en_keys], dtype=object))
        sizes = count[self.zh]
        self.owner = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
        own_character = character[ranges((np.cumsum(count) - count)[self.zh], sizes)]
        own_stem = stem[self.en][self.owner]
        part, _ = intern(own_character.astype(np.int64) * len(stems) + own_stem)
        bounds = np.append(0, np.cumsum(sizes))
        self.parts = csr_array((np.ones(len(part), np.float32), part, bounds))
        # A character is judged by the other words that hold it.
        in_all = np.bincount(character, self.zh_count.repeat(count))[own_character]
        uses = in_all - self.zh_count[self.zh][self.owner]
        share = np.bincount(stem, self.en_count)[own_stem] / self.en_count.sum()
        weight = 1 / (uses + _PART_SMOOTHING) / sizes[self.owner]
        self.part_odds = csr_array(((weight / share).astype(np.float32), part, bounds))
        self.own_odds = self.part_odds.sum(axis=1)
        self.unseen_odds = np.bincount(self.owner, weight * _PART_SMOOTHING).astype(np.float32)

    def odds(self, batches: list[Batch]) -> Iterator[tuple[Array, Array]]:
        """For each batch: how much likelier than by chance each word is, given each other one."""
        links = np.concatenate([batch.links.ravel() for batch in batches])
        linked = np.bincount(self.pair, links).astype(np.float32)
        by_parts = self.part_odds @ (self.parts.T @ linked) - self.own_odds * linked
        prior = (by_parts.clip(0) + self.unseen_odds) * _SMOOTHING * self.is_real
        zh_total, en_total = float(self.zh_count.sum()), float(self.en_count.sum())
        prior[self.is_known] += _KNOWN * zh_total / 100
        start = 0
        for batch in batches:
            pair = self.pair[start : (start := start + batch.links.size)].reshape(batch.links.shape)
            elsewhere, smoothed = np.maximum(linked.take(pair) - batch.links, 0), prior.take(pair)
            zh = self.zh_count[self.zh_lemma[batch.zh]][:, :, None]
            en = self.en_count[self.en_lemma[batch.en]][:, None, :]
            yield (
                (elsewhere * (en_total / en) + smoothed) / (zh + (_SMOOTHING - 1)),
                (elsewhere * (zh_total / zh) + smoothed) / (en + (_SMOOTHING - 1)),
            )


def _first_jumps() -> Array:
    """The chance of each step from one linked place to the next; the middle is a step of zero."""
    step = np.arange(1 - MAX_WORDS, MAX_WORDS)
    chance = 1 / (1 + np.abs(step - 1)) ** 1.5
    return chance / chance.sum()


def _posteriors(odds: Array, is_word: Array, jumps: Array, seen: Array) -> Array:
    """The forward-backward algorithm, for a batch. It adds the jumps that it expects to `seen`.

    `odds` and the result are target places × units × source places. A target word that is
    unlinked, as the padding is, leaves the source place as it was.
    """
    places = np.arange(is_word.shape[1])
    step = places - places[:, None] + MAX_WORDS - 1
    move = jumps[step].astype(np.float32)
    leave = (1 - _UNLINKED) / (is_word.astype(np.float32) @ move.T)
    odds = np.ascontiguousarray(odds)
    before, linked, scale = np.empty_like(odds), np.empty_like(odds), []
    state = (is_word / (places + 1)).astype(np.float32)
    state /= state.sum(axis=1, keepdims=True)
    for place in range(len(odds)):
        np.multiply(state, leave, out=before[place])
        np.multiply(before[place] @ move, odds[place], out=linked[place])
        state = linked[place] + _UNLINKED * state
        scale.append(1 / state.sum(axis=1, keepdims=True))
        state *= scale[place]
    future, after = np.ones_like(state), np.empty_like(odds)
    for place in reversed(range(len(odds))):
        future *= scale[place]
        linked[place] *= future
        np.multiply(odds[place], future, out=after[place])
        future = (after[place] @ move.T) * leave + _UNLINKED * future
    expected = move * (before.reshape(-1, len(places)).T @ after.reshape(-1, len(places)))
    seen += np.bincount(step.ravel(), expected.ravel(), len(seen))
    return linked
