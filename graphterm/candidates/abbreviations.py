"""Abbreviations that the text defines in brackets, and the candidates that they stand for.

A wrong merger hides a term, so whatever is unclear keeps its own row.
"""

import re

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.definitions import definitions
from graphterm.candidates.spellings import spell
from graphterm.candidates.table import Candidates, total_within
from graphterm.languages.short_forms import character_match, is_acronym, length_match, letter_match
from graphterm.languages.tags import Tag

_CLEAR = 0.75  # the share of the evidence on a form that one partner needs
_VOUCHED = 20  # the uses in other documents that one definition vouches for
_GOOD_MATCH, _POOR_MATCH = 0.4, 0.1
_STRAY = 0.2  # the share of an acronym's uses that may look like something else
_QUANTITY = re.compile(r"[\d.,]+([A-Za-z]{2,3})")
_BEFORE_PHRASES = [
    Tag.ADVERB,
    *(tag for tag in Tag if Tag.MEASURE <= tag < Tag.GENITIVE or tag >= Tag.COMMA),
]


def abbreviations(candidates: Candidates, belief: Array) -> tuple[Array, Array]:
    """The numbers of the abbreviations, and of their long forms.

    `belief` weighs each occurrence, to choose among the Chinese candidates that end at a bracket.
    """
    pairs = definitions(candidates)
    han = candidates.tokens.vocabulary.is_han[candidates.tokens.word]
    for form in ("short", "long"):
        rows = pairs[f"{form}_row"].to_numpy()
        spans = candidates.spans.where(rows)
        pairs[form] = candidates.candidate[rows]
        pairs[f"{form}_is_han"] = total_within(han, spans) > 0
        pairs[f"{form}_text"] = spell(candidates.tokens, spans)
    pairs = pairs[pairs["short_is_han"] | pairs["short_text"].map(is_acronym).astype(bool)]
    # The MW of 额定功率(MW) is a unit, if the text also has 5MW.
    units = {
        unit[1] for unit in map(_QUANTITY.fullmatch, candidates.tokens.vocabulary.forms) if unit
    }
    pairs = pairs[~(pairs["long_is_han"] & pairs["short_text"].isin(units))]
    english = _by_letters(pairs[~pairs["long_is_han"] & ~pairs["short_is_han"]])
    pairs = pd.concat([english, _by_position(pairs[pairs["long_is_han"]], candidates, belief)])

    found = pairs.groupby(["short", "long"], as_index=False)[["belief", "fits"]].sum()
    for form in ("short", "long"):
        clear = found["belief"] > _CLEAR * found.groupby(form)["belief"].transform("sum")
        found = found[clear & (found["fits"] >= 1)]
    found = found[~found["long"].isin(found["short"])]
    short, long = found["short"].to_numpy(), found["long"].to_numpy()
    sound = _keeps_its_meaning(candidates, short, long, pairs["short_row"].unique())
    return short[sound], long[sound]


def _by_letters(pairs: pd.DataFrame) -> pd.DataFrame:
    """At each bracket, the form with the acronym's initials, or the shortest with its letters."""
    pairs = pairs.assign(match=[*map(letter_match, pairs["short_text"], pairs["long_text"])])
    best = pairs[pairs["match"] > 0].sort_values(["match", "long_row"])
    return best.drop_duplicates("short_row", keep="last").assign(belief=1.0, fits=1.0)


def _by_position(pairs: pd.DataFrame, candidates: Candidates, belief: Array) -> pd.DataFrame:
    """Chinese long forms, which have no letters to match. Two half fits make a whole one."""
    vocabulary, rows = candidates.tokens.vocabulary, pairs["long_row"].to_numpy()
    forms = zip(pairs["short_is_han"], pairs["short_text"], pairs["long_text"], strict=True)
    match = np.array([(character_match if han else length_match)(*both) for han, *both in forms])
    before, number = candidates.tokens.word[candidates.first[rows] - 1], candidates.candidate[rows]
    # It must not be the tail of a longer phrase. After a verb or 的 it may be: 支持/向量机.
    opens = np.isin(vocabulary.tag[before], _BEFORE_PHRASES)
    after_verb = (vocabulary.tag[before] == Tag.VERB) & (vocabulary.length[before] > 1)
    may_open = after_verb | (vocabulary.tag[before] == Tag.GENITIVE)
    varied = np.diff(candidates.neighbours[0].indptr)[number] > 1
    bound = ~opens & ~varied & (candidates.frequency[number] > 1)
    poor = opens * (match > _POOR_MATCH) * np.where(pairs["is_spelt_out"], 1, 0.5)
    fits = np.where(match > _GOOD_MATCH, (opens | may_open) & ~bound, poor)
    fits *= vocabulary.tag[candidates.tokens.word[candidates.first[rows]]] != Tag.PRONOUN
    fits *= ["的" not in text for text in pairs["long_text"]]  # that is a description, not a name
    # In 商业银行、政策性银行(以下简称银行), the name is for the whole list.
    ends_list = np.isin(vocabulary.tag[before], (Tag.LIST_COMMA, Tag.CONJUNCTION))
    fits *= ~(ends_list & pairs["short_is_han"].to_numpy())
    # One that fits is believed far more than the tails of it, though they be likelier terms.
    weight = np.sqrt(belief[rows]) * match * np.where(fits, 1, 0.2) * ~bound
    return pairs.assign(belief=weight, fits=fits)


def _keeps_its_meaning(candidates: Candidates, short: Array, long: Array, defined: Array) -> Array:
    """Whether each abbreviation's uses are all likely to mean its long form."""
    tokens, candidate = candidates.tokens, candidates.candidate
    vocabulary, rows = tokens.vocabulary, np.flatnonzero(np.isin(candidate, short, kind="table"))
    first = candidates.first[rows]

    def count(some: Array) -> Array:
        return np.bincount(candidate[some], minlength=len(candidates))[short]

    def places(some: Array) -> Array:
        return candidate[some].astype(np.int64) << 32 | tokens.document[candidates.first[some]]

    # A contract may call a party 公司 for short, but other documents mean no such thing by it.
    elsewhere = count(rows[~np.isin(places(rows), places(defined))])
    # "pet" is not PET, and the GB of 存储容量(GB) is a unit.
    word = tokens.word[first]
    acronyms = np.fromiter(map(is_acronym, vocabulary.spellings[word]), bool, len(rows))
    is_unit = vocabulary.is_number[tokens.word[first - 1]]
    stray = count(rows[vocabulary.is_spelt[word] & (~acronyms | is_unit)])
    frequency = candidates.frequency
    # MRSA is only one 金黄色葡萄球菌: the long form of such a pair is mostly used without it.
    narrower = candidates.is_chinese[long] & (frequency[long] > _VOUCHED * frequency[short])
    return (
        (elsewhere <= _VOUCHED * count(defined)) & (stray <= _STRAY * frequency[short]) & ~narrower
    )
