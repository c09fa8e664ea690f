"""Aligning the sentences of a document with those of its translation.

A bead is up to three sentences of one language with their translation. Its score is the logarithm
of how much likelier its lengths and cues are in a translation than by chance. Dynamic programming
finds the best chain of beads; what no bead holds was dropped or added by the translator.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from graphterm.arrays import Array, ranges
from graphterm.bilingual.lexicon import Cues
from graphterm.languages.tokens import Tokens

# How many Chinese and English sentences a bead holds, and how common such beads are.
_BEADS = {(1, 1): 0.8, (1, 2): 0.05, (2, 1): 0.05, (2, 2): 0.005, (1, 3): 0.005, (3, 1): 0.005}
_UNTRANSLATED = 0.1  # the chance that a sentence is in no bead
_SHAPES = np.array(list(_BEADS))
_PRIORS = np.log(list(_BEADS.values())) - _SHAPES.sum(axis=1) * np.log(_UNTRANSLATED)
_LONGEST = int(_SHAPES.max())
# The mean absolute log-ratio of two lengths: in a translation, and by chance.
_SPREAD, _CHANCE_SPREAD = 0.18, 0.7
_SHORT = 4  # added to each length, since the ratio of short ones says little
_LETTERS_A_CHARACTER = 3.2  # letters that say as much as a Chinese character
_WINDOW = 400  # Chinese sentences aligned at once
_BLOCK, _MAX_BLOCKS = 16, 1000  # a long document is first aligned in blocks of sentences
_MARGIN = 100  # English sentences searched on each side of where the blocks point


def token_lengths(tokens: Tokens) -> Array:
    """Each token's length, in Chinese characters or their worth in letters."""
    words = tokens.vocabulary
    length = words.is_word * words.length / np.where(words.is_han, 1, _LETTERS_A_CHARACTER)
    return length.astype(np.float32)[tokens.word]


def strength(beads: Array, evidence: Array, zh: range, en: range) -> float:
    """The log-odds, for each sentence, that an alignment shows a translation and not chance.

    Unrelated texts can be made to fit only by merging and skipping sentences, which costs. It is
    the side with fewer gaps that counts, since a part of a document may be translated alone.
    """
    sizes = beads[:, 1::2] - beads[:, ::2]
    priors = sum(np.log(_BEADS[a, b]) for a, b in sizes.tolist())
    skipped = min((len(zh), len(en)) - sizes.sum(axis=0))
    total = evidence.sum() + priors + skipped * np.log(_UNTRANSLATED)
    return float(total / min(len(zh), len(en)))


