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
_OUTNUMBERED = 4  # how many times commoner than its abbreviation a Chinese long form may be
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
    tokens, rows = candidates.tokens, pairs["long_row"].to_numpy()
    forms = zip(pairs["short_is_han"], pairs["short_text"], pairs["long_text"], strict=True)
    match = np.array([(character_match if han else length_match)(*both) for han, *both in forms])
    first, number = candidates.first[rows], candidates.candidate[rows]
    before, earlier = (tokens.vocabulary.tag[tokens.word[first - step]] for step in (1, 2))
    # It must not be the tail of a longer phrase. After a verb it may be: 支持/向量机.
    opens = np.isin(before, _BEFORE_PHRASES)
    after_verb = (before == Tag.VERB) & (tokens.vocabulary.length[tokens.word[first - 1]] > 1)
    # The acronym of 扩展的卡尔曼滤波 covers what precedes 的, unless that varies or is a place.
    modifier = pairs.assign(word=tokens.word[first - 2]).groupby(["short", "long"])["word"]
    varies = modifier.transform("nunique").to_numpy() > 1
    is_outside = np.isin(earlier, (Tag.LOCATIVE, Tag.PRONOUN)) | varies
    after_modifier = (before == Tag.GENITIVE) & is_outside
    varied = np.diff(candidates.neighbours[0].indptr)[number] > 1
    bound = ~opens & ~varied & (candidates.frequency[number] > 1)
    poor = opens * (match > _POOR_MATCH) * np.where(pairs["is_spelt_out"], 1, 0.5)
    fits = np.where(match > _GOOD_MATCH, (opens | after_verb | after_modifier) & ~bound, poor)
    fits *= _is_name(pairs, candidates)
    # In 商业银行、政策性银行(以下简称银行), the name is for the whole list.
    ends_list = np.isin(before, (Tag.LIST_COMMA, Tag.CONJUNCTION))
    fits *= ~(ends_list & pairs["short_is_han"].to_numpy())
    # Brackets after an acronym hold all kinds of remarks: SVG(默认格式).
    is_remark = (first > candidates.first[pairs["short_row"]]) & (candidates.frequency[number] < 2)
    fits *= ~is_remark
    # One that fits is believed far more than the tails of it, though they be likelier terms.
    weight = np.sqrt(belief[rows]) * match * np.where(fits, 1, 0.2) * ~bound
    return pairs.assign(belief=weight, fits=fits)


def _is_name(pairs: pd.DataFrame, candidates: Candidates) -> Array:
    """Whether each long form reads as a name, and not as a description or a clause."""
    tokens, spans = candidates.tokens, candidates.spans.where(pairs["long_row"].to_numpy())
    opening = tokens.vocabulary.tag[tokens.word[spans.first]]
    opens_clause = np.isin(opening, (Tag.PRONOUN, Tag.PREPOSITION, Tag.CONJUNCTION))
    return ~opens_clause & np.array(["的" not in text for text in pairs["long_text"]], dtype=bool)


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
    # "ram" may not be RAM, and the GB of 存储容量(GB) is a unit.
    word = tokens.word[first]
    acronyms = np.fromiter(map(is_acronym, vocabulary.spellings[word]), bool, len(rows))
    is_unit = vocabulary.is_number[tokens.word[first - 1]]
    stray = count(rows[vocabulary.is_spelt[word] & (~acronyms | is_unit)])
    frequency = candidates.frequency
    # ICS is only one kind of 糖皮质激素: the long form of such a pair is mostly used without it.
    is_han = total_within(vocabulary.is_han[tokens.word], candidates.earliest.where(long)) > 0
    allowed = np.where(count(defined) > 2, _VOUCHED, _OUTNUMBERED)
    narrower = is_han & (frequency[long] > allowed * np.maximum(frequency[short], 2))
    return (
        (elsewhere <= _VOUCHED * count(defined)) & (stray <= _STRAY * frequency[short]) & ~narrower
    )
