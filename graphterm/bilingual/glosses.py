"""The English that a Chinese text gives in brackets after a term, as in 闭包（closure）."""

import re

import numpy as np
import pandas as pd

from graphterm.bilingual.bitext import Side
from graphterm.bilingual.projection import expected_words
from graphterm.candidates.table import Spans
from graphterm.languages import english
from graphterm.languages.short_forms import is_acronym
from graphterm.languages.tags import Tag

_REACH = 20  # tokens within which a bracket must close
_WORD = r"[^\W\d_\u2e80-\U0003ffff][A-Za-zÀ-ž\d']*+"
_PHRASE = rf"{_WORD}(?:[-\ ]{_WORD}){{0,7}}+"
# Alone, with an abbreviation, or before a remark in Chinese.
_GLOSS = re.compile(
    rf"""\(\ ?(?:英[文语語](?:名称|名稱|全称|全稱)?[为為:]?\ ?)?["“]?
    (?P<first>{_PHRASE})["”]?\ ?
    (?: \) | [,;]\ ?(?:[简簡][称稱写寫]|[缩縮][写寫])?[为為]?\ ?(?P<second>{_PHRASE})\ ?\)
      | [,;]\ ?[\u4e00-\u9fff] )""",
    re.VERBOSE,
)
_LENGTH_WEIGHT = 2.5  # of the log-ratio between the gloss's length and the expected one
_OPENS = 1.5  # the log-odds in favour of a term that starts where a phrase does
_NONE = 0.02  # the weight of the possibility that no candidate is the glossed term
# How often English in brackets translates what it follows, and is no name, command or remark.
_WORDS, _ACRONYM, _NAME = 0.96, 0.8, 0.4
_OPENS_A_REMARK = ("see", "cf", "the", "this", "if", "for", "or", "and", "from", "with", "by", "in")


def glosses(zh: Side) -> pd.DataFrame:
    """A row for each gloss and the candidate that it most likely translates.

    Returns
    -------
    pandas.DataFrame
        `zh`, the candidate; `zh_first`, its first token there; `text`, the English; `abbreviation`,
        one that is given with it; and `confidence`, that the two translate each other.
    """
    tokens, candidates = zh.tokens, zh.candidates
    vocabulary, brackets = tokens.vocabulary, _brackets(zh)
    rows = np.flatnonzero(np.isin(candidates.last, brackets["end"]) & candidates.is_in_full)
    outside = {"end": candidates.last[rows], "first": candidates.first[rows]}
    found = brackets.merge(pd.DataFrame(outside).assign(zh=candidates.candidate[rows]))
    spans = Spans(found["first"].to_numpy(), found["end"].to_numpy())
    gap = np.abs(np.log(expected_words(zh, spans) / found["words"].to_numpy(dtype=float)))
    before = spans.first - 1
    opens = ~zh.is_content[before] | (vocabulary.tag[tokens.word[before]] == Tag.VERB)
    weight = zh.probability[found["zh"]] * np.exp(_OPENS * opens - _LENGTH_WEIGHT * gap)
    share = weight / (pd.Series(weight).groupby(found["end"]).transform("sum") + _NONE)
    found["confidence"] = share * found["translates"]
    found = found.sort_values("confidence", ascending=False, kind="stable").drop_duplicates("end")
    columns = ["zh", "first", "text", "abbreviation", "confidence"]
    return found[columns].rename(columns={"first": "zh_first"})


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
        if (gloss := _gloss(text))
    ]
    columns = {
        "end": int,
        "text": object,
        "abbreviation": object,
        "words": int,
        "translates": float,
    }
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)


def _gloss(text: str) -> tuple[str, str, int, float] | None:
    """The English at the start of a text, its abbreviation, its length, and how sure it is.

    >>> _gloss("(support vector machine,简称SVM)是")
    ('support vector machine', 'SVM', 3, 0.96)
    >>> _gloss("(red, green)"), _gloss("(see below)"), _gloss("(x)")
    (None, None, None)
    """
    if not (match := _GLOSS.match(text)):
        return None
    long, short = match["first"], match["second"] or ""
    if short and is_acronym(long):
        long, short = short, long
    words = re.split("[- ]", long)
    content = [word for word in words if word.lower() not in english.FUNCTION_WORDS]
    is_remark = len(words) > 1 and (words[0].lower() in _OPENS_A_REMARK or not content)
    if len(long) < 2 or is_remark or (short and not is_acronym(short)):
        return None
    if is_acronym(long):
        return long, "", len(long), _ACRONYM
    is_english = any(word.lower() in english.lexicon() for word in content)
    # A word that the lexicon lacks is a rare term if it is long, and else a name or a command.
    is_gloss = is_english or short or (long.islower() and len(long) > 7)
    return long, short, max(len(content), 1), _WORDS if is_gloss else _NAME
