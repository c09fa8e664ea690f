"""Recognising the passages that are neither Chinese nor English."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphterm.arrays import Array, count_pairs, run_starts
from graphterm.languages.characters import Letter
from graphterm.languages.language_evidence import ALPHABETIC, JAPANESE, language_evidence
from graphterm.languages.tokens import Tokens

# Sums of the evidence of a passage's distinct words, for the likeliest other language.
_FOREIGN = 4.5
_FOREIGN_PER_WORD = 0.3
_SOME_JAPANESE = 2
_OWN = -3  # clearly Chinese or English
_OWN_PROSE = -6
_SCRAPS = 0.1  # a share of a document's words


@dataclass(frozen=True)
class ForeignText:
    """What is to be left out of a corpus."""

    is_token: Array
    is_document: Array  # a mask of the documents that hold nothing else
    languages: dict[int, str]  # the other languages of each document that has any


def foreign_text(tokens: Tokens) -> ForeignText | None:
    """The text in other languages, if there is any."""
    vocabulary, starts = tokens.vocabulary, tokens.document_starts[:-1]
    if not (read := _doubtful_documents(tokens)).any():
        return None
    words = np.flatnonzero(vocabulary.script >= Letter.LOWER)
    evidence = language_evidence(vocabulary, words)
    document = np.searchsorted(starts, tokens.sentence_starts[:-1], side="right") - 1
    holds = _words_of_sentences(tokens, read[document], words)
    is_spelt = vocabulary.is_spelt[words]
    whole = _foreign_sentences(holds, evidence.to_numpy(), is_spelt, document)
    partly = np.zeros_like(whole)
    if JAPANESE in evidence:
        partly = _japanese_kanji(holds @ (evidence[JAPANESE].to_numpy() * ~is_spelt), document)
        partly &= holds @ vocabulary.is_han[words] > 0
    if not (touched := whole | partly).any():
        return None

    script, lengths = vocabulary.script[tokens.word], np.diff(tokens.sentence_starts)
    is_token = whole.repeat(lengths) | (partly.repeat(lengths) & (script >= Letter.FOREIGN))
    words_left = np.logical_or.reduceat(~is_token & (script >= Letter.LOWER), starts)
    is_document = np.logical_or.reduceat(is_token, starts) & ~words_left
    is_token |= is_document.repeat(np.diff(tokens.document_starts))
    support = pd.DataFrame(holds[touched] @ evidence.to_numpy(), columns=evidence.columns)
    return ForeignText(is_token, is_document, _names(support.clip(lower=0), document[touched]))


def _names(support: pd.DataFrame, document: Array) -> dict[int, str]:
    """Each document's other scripts, and only its main alphabetic language, as those overlap."""
    main = support[ALPHABETIC].groupby(document).sum().idxmax(axis=1)
    best = support.idxmax(axis=1)
    names = pd.Series(np.where(best.isin(ALPHABETIC), main[document], best), index=document)
    clear = names[support.max(axis=1).to_numpy() >= _FOREIGN]
    leading = support.groupby(document).sum().idxmax(axis=1)
    found = leading.to_dict() | clear.groupby(level=0).unique().map(" and ".join).to_dict()
    return {number: str(found[number]) for number in np.unique(document).tolist()}


def _doubtful_documents(tokens: Tokens) -> Array:
    """A mask of the documents with three words in letters, or one in another script."""
    vocabulary = tokens.vocabulary
    in_letters = vocabulary.is_spelt & ~vocabulary.is_upper
    weight = (in_letters + 3 * (vocabulary.script == Letter.FOREIGN)).astype(np.uint8)
    return np.add.reduceat(weight[tokens.word], tokens.document_starts[:-1], dtype=np.int32) >= 3


def _words_of_sentences(tokens: Tokens, read: Array, words: Array) -> csr_array:
    """Sentences × `words`: whether each sentence that is to be `read` holds each word."""
    column = np.full(len(tokens.vocabulary), -1, dtype=np.int32)
    column[words] = np.arange(len(words))
    at = np.flatnonzero(read.repeat(np.diff(tokens.sentence_starts)) & (column >= 0)[tokens.word])
    sentence, word, _ = count_pairs(tokens.sentence[at], column[tokens.word[at]])
    bounds = np.searchsorted(sentence, np.arange(len(read) + 1))
    return csr_array((np.ones(len(word), np.float32), word, bounds), shape=(len(read), len(words)))


def _foreign_sentences(holds: csr_array, evidence: Array, spelt: Array, document: Array) -> Array:
    """Judge each sentence. Those that say too little, such as headings, follow their neighbours."""

    def judge(passages: csr_array) -> tuple[Array, Array]:
        best = (passages @ evidence).max(axis=1)
        return best, (best >= _FOREIGN) & (best >= _FOREIGN_PER_WORD * (passages @ spelt))

    best, foreign = judge(holds)
    has_own_prose = np.bincount(document, best <= _OWN_PROSE) > 0

    # A run of unclear sentences is one passage, which may say enough.
    unclear = ~foreign & (best > _OWN)
    firsts = np.flatnonzero(run_starts(2 * document + unclear) | ~unclear)
    bounds, owner = np.append(firsts, len(document)), document[firsts]
    passages = csr_array(
        (holds.data, holds.indices, holds.indptr[bounds]), (len(firsts), len(spelt)), copy=True
    )
    best, foreign = judge(passages.sign())
    foreign |= (best > _OWN) & _beside_foreign(foreign, best, owner, np.diff(holds.indptr[bounds]))
    foreign = foreign.repeat(np.diff(bounds))
    # An English title or list of keywords often stands next to its translation.
    joined = np.flatnonzero(foreign & unclear)
    foreign[joined] = np.median(holds[joined] @ evidence, axis=1) > _OWN

    # Commands and names are all the English that many a foreign document has.
    size = np.diff(holds.indptr)
    is_scraps = np.bincount(document, size * ~foreign) < _SCRAPS * np.bincount(document, size)
    return foreign | (is_scraps & ~has_own_prose)[document]


def _beside_foreign(foreign: Array, best: Array, document: Array, size: Array) -> Array:
    """Short passages that lie within foreign text, or that touch it and lean its way."""
    opens = run_starts(document)
    closes = np.roll(opens, -1)
    follows, precedes = np.roll(foreign, 1) & ~opens, np.roll(foreign, -1) & ~closes
    within = (opens | follows) & (closes | precedes)
    is_short = size < np.bincount(document, size * foreign)[document]
    return is_short & (within | ((follows | precedes) & (best > 1)))


def _japanese_kanji(evidence: Array, document: Array) -> Array:
    """The sentences whose Han characters are Japanese, even in a heading or a quotation."""
    has_japanese = np.bincount(document, evidence >= _SOME_JAPANESE) > 0
    has_chinese = np.bincount(document, evidence <= _OWN) > 0
    return has_japanese[document] & ((evidence > 0) | ~has_chinese[document])