@dataclass(frozen=True, eq=False)
class SentenceAligner:
    """Aligns any run of the Chinese sentences with any run of the English ones."""

    cues: Cues
    zh_length: Array
    en_length: Array  # scaled, so that a translation is about as long as its source

    def align(self, zh: range, en: range) -> tuple[Array, Array]:
        """The beads, and the evidence for each.

        A bead is a row of four sentence numbers: the first Chinese one, the one after its last,
        and the same for English.
        """
        if len(zh) <= _WINDOW or len(en) <= _WINDOW:
            return self._align_window(zh, en)
        guide, margin = self._guide(zh, en)
        beads, evidence, taken = [], [], en.start
        for start in range(0, len(zh), _WINDOW):
            window = guide[start : start + _WINDOW]
            near = range(max(window[0] - margin, taken), min(window[-1] + margin, en.stop))
            found, scores = self._align_window(zh[start : start + _WINDOW], near)
            # Its last beads may have been forced on sentences whose partners lie further on.
            taken = found[scores > 0, 3].max(initial=taken)
            beads.append(found[found[:, 3] <= taken])
            evidence.append(scores[found[:, 3] <= taken])
        return np.concatenate(beads), np.concatenate(evidence)

    def side_by_side(self) -> Array:
        """The evidence that each Chinese sentence translates the English one of the same number."""
        (both, missed), zh, en = self._weights, self.cues.zh, self.cues.en
        by_cues = zh.multiply(en) @ (both - 2 * missed) + (zh + en) @ missed
        return by_cues + _length_evidence(self.zh_length, self.en_length)

    def _align_window(self, zh: range, en: range) -> tuple[Array, Array]:
        if not zh or not en:
            return np.zeros((0, 4), dtype=int), np.zeros(0)
        rows, columns = slice(zh.start, zh.stop), slice(en.start, en.stop)
        zh_runs, zh_length = _runs(self.cues.zh[rows], self.zh_length[rows])
        en_runs, en_length = _runs(self.cues.en[columns], self.en_length[columns])
        by_cues = _cue_evidence(zh_runs, en_runs, self._weights)
        by_cues = by_cues.reshape(_LONGEST, len(zh), _LONGEST, len(en))
        evidence = np.stack(
            [
                by_cues[a, :, b] + _length_evidence(zh_length[a, :, None], en_length[b])
                for a, b in _SHAPES - 1
            ],
            axis=1,
        )
        beads, scores = best_chain(evidence)
        return beads + np.repeat([zh.start, en.start], 2), scores

    def _guide(self, zh: range, en: range) -> tuple[Array, int]:
        """Roughly the English sentence for each Chinese one, and how far off that may be."""
        count = min(min(len(zh), len(en)) // _BLOCK, _MAX_BLOCKS)
        zh_starts, zh_blocks = _blocks(self.cues.zh, self.zh_length, zh, count)
        en_starts, en_blocks = _blocks(self.cues.en, self.en_length, en, count)
        size = max(len(zh), len(en)) // count
        evidence = _cue_evidence(zh_blocks, en_blocks, self._cue_weights(size))
        # Blocks do not end where their translations do, so a cue that is missed says little.
        evidence -= np.median(evidence, axis=0, keepdims=True)
        evidence -= np.median(evidence, axis=1, keepdims=True)
        beads, _ = best_chain(evidence[:, None, :])
        known = (zh_starts[[*beads[:, 0], count]], en_starts[[*beads[:, 2], count]])
        return np.interp(np.array(zh), *known).astype(int), _MARGIN + 2 * size

    @cached_property
    def _weights(self) -> Array:
        return self._cue_weights(1)

    def _cue_weights(self, sentences: int) -> Array:
        """What each cue says if it is on both sides, and if it is on only one."""
        chance = 1 - (1 - self._shares) ** sentences
        recall = self.cues.recall + (1 - self.cues.recall) * chance
        both = np.log(recall / chance).mean(axis=0)
        missed = np.log1p(-self.cues.recall) / 2  # each language tells half of the story
        return np.array([both, missed], dtype=np.float32)

    @cached_property
    def _shares(self) -> Array:
        sides = (self.cues.zh, self.cues.en)
        return np.array([(cues.sum(axis=0) + 1) / (cues.shape[0] + 2) for cues in sides])


def _runs(cues: csr_array, length: Array) -> tuple[csr_array, Array]:
    """The cues and lengths of the runs of 1, 2 and 3 sentences that end at each sentence."""
    last = np.tile(np.arange(len(length)), _LONGEST)
    sizes = np.minimum(np.arange(1, _LONGEST + 1).repeat(len(length)), last + 1)
    runs = _selection(last + 1 - sizes, sizes, len(length))
    return (runs @ cues).sign(), (runs @ length).reshape(_LONGEST, -1)


def _blocks(cues: csr_array, length: Array, part: range, count: int) -> tuple[Array, csr_array]:
    """Cut a part into `count` blocks of equal length: where they start, and their cues."""
    ends = np.cumsum(length[part.start : part.stop] + _SHORT, dtype=float)
    starts = np.searchsorted(ends, np.linspace(0, ends[-1], count + 1)) + part.start
    return starts, (_selection(starts[:-1], np.diff(starts), len(length)) @ cues).sign()


def _selection(first: Array, sizes: Array, sentences: int) -> csr_array:
    ones, bounds = np.ones(sizes.sum(), np.float32), np.append(0, np.cumsum(sizes))
    return csr_array((ones, ranges(first, sizes), bounds), shape=(len(first), sentences))


def _cue_evidence(zh: csr_array, en: csr_array, weights: Array) -> Array:
    both, missed = weights
    weighed = csr_array(((both - 2 * missed)[zh.indices], zh.indices, zh.indptr), shape=zh.shape)
    evidence = (weighed @ en.T).toarray()
    evidence += (zh @ missed)[:, None]
    evidence += en @ missed
    return evidence


def _length_evidence(zh: Array, en: Array) -> Array:
    gap = np.abs(np.log(zh + _SHORT) - np.log(en + _SHORT))
    return float(np.log(_CHANCE_SPREAD / _SPREAD)) - gap * (1 / _SPREAD - 1 / _CHANCE_SPREAD)


def best_chain(evidence: Array) -> tuple[Array, Array]:
    """The beads, in order and without overlap, whose evidence and priors have the greatest sum.

    `evidence[i, k, j]` is for the bead of the k-th shape that ends with sentences i and j.
    """
    rows, kinds, columns = evidence.shape
    shapes = _SHAPES[:kinds]
    score = evidence + _PRIORS[:kinds, None].astype(np.float32)
    # total[i, j] is the best sum for the sentences before i and j, inside a border that bars
    # the beads that would start before the text.
    width = columns + _LONGEST
    total = np.full((rows + _LONGEST, width), -np.inf, dtype=np.float32)
    total[_LONGEST - 1 :, _LONGEST - 1 :] = 0
    inner, flat = total[_LONGEST:, _LONGEST:], total.ravel()
    before = ((_LONGEST - shapes) @ [width, 1])[:, None] + np.arange(columns)
    for i in range(rows):
        score[i] += flat[i * width :].take(before)
        best = np.maximum(score[i].max(axis=0), total[i + _LONGEST - 1, _LONGEST:])
        np.maximum.accumulate(best, out=inner[i])

    beads, found, i, j = [], [], rows - 1, columns - 1
    while i >= 0 and j >= 0:
        kind = score[i, :, j].argmax()
        if score[i, kind, j] == inner[i, j]:
            a, b = shapes[kind].tolist()
            beads.append((i + 1 - a, i + 1, j + 1 - b, j + 1))
            found.append(evidence[i, kind, j])
            i, j = i - a, j - b
        elif i and inner[i - 1, j] == inner[i, j]:
            i -= 1
        else:
            j -= 1
    return np.array(beads[::-1], dtype=int).reshape(-1, 4), np.array(found[::-1], dtype=float)
