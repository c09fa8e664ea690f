"""The words whose translations are plain enough to align sentences and documents by."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import xlogy

from graphterm.arrays import Array, count_pairs, first_rows, ranges
from graphterm.bilingual.bitext import Bitext
from graphterm.candidates.table import Spans
from graphterm.languages.tokens import Tokens

_SIGNIFICANT = 20  # a G² that one pair of unrelated words in 100,000 reaches
_MIN_UNITS = 3
_MAX_UNITS = 20_000  # to learn from; more add little but rare words
PRIOR_RECALL = 0.7  # how often a number, a name or one of the user's terms shows on the other side


@dataclass(frozen=True, eq=False)
class Cues:
    """Pairs of words or terms, and the sentences of each language that hold them."""

    zh: csr_array  # sentences × pairs, of 0 and 1
    en: csr_array
    recall: (
        Array  # for each pair: the chance that a translation has one if its source has the other
    )


def bags(tokens: Tokens, spans: Spans) -> csr_array:
    """Spans × lemmas: whether each span holds each lemma."""
    sizes = spans.last - spans.first + 1
    lemma = tokens.vocabulary.lemma[tokens.word[ranges(spans.first, sizes)]]
    return incidence(np.arange(len(sizes)).repeat(sizes), lemma, len(sizes), len(tokens.vocabulary))


def incidence(row: Array, column: Array, rows: int, columns: int) -> csr_array:
    """A matrix with 1 in the given cells, however often they are given."""
    row, column, _ = count_pairs(row, column)
    return csr_array((np.ones(len(row), np.float32), (row, column)), shape=(rows, columns))


def shared_words(zh: Tokens, en: Tokens) -> pd.DataFrame:
    """The lemmas that both languages write alike: numbers, names, code and punctuation."""
    keys = [
        pd.DataFrame({"key": tokens.vocabulary.keys, language: tokens.vocabulary.lemma})
        for language, tokens in (("zh", zh), ("en", en))
    ]
    shared = keys[0].drop_duplicates("key").merge(keys[1].drop_duplicates("key"))
    return shared[["zh", "en"]].assign(recall=PRIOR_RECALL)


def lexicon(zh: Tokens, en: Tokens, units: Bitext, shared: pd.DataFrame) -> pd.DataFrame:
    """The pairs of lemmas that some units teach, and the `shared` ones that they leave free."""
    if not len(units):
        return shared
    sample = units.where(np.arange(0, len(units), len(units) // _MAX_UNITS + 1))
    learned = _learned_words(zh, en, sample.distinct(zh, en))
    is_free = ~shared["zh"].isin(learned["zh"]) & ~shared["en"].isin(learned["en"])
    return pd.concat([learned, shared[is_free]])


def _learned_words(zh: Tokens, en: Tokens, sample: Bitext) -> pd.DataFrame:
    """The lemmas that are each other's likeliest translation, by the log-likelihood ratio G²."""
    zh_bags, en_bags = bags(zh, sample.zh), bags(en, sample.en)
    together = (zh_bags.T @ en_bags).tocoo()
    recurs = together.data >= _MIN_UNITS
    row, column, both = together.row[recurs], together.col[recurs], together.data[recurs]
    in_zh, in_en = zh_bags.sum(axis=0)[row], en_bags.sum(axis=0)[column]
    g2 = log_likelihood_ratio(both, in_zh, in_en, len(sample))
    order = np.lexsort((column, row, -g2))[: (g2 >= _SIGNIFICANT).sum()]
    best = order[np.intersect1d(_first_of_each(row[order]), _first_of_each(column[order]))]
    recall = 2 * (both[best] - 1) / (in_zh[best] + in_en[best])
    return pd.DataFrame({"zh": row[best], "en": column[best], "recall": recall.clip(max=0.9)})


def _first_of_each(numbers: Array) -> Array:
    rows = first_rows(numbers, numbers.max(initial=0) + 1)
    return rows[rows < len(numbers)]


def log_likelihood_ratio(both: Array, one: Array, other: Array, total: int) -> Array:
    """G² of things that occur together in `both` of `total` units; zero if that is below chance."""
    both, one, other = (np.asarray(counts, dtype=float) for counts in (both, one, other))
    cells = (both, one - both, other - both, total - one - other + both, np.float64(total))
    margins = (one, other, total - one, total - other)
    g2 = 2 * (sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins))
    return np.where(both * total > one * other, g2, 0)
