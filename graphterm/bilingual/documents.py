"""Finding each document's translation, and the units within the two.

Names suggest partners, and content decides. Each round aligns the likely partners, keeps those
that read as translations, and learns from them more words to align by.
"""

from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from graphterm.arrays import Array
from graphterm.bilingual.bitext import Bitext
from graphterm.bilingual.known import KnownPairs, KnownTerms
from graphterm.bilingual.lexicon import (
    PRIOR_RECALL,
    Cues,
    bags,
    incidence,
    lexicon,
    shared_words,
)
from graphterm.bilingual.matching import best_matching
from graphterm.bilingual.names import by_name
from graphterm.bilingual.sentences import SentenceAligner, strength, token_lengths
from graphterm.candidates.table import Spans, total_within
from graphterm.languages.tokens import Tokens

_ROUNDS = 4
_RIVALS = 3  # documents that are aligned with one whose name does not tell its partner
_SIZE_WEIGHT = 0.2  # of the log-ratio of two documents' sizes, against the cosine of their cues
_PARAGRAPH = 100  # English tokens: the words of a longer unit align better by sentence
_CHUNK = 500  # documents compared with all the others at once
# In log-odds a sentence. Unrelated texts reach about 1 at most, and one translated page about 2.
_MIN_STRENGTH = 1.3
_HOPEFUL = -1.0  # a pair above this may prove right when more words are known
_STRAY = 0.2  # a pair with less than this share of the usual strength is none
_DOUBTFUL = -3  # a bead with less evidence than this is no unit
_PRIOR_LENGTH = 200  # keeps the ratio of lengths near 1 until this much is aligned


@dataclass(frozen=True, eq=False)
class Partners:
    """A document and its translation, by their numbers, with their aligned sentences."""

    zh: int
    en: int
    beads: Array  # as `SentenceAligner.align` gives them
    evidence: Array  # for each bead
    strength: float


def align_documents(
    zh: Tokens, en: Tokens, free: tuple[list[int], list[int]], given: Bitext, known: KnownPairs
) -> tuple[list[Partners], Bitext]:
    """Pair the documents and align their sentences.

    Parameters
    ----------
    zh, en
        The text in each language.
    free
        The numbers of the Chinese and of the English documents that need a partner.
    given
        The units that are aligned already, to learn words from.
    known
        The user's pairs, which are cues from the start.
    """
    if not all(free):
        return [], Bitext.joined()
    corpus = _Corpus(zh, en, known)
    zh_names = {number: zh.documents[number].name for number in free[0]}
    en_names = {number: en.documents[number].name for number in free[1]}
    named = by_name(zh_names, en_names)
    found: list[Partners] = []
    for round_ in range(_ROUNDS):
        aligner = corpus.aligner(Bitext.joined(given, corpus.units(found)))
        least = _STRAY * _usual_strength(found) if round_ > 1 else -np.inf
        found = [corpus.aligned(aligner, *pair) for pair in named]
        found = [pair for pair in found if pair.strength > least]
        zh_rest = sorted(zh_names.keys() - {pair.zh for pair in found})
        en_rest = sorted(en_names.keys() - {pair.en for pair in found})
        found += corpus.by_content(aligner, zh_rest, en_rest, max(least, _HOPEFUL))
        if round_ > 1 and not (zh_rest and en_rest):
            break  # the last round is for the pairs that content has only just found
    least = max(_STRAY * _usual_strength(found), _MIN_STRENGTH)
    found = sorted((pair for pair in found if pair.strength > least), key=lambda pair: pair.zh)
    return found, corpus.units(found)


def split_paragraphs(zh: Tokens, en: Tokens, units: Bitext, known: KnownPairs) -> Bitext:
    """A memory's units, with the long ones cut into their aligned sentences."""
    is_long = units.en.last - units.en.first >= _PARAGRAPH
    if not is_long.any():
        return units
    corpus, long = _Corpus(zh, en, known), units.where(is_long)
    aligner = corpus.aligner(units)
    ends = zip(*zh.sentence[np.array(long.zh)], *en.sentence[np.array(long.en)], strict=True)
    beads = np.vstack([aligner.align(range(a, b + 1), range(c, d + 1))[0] for a, b, c, d in ends])
    return Bitext.joined(units.where(~is_long), corpus.spans(beads))


def _usual_strength(found: list[Partners]) -> float:
    """The upper quartile, which wrong pairs hardly move."""
    return float(np.quantile([pair.strength for pair in found] or [0], 0.75))


def _unit_rows(matrix: csr_array) -> csr_array:
    norms = np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)
    return csr_array(matrix * (1 / norms)[:, None])


