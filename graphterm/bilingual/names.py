"""Which documents' names say that they translate each other."""

import re
from collections import Counter
from collections.abc import Mapping

_SUFFIX = re.compile(r"\.[a-z]{2,5}(?=$|:)")
_LANGUAGE = re.compile(
    r"""(?<![a-z])(?:
        (?:zh|en)(?:[-_]?(?:han[st]|cn|tw|hk|sg|us|gb|uk))* | cn|chs|cht|chi|chn|zho|sc|tc|eng
        | chinese|english|source|target|src|tgt|original|translation|translated
    )(?![a-z]) | [中英]文版? | [简簡繁][体體] | [汉漢英][语語] | [原译譯]文""",
    re.VERBOSE,
)


def name_key(name: str) -> str:
    """What the names of a document and its translation share.

    >>> name_key("zh/Guide.zh-CN.docx"), name_key("guide_English.pdf"), name_key("guide中文版.txt")
    ('guide', 'guide', 'guide')
    """
    words = re.findall(r"\d+|[^\W\d_]+", _LANGUAGE.sub(" ", _SUFFIX.sub("", name.lower())))
    return " ".join(words)


def by_name(zh: Mapping[int, str], en: Mapping[int, str]) -> list[tuple[int, int]]:
    """The documents whose names differ only in language or format, or else only in folder too.

    >>> by_name({0: "in/a.txt", 1: "zh/b.txt", 2: "c.txt"}, {0: "en/b.pdf", 1: "out/a.txt"})
    [(0, 1), (1, 0)]
    """
    found: dict[int, int] = {}
    for shorten in (str, lambda name: name.rpartition("/")[2]):
        taken = set(found.values())
        zh_keys = _unique({n: name_key(shorten(name)) for n, name in zh.items() if n not in found})
        en_keys = _unique({n: name_key(shorten(name)) for n, name in en.items() if n not in taken})
        found |= {number: en_keys[key] for key, number in zh_keys.items() if key in en_keys}
    return sorted(found.items())


def _unique(keys: Mapping[int, str]) -> dict[str, int]:
    counts = Counter(keys.values())
    return {key: number for number, key in keys.items() if counts[key] == 1}
