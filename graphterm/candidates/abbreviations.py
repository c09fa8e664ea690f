"""Abbreviations that the text defines in brackets, and the candidates that they stand for."""

import re

import numpy as np
import pandas as pd

from graphterm.arrays import Array, ranges
from graphterm.candidates.spellings import spell
from graphterm.candidates.table import Candidates
from graphterm.languages import chinese
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_LONGEST_BRACKET = 16  # tokens
# Capitals, with a small letter here and there: QoS and mRNA, but not a name such as LeNet.
_ACRONYM = re.compile(r"(?=.*[A-Z].*[A-Z])(?!.*[a-z]{2})[A-Za-z0-9-]{2,10}")
# A wrong merger hides a term, so whatever is unclear keeps its own row.
_CLEAR = 2 / 3  # the share of an abbreviation's evidence that one long form needs
_VOUCHED = 10  # the uses in other documents that one definition vouches for
_CHARACTERS_A_CAPITAL = (1, 3.5)
_SPREAD = 0.25
_AGREES = 0.5
_HAN = re.compile("[\u3400-\u9fff]")
_BEFORE_PHRASES = [
    Tag.VERB,
    Tag.ADVERB,
    *(tag for tag in Tag if Tag.MEASURE <= tag <= Tag.GENITIVE or tag >= Tag.COMMA),
]


def abbreviations(candidates: Candidates, belief: Array) -> tuple[Array, Array]:
    """The numbers of the abbreviations, and of their long forms.

    It reads "wind turbine (WT)", 支持向量机(support vector machine, SVM) and 公司法(以下简称…).
    `belief` weighs each occurrence, to choose among the candidates that end at a bracket.
    """
    pairs = _definitions(candidates)
    pairs = pairs.assign(
        short=candidates.candidate[pairs["short_row"]],
        long=candidates.candidate[pairs["long_row"]],
        belief=belief[pairs["long_row"]] * pairs["agreement"],
    )
    found = pairs.groupby(["short", "long"], as_index=False)[["belief", "fits"]].sum()
    for form in ("short", "long"):
        clear = found["belief"] > _CLEAR * found.groupby(form)["belief"].transform("sum")
        found = found[clear & (found["fits"] > 0)]
    # A contract may call a party 公司 for short, but other documents mean no such thing by it.
    doubtful = _used_elsewhere(candidates, pairs.loc[~pairs["is_proved"], "short_row"].unique())
    proved = found["short"].isin(pairs.loc[pairs["is_proved"], "short"])
    found = found[(proved | ~found["short"].isin(doubtful)) & ~found["long"].isin(found["short"])]
    return found["short"].to_numpy(), found["long"].to_numpy()


def _definitions(candidates: Candidates) -> pd.DataFrame:
    """Each short form in brackets, beside each candidate just before them that it may stand for."""
    tokens = candidates.tokens
    shorts = _short_forms(candidates)
    ending = np.flatnonzero(np.isin(candidates.last, shorts["bracket"] - 1, kind="table"))
    pairs = shorts.merge(pd.DataFrame({"bracket": candidates.last[ending] + 1, "long_row": ending}))
    short, long = (
        spell(tokens, candidates.spans.where(pairs[rows].to_numpy()))
        for rows in ("short_row", "long_row")
    )
    spelt = ~np.fromiter(map(_HAN.search, long), bool, len(long))
    pairs = pairs.assign(
        fits=np.fromiter(map(_abbreviates, short, long), bool, len(pairs)),
        agreement=np.fromiter(map(_agreement, short, long), float, len(pairs)),
        is_proved=spelt | pairs["is_spelt_out"],
    )
    # Where letters can be matched, the shortest long form that has them all is the one.
    matched = (
        pairs[spelt & pairs["fits"]]
        .sort_values("long_row")
        .drop_duplicates("short_row", keep="last")
    )
    # Where they cannot, it must not be the tail of a longer phrase: 系统 in 多天线系统(MIMO).
    before = tokens.vocabulary.tag[tokens.word[candidates.first[pairs["long_row"]] - 1]]
    pairs["fits"] &= np.isin(before, _BEFORE_PHRASES)
    # A verb may open the form, as 支持 opens 支持向量机. It does if the rest never occurs alone.
    number = candidates.candidate[pairs["long_row"]]
    bound = (before == Tag.VERB) & (np.diff(candidates.neighbours[0].indptr)[number] == 1)
    pairs["fits"] &= ~bound | (pairs["agreement"] > _AGREES)
    return pd.concat([matched, pairs[~spelt & ~(bound & (candidates.frequency[number] > 1))]])


