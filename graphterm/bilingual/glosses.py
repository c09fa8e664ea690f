"""The English that a Chinese text gives in brackets after a term, as in 闭包（closure）."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphterm.bilingual.bitext import Side
from graphterm.bilingual.known import keys_of
from graphterm.bilingual.projection import expected_words
from graphterm.candidates.table import Spans
from graphterm.languages import english
from graphterm.languages.short_forms import is_acronym
from graphterm.languages.tags import Tag

_REACH = 20  # tokens within which a bracket must close
_WORD = r"[A-Za-zÀ-ÖØ-öø-ž][A-Za-zÀ-ÖØ-öø-ž\d']*+"
_PHRASE = rf"{_WORD}(?:[-\ ]{_WORD}){{0,7}}+"
# Alone, with an abbreviation, or before a remark in Chinese.
_GLOSS = re.compile(
    rf"""\(\ ?(?:英[文语語](?:名称|名稱|全称|全稱)?[为為:]?\ ?)?["“]?(?P<first>{_PHRASE})["”]?\ ?
    (?: \)
      | [,;]\ ?(?:[简簡][称稱写寫]|[缩縮][写寫])?[为為]?\ ?(?P<second>{_PHRASE})\ ?\)
      | [,;]\ ?[\u4e00-\u9fff] )""",
    re.VERBOSE,
)
_OPENS_A_REMARK = ("see", "cf", "the", "this", "if", "for", "or", "and", "from", "with", "by", "in")
_LENGTH_WEIGHT = 2.5  # of the log-ratio between the gloss's length and the expected one
_OPENS = 1.5  # the log-odds in favour of a term that starts where a phrase does
# The weight of the possibility that no candidate is the glossed term. An acronym in brackets is
# often a remark, so the candidate must fit it well.
_NONE, _NONE_FOR_ACRONYM = 0.02, 0.15
# How often English of each kind translates what it follows, and is no name, command or remark.
_PHRASES, _WORDS, _ACRONYMS, _RARE_WORDS, _NAMES = 0.96, 0.9, 0.8, 0.7, 0.4


class Gloss(NamedTuple):
    text: str
    abbreviation: str
    words: int
    translates: float


def glosses(zh: Side) -> pd.DataFrame:
    """A row for each gloss and the candidate that it most likely translates.

    Returns
    -------
    pandas.DataFrame
        `zh`, the candidate; `zh_first`, its first token there; `text`, the English, and its `key`;
        `abbreviation`, one that is given with it; and `confidence`, that the two are a pair.
    """
    tokens, candidates, brackets = zh.tokens, zh.candidates, _brackets(zh)
    rows = np.flatnonzero(np.isin(candidates.last, brackets["end"]) & candidates.is_in_full)
    outside = {"end": candidates.last[rows], "zh_first": candidates.first[rows]}
    found = brackets.merge(pd.DataFrame(outside).assign(zh=candidates.candidate[rows]))
    spans = Spans(found["zh_first"].to_numpy(), found["end"].to_numpy())
    gap = np.abs(np.log(expected_words(zh, spans) / found["words"].to_numpy(dtype=float)))
    before = spans.first - 1
    opens = ~zh.is_content[before] | (tokens.vocabulary.tag[tokens.word[before]] == Tag.VERB)
    found["fit"] = zh.probability[found["zh"]] * np.exp(_OPENS * opens - _LENGTH_WEIGHT * gap)
    none = np.where(found["translates"] == _ACRONYMS, _NONE_FOR_ACRONYM, _NONE)
    share = found["fit"] / (found.groupby("end")["fit"].transform("sum") + none)
    found["confidence"] = share * found["translates"]
    found = found.sort_values("confidence", ascending=False, kind="stable").drop_duplicates("end")
    # What follows many different terms is a label, as in 图片浏览器（GNOME）. Two may be synonyms.
    found["key"] = keys_of(found["text"])
    found["confidence"] /= (found.groupby("key")["zh"].transform("nunique") - 1).clip(lower=1)
    return found[["zh", "zh_first", "text", "key", "abbreviation", "confidence"]]


def _brackets(zh: Side) -> pd.DataFrame:
    """The brackets that follow a Chinese word and hold a gloss, by that word's place: `end`."""
    tokens, vocabulary = zh.tokens, zh.tokens.vocabulary
    at = np.flatnonzero(vocabulary.among(["("])[tokens.word])
    end = at - 1 - (vocabulary.punctuation[tokens.word[at - 1]] == Tag.QUOTE)
    at, end = (places[vocabulary.is_han[tokens.word[end]]] for places in (at, end))
    texts = tokens.spell(at, np.minimum(at + _REACH, len(tokens) - 1))
    rows = [
        (place, *gloss)
        for place, text in zip(end.tolist(), texts, strict=True)
        if (gloss := read_gloss(text))
    ]
    columns = {"end": int, **Gloss.__annotations__}
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)


def read_gloss(text: str) -> Gloss | None:
    """The gloss at the start of some cleaned text.

    >>> read_gloss("(support vector machine,简称SVM)是")
    Gloss(text='support vector machine', abbreviation='SVM', words=3, translates=0.96)
    >>> read_gloss("(red, green)"), read_gloss("(see below)"), read_gloss("(x)")
    (None, None, None)
    """
    if not (match := _GLOSS.match(text)):
        return None
    long, short = match["first"], match["second"] or ""
    if short and is_acronym(long):
        long, short = short, long
    words = re.split("[- ]", long)
    content = [word for word in words if word.lower() not in english.FUNCTION_WORDS]
    is_remark = not content or (len(words) > 1 and words[0].lower() in _OPENS_A_REMARK)
    if len(long) < 2 or is_remark or (short and not is_acronym(short)):
        return None
    if is_acronym(long):
        return Gloss(long, "", len(long), _ACRONYMS)
    return Gloss(long, short, len(content), _PHRASES if short else _translates(long, content))


def _translates(text: str, words: list[str]) -> float:
    if any(word.lower() in english.lexicon() for word in words):
        return _PHRASES if " " in text else _WORDS if text.islower() else _RARE_WORDS
    # A word that the lexicon lacks is a rare term if it is long, and else a name or a command.
    return _RARE_WORDS if text.isalpha() and text[1:].islower() and len(text) > 7 else _NAMES
