"""The synonyms and translations that a glossary has beside its terms."""

import re

from graphterm.corpus import headings
from graphterm.corpus.prose import CHINESE
from graphterm.corpus.tables import Rows

_OF_TERMS = r"(?:(?:terms?|names?|术语|術語|名称|名稱|名词|名詞|词汇|名|译名|翻译|全称)\W*)?"
_ENGLISH, _CHINESE = (
    re.compile(
        rf"{_OF_TERMS}_?(?:{names})(?:[-_ (]+(?:us|gb|uk|cn|tw|hk|han[st]))?[\W_]*{_OF_TERMS}"
    )
    for names in (
        r"english|eng?|英文|英[语語]|source|原文",
        r"(?:simplified |traditional )?chinese(?: \(\w+\))?|zh|cn|(?:[简繁][体體])?中文|汉语|漢語"
        r"|target|[译譯]文",
    )
)
_EQUIVALENT = re.compile(
    r"(?:translation|synonym|abbreviation|acronym)s?|alias(?:es)?"
    r"|翻译|翻譯|译名|譯名|同义词|同義詞|别名|別名|简称|簡稱|(?:英文)?(?:缩写|縮寫|缩略语)"
)
_BETWEEN_TERMS = re.compile(r"\s*[|;；\n]\s*")
_ENGLISH_WORD = re.compile("[A-Za-z]{3}")
_LONGEST_TERM = 60  # bytes of UTF-8

BULLET = re.compile(r"[-*•·] +(?=\S)|\d{1,6}(?:[.)] +|、 *)(?=\S)")
_IN_ENGLISH = r"(?P<en>[A-Za-z][ -~]*?)"
_IN_CHINESE = r"(?P<zh>[\w+#./-]*?[\u3400-\u9fff]\S*?)"
_PARTING = r"(?: *[,，;；:：=|(（] *| +[-–—] +|\s+)"
_PAIRS = [
    re.compile(rf"(?:\| *|{BULLET.pattern})?{first}{_PARTING}{second}(?: *\|)?")
    for first, second in ((_IN_ENGLISH, _IN_CHINESE), (_IN_CHINESE, _IN_ENGLISH))
]


def names_both_languages(header: list[str]) -> bool:
    """Whether folded headings are those of a bilingual glossary, such as English and 中文."""
    return all(any(map(language.fullmatch, header)) for language in (_ENGLISH, _CHINESE))


def headed_columns(header: list[str]) -> list[int]:
    """The columns that are headed by a language, or as translations or synonyms."""
    if "score" in header:  # a ranking, whose rows count as one term each
        return []
    kinds = (_ENGLISH, _CHINESE, _EQUIVALENT)
    # Beside `term`, a source is where the term was found.
    others = ("source", "target", "原文") if set(headings.TERM) & set(header) else ()
    return [
        place
        for place, name in enumerate(header)
        if name not in others and any(kind.fullmatch(name) for kind in kinds)
    ]


def bilingual_columns(rows: Rows) -> list[int]:
    """With no header: the first column of terms in each language, if both have one."""
    first: dict[bool, int] = {}
    width = max(map(len, rows), default=0)
    for place in range(width if width > 1 else 0):
        cells = [row[place] for row in rows if place < len(row) and row[place]]
        terms = [cell for cell in cells if _could_be_terms(cell)]
        # Categories and parts of speech repeat, and definitions are long.
        if 3 * len(set(terms)) > 2 * len(cells):
            first.setdefault(2 * sum(map(_is_chinese, terms)) > len(terms), place)
    return list(first.values()) if len(first) == 2 else []


def as_two_columns(rows: Rows) -> Rows:
    """Split lines such as `closure = 闭包` or `闭包 (closure)`, if nearly all are of that kind."""
    split, misses = [], 0
    for row in rows:
        split.append(pair := _pair(row))
        misses += pair is row
        if misses > 1 + len(rows) // 10:
            return rows
    # Not DNA 聚合酶, and not a word with jieba's frequency and tag.
    worded = sum(len(row) == 2 and bool(re.search("[a-z]{4}", "".join(row))) for row in split)
    return split if 2 * worded > len(rows) > 1 else rows


def terms_in(cell: str) -> list[str]:
    """The one term of a cell, or its several."""
    return _BETWEEN_TERMS.split(cell)


def _pair(row: list[str]) -> list[str]:
    if len(row) == 1 and len(line := row[0]) <= 2 * _LONGEST_TERM:
        if line.endswith((")", "）")):
            line = re.sub(r" *[(（]([^()（）]*)[)）]$", r" = \1", line)
        for pattern in _PAIRS:
            if match := pattern.fullmatch(line):
                return list(match.groups())
    return row


def _could_be_terms(cell: str) -> bool:
    return (
        len(terms_in(cell)[0].encode()) <= _LONGEST_TERM
        and not cell.endswith((".", "。"))
        and (_is_chinese(cell) or bool(_ENGLISH_WORD.search(cell)))
    )


def _is_chinese(cell: str) -> bool:
    return bool(CHINESE.search(cell))