def _short_forms(candidates: Candidates) -> pd.DataFrame:
    """Each opening bracket that may define a short form, and that form's row."""
    tokens = candidates.tokens
    vocabulary = tokens.vocabulary
    opening, closing = _brackets(tokens)
    start = np.searchsorted(candidates.first, opening)
    count = np.searchsorted(candidates.first, closing) - start
    bracket, end, row = np.repeat(opening, count), np.repeat(closing, count), ranges(start, count)
    first, last = candidates.spans.where(row)
    quote = vocabulary.punctuation == Tag.QUOTE
    before, after = (
        first - 1 - quote[tokens.word[first - 1]],
        last + 1 + quote[tokens.word[last + 1]],
    )
    introduced = np.array([form.endswith(chinese.FOR_SHORT) for form in vocabulary.forms])
    is_named = introduced[tokens.word[before]]
    is_parted = vocabulary.punctuation[tokens.word[before]] == Tag.COMMA
    # A phrase in letters before the comma is the full form. A lone word is one item of a list.
    is_spelt_out = is_parted & (before - bracket > 2) & vocabulary.is_spelt[tokens.word[before - 1]]
    is_spelt_out &= ~vocabulary.is_upper[tokens.word[before - 1]]
    is_acronym = (first == last) & vocabulary.is_spelt[tokens.word[first]]
    wanted = (after == end) & (is_named | (is_acronym & ((before == bracket) | is_spelt_out)))
    return pd.DataFrame({"bracket": bracket, "short_row": row, "is_spelt_out": is_spelt_out})[
        wanted
    ]


def _brackets(tokens: Tokens) -> tuple[Array, Array]:
    """The tokens that open and close each short, innermost pair of round brackets."""
    opens, closes = (tokens.vocabulary.among([mark]) for mark in "()")
    at = np.flatnonzero((opens | closes)[tokens.word])
    opening, closing = at[:-1], at[1:]
    paired = opens[tokens.word[opening]] & closes[tokens.word[closing]]
    paired &= closing - opening <= _LONGEST_BRACKET
    return opening[paired], closing[paired]


def _abbreviates(short: str, long: str) -> bool:
    """Whether the one string could be short for the other.

    >>> _abbreviates("HMMs", "hidden Markov models"), _abbreviates("HMM", "Markov model")
    (True, False)
    """
    if not _HAN.search(short):
        if not _ACRONYM.fullmatch(short):
            return False
        short = re.sub("s$|-", "", short)
        if _HAN.search(long):  # no letters to match, but the lengths must agree
            least, most = _CHARACTERS_A_CAPITAL
            characters = _characters(long)
            return short not in long and max(3, least * len(short)) <= characters <= most * len(
                short
            )
        if short.lower() in long.lower().split() or short[0].lower() != long[0].lower():
            return False
    letters = iter(long.lower())
    return len(short) < len(long) and all(letter in letters for letter in short.lower())


def _characters(chinese_form: str) -> int:
    return len(_HAN.findall(chinese_form)) + 2 * len(re.findall("[A-Za-z]+", chinese_form))


def _agreement(short: str, long: str) -> float:
    """How well a Chinese form's length suits an acronym, which has a letter for two characters."""
    if _HAN.search(short) or not _HAN.search(long):
        return 1
    return np.exp(
        -(np.log(_characters(long) / (2 * len(short.removesuffix("s") or short))) ** 2) / _SPREAD
    )


def _used_elsewhere(candidates: Candidates, defining_rows: Array) -> Array:
    """The short forms that other documents use far more often than any document defines them."""
    document, candidate = candidates.tokens.document, candidates.candidate
    rows = np.flatnonzero(np.isin(candidate, candidate[defining_rows], kind="table"))

    def places(rows: Array) -> Array:
        return candidate[rows].astype(np.int64) << 32 | document[candidates.first[rows]]

    elsewhere = rows[~np.isin(places(rows), places(defining_rows))]
    uses, definitions = (
        np.bincount(candidate[some], minlength=len(candidates))
        for some in (elsewhere, defining_rows)
    )
    return np.flatnonzero(uses > _VOUCHED * definitions)
