"""The language that a code or a column's heading names, however it is spelt."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from graphterm.corpus import headings


class Named(IntEnum):
    """What a label says of its text, from the most surely English to the most surely Chinese."""

    ENGLISH = 0
    NOTHING = 1
    TRADITIONAL = 2
    CHINESE = 3
    OTHER = 4


_LANGUAGE = re.compile(
    r"""(?: (?<![a-z]) (?:(?:simplified|traditional)[ _-])?
            (?: (?P<en> english|en[gu]? ) | chinese|zho?|ch[ist]|cmn|cn )
            (?: [ _-]? (?:han[st]|c[an]|tw|hk|mo|sg|us|gb|uk|au|ch[st]|simplified|traditional) )*
            (?![a-z])
          | (?P<english> 英[文语語] ) | (?:[简簡繁][体體]?)? (?:中文|汉语|漢語) | [简簡繁][体體中]
        ) (?: [ ]? \( [^()]* \) )?""",
    re.VERBOSE,
)
_TRADITIONAL = re.compile("hant|tw|hk|mo|cht|traditional|taiwan|hong|繁")
_UNDECLARED = re.compile(r"|und|mul|zxx|unknown|none|auto|x-.*|\d+|source|target")
_SIDE = re.compile(
    r"(?<![a-z])(?:(source|src)|target|tgt|trg|translation)(?![a-z])|(原文)|[译譯]文"
)
_OF_A_SIDE = ("", "text", "segment", "sentence", "string", "term", "content", "文本", "内容")


@lru_cache(maxsize=1024)
def language_of(label: str) -> Named:
    """What a code such as `zh-CN`, `ZH_hans`, `eng` or `English (UK)` says."""
    label = headings.fold(label)
    if not (match := _LANGUAGE.match(label)):
        return Named.NOTHING if _UNDECLARED.fullmatch(label) else Named.OTHER
    if match["en"] or match["english"]:
        return Named.ENGLISH
    return Named.TRADITIONAL if _TRADITIONAL.search(match[0]) else Named.CHINESE


def parallel_columns(header: Sequence[str]) -> list[dict[int, Named]]:
    """Groups of columns whose headings say that they translate one another.

    Examples
    --------
    >>> [list(g) for g in parallel_columns(["id", "title_en", "body_en", "title_zh", "body_zh"])]
    [[1, 3], [2, 4]]
    """
    by_field: dict[str, dict[int, Named]] = {}
    sides: dict[bool, int] = {}
    for place, heading in enumerate(header):
        if not headings.could_be_header([heading]):
            continue
        name = headings.fold(heading)
        named = [language_of(match[0]) for match in _LANGUAGE.finditer(name)]
        if named and _is_bilingual(named):  # a title, such as "English-Chinese glossary"
            continue
        field = re.sub(r"[\W_]", "", _SIDE.sub("", _LANGUAGE.sub("", name)))
        if named:
            by_field.setdefault(field, {})[place] = named[0]
        if (side := _SIDE.search(name)) and field in _OF_A_SIDE:
            sides.setdefault(any(side.groups()), place)
    if groups := [group for group in by_field.values() if _is_bilingual(list(group.values()))]:
        return groups
    every = {place: named for group in by_field.values() for place, named in group.items()}
    if _is_bilingual(list(every.values())):
        return [every]
    return [dict.fromkeys(sides.values(), Named.NOTHING)] if len(sides) == 2 else []


def is_parallel_header(rows: Sequence[Sequence[str]], place: int) -> bool:
    """Whether a row heads such columns. If the next names languages too, the names are data."""
    named = [bool(parallel_columns(row)) for row in rows[place : place + 2]]
    return named == [True, False]


def _is_bilingual(named: list[Named]) -> bool:
    return min(named, default=Named.NOTHING) == Named.ENGLISH != max(named)
