"""Abbreviations that the text defines in brackets, and the candidates that they stand for."""

import re

import numpy as np
import pandas as pd

from graphterm.arrays import Array, count_pairs, ranges
from graphterm.candidates.spellings import spell
from graphterm.candidates.table import Candidates
from graphterm.languages import chinese
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_LONGEST_BRACKET = 16  # tokens
_ACRONYM = re.compile(r"(?=.*[A-Z].*[A-Z])(?!.*[a-z]{3})[A-Za-z0-9-]{2,10}")
# The share of an abbreviation's evidence that one long form needs. Below it, both keep their rows.
_CLEAR = 2 / 3


def abbreviations(candidates: Candidates, belief: Array) -> tuple[Array, Array]:
    """The numbers of the abbreviations, and of their long forms.

    It reads "wind turbine (WT)", 支持向量机(support vector machine, SVM) and 公司法(以下简称…).
    `belief` weighs each occurrence, to choose among the candidates that end at a bracket.
    """
    tokens = candidates.tokens
    bracket, short_rows, is_named = _short_forms(candidates)
    ending = np.flatnonzero(np.isin(candidates.last, bracket - 1, kind="table"))
    shorts = pd.DataFrame({"bracket": bracket, "short_row": short_rows, "is_named": is_named})
    pairs = shorts.merge(pd.DataFrame({"bracket": candidates.last[ending] + 1, "row": ending}))
    long_rows, short_rows = pairs["row"].to_numpy(), pairs["short_row"].to_numpy()
    strings = (spell(tokens, candidates.spans.where(rows)) for rows in (short_rows, long_rows))
    pairs = pairs.assign(
        short=candidates.candidate[short_rows],
        long=candidates.candidate[long_rows],
        belief=belief[long_rows],
        is_spelt=~candidates.is_chinese[candidates.candidate[long_rows]],
    )[np.fromiter(map(_abbreviates, *strings), bool, len(pairs))]
    # Where letters can be matched, the shortest long form that has them all is the one.
    pairs = pairs.sort_values("row")
    pairs = pairs[~(pairs["is_spelt"] & pairs.duplicated("short_row", keep="last"))]
    evidence = pairs.groupby(["short", "long"], as_index=False)["belief"].sum()
    clear = evidence["belief"] > _CLEAR * evidence.groupby("short")["belief"].transform("sum")
    found = evidence[clear & ~evidence["long"].isin(evidence["short"])]
    # A contract may call a party 公司 for short, but other documents mean no such thing by it.
    named = pairs[pairs["is_named"]]
    found = found[~found["short"].isin(_used_elsewhere(candidates, named["short_row"].to_numpy()))]
    return found["short"].to_numpy(), found["long"].to_numpy()


def _short_forms(candidates: Candidates) -> tuple[Array, Array, Array]:
    """Each opening bracket that may define a short form, that form's row, and if it is Chinese."""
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
    is_acronym = (first == last) & vocabulary.is_spelt[tokens.word[first]]
    wanted = (after == end) & (is_named | (is_acronym & ((before == bracket) | is_parted)))
    return bracket[wanted], row[wanted], ~is_acronym[wanted]


def _brackets(tokens: Tokens) -> tuple[Array, Array]:
    """The tokens that open and close each short, innermost pair of round brackets."""
    opens, closes = (tokens.vocabulary.among([mark]) for mark in "()")
    at = np.flatnonzero((opens | closes)[tokens.word])
    opening, closing = at[:-1], at[1:]
    paired = opens[tokens.word[opening]] & closes[tokens.word[closing]]
    paired &= closing - opening <= _LONGEST_BRACKET
    return opening[paired], closing[paired]


def _abbreviates(short: str, long: str) -> bool:
    if len(short) >= len(long) and long.isascii():
        return False
    if short.isascii():
        if not _ACRONYM.fullmatch(short):
            return False
        if not long.isascii():  # Chinese has no letters to check, unless it holds the same ones
            return short not in long
        short = re.sub("s$|-", "", short)
        if short.lower() in long.lower().split() or short[0].lower() != long[0].lower():
            return False
    elif len(short) >= len(long):
        return False
    letters = iter(long.lower())
    return all(letter in letters for letter in short.lower())


def _used_elsewhere(candidates: Candidates, defining_rows: Array) -> Array:
    """The short forms that occur mostly in documents which do not define them."""
    document, candidate = candidates.tokens.document, candidates.candidate
    rows = np.flatnonzero(np.isin(candidate, candidate[defining_rows], kind="table"))
    short, place, count = count_pairs(candidate[rows], document[candidates.first[rows]])
    defined = pd.MultiIndex.from_arrays([short, place]).isin(
        list(zip(candidate[defining_rows], document[candidates.first[defining_rows]], strict=True))
    )
    return np.flatnonzero(np.bincount(short, np.where(defined, -count, count)) > 0)