class _Text:
    """The sentences of one language."""

    def __init__(self, tokens: Tokens, known: KnownTerms) -> None:
        self.starts = starts = tokens.sentence_starts
        self.bounds = np.searchsorted(starts, tokens.document_starts)
        self.length = np.add.reduceat(token_lengths(tokens), starts[:-1])
        self.size = np.add.reduceat(self.length, self.bounds[:-1], dtype=float) + 1
        self.words = bags(tokens, Spans(starts[:-1], starts[1:] - 1)).tocsc()
        sentence = tokens.sentence[known.uses["first"].to_numpy()]
        self.terms = incidence(
            sentence, known.uses["pair"].to_numpy(), len(self.length), len(known.terms)
        )

    def sentences(self, document: int) -> range:
        return range(self.bounds[document], self.bounds[document + 1])

    def cues(self, lemmas: pd.Series) -> csr_array:
        return hstack([self.words[:, lemmas.to_numpy()].tocsr(), self.terms], format="csr")

    def spans(self, first: Array, end: Array) -> Spans:
        return Spans(self.starts[first], self.starts[end] - 1)

    def total(self, units: Spans) -> float:
        """The length of some units together."""
        first, last = (np.searchsorted(self.starts, end, side="right") - 1 for end in units)
        return float(total_within(self.length, Spans(first, last)).sum())

    @cached_property
    def documents(self) -> csr_array:
        """Documents × sentences."""
        count = len(self.length)
        return csr_array((np.ones(count, np.float32), np.arange(count), self.bounds))


class _Corpus:
    def __init__(self, zh: Tokens, en: Tokens, known: KnownPairs) -> None:
        self.tokens = zh, en
        self.zh, self.en = _Text(zh, known.zh), _Text(en, known.en)
        self.shared = shared_words(zh, en)

    def units(self, found: list[Partners]) -> Bitext:
        beads = (pair.beads[pair.evidence > _DOUBTFUL] for pair in found)
        return self.spans(np.vstack([np.zeros((0, 4), dtype=int), *beads]))

    def spans(self, beads: Array) -> Bitext:
        return Bitext(self.zh.spans(*beads.T[:2]), self.en.spans(*beads.T[2:]))

    def aligner(self, units: Bitext) -> SentenceAligner:
        """An aligner that has learned its words, and the ratio of lengths, from some units."""
        words = lexicon(*self.tokens, units, self.shared)
        recall = np.append(words["recall"], np.full(self.zh.terms.shape[1], PRIOR_RECALL))
        cues = Cues(self.zh.cues(words["zh"]), self.en.cues(words["en"]), recall)
        ratio = (self.zh.total(units.zh) + _PRIOR_LENGTH) / (
            self.en.total(units.en) + _PRIOR_LENGTH
        )
        return SentenceAligner(cues, self.zh.length, self.en.length * np.float32(ratio))

    def aligned(self, aligner: SentenceAligner, zh: int, en: int) -> Partners:
        sentences = self.zh.sentences(zh), self.en.sentences(en)
        beads, evidence = aligner.align(*sentences)
        return Partners(zh, en, beads, evidence, strength(beads, evidence, *sentences))

    def by_content(
        self, aligner: SentenceAligner, zh: list[int], en: list[int], least: float
    ) -> list[Partners]:
        """The best way to pair some documents, each of which is tried with its likeliest few."""
        if not zh or not en:
            return []
        zh_cues = (self.zh.documents[zh] @ aligner.cues.zh).log1p()
        en_cues = (self.en.documents[en] @ aligner.cues.en).log1p()
        holders = zh_cues.sign().sum(axis=0) + en_cues.sign().sum(axis=0)
        rarity = np.log((len(zh) + len(en) + 2) / (holders + 1))
        zh_cues, en_cues = (_unit_rows(cues * rarity) for cues in (zh_cues, en_cues))
        tried: nx.Graph = nx.Graph()
        for start in range(0, len(zh), _CHUNK):
            some = zh[start : start + _CHUNK]
            gap = np.abs(np.log(self.zh.size[some][:, None] / self.en.size[en]))
            likeness = (zh_cues[start : start + _CHUNK] @ en_cues.T).toarray() - _SIZE_WEIGHT * gap
            for own, rivals in zip(
                some, np.argsort(-likeness, kind="stable")[:, :_RIVALS], strict=True
            ):
                for pair in (self.aligned(aligner, own, en[rival]) for rival in rivals):
                    if pair.strength > least:
                        tried.add_edge(
                            ("zh", own), ("en", pair.en), weight=pair.strength - least, pair=pair
                        )
        return [tried.edges[edge]["pair"] for edge in best_matching(tried)]
