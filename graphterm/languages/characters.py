"""What each character is and how it is normalised, decided once for each distinct character."""

import re
import sys
import unicodedata
from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any

import numpy as np
from opencc import OpenCC

from graphterm.arrays import Array

_HAN = re.compile("[〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
# Typographic twins, which NFKC leaves apart. The dashes that part clauses are not among them.
_TWINS = dict.fromkeys("‐‑‒–−", "-") | {"’": "'", "\t": "\t"}
# PDFs give these radicals for the characters that look the same. NFKC maps only the Kangxi ones;
# the rest are paired as in Unicode's Equivalent_Unified_Ideograph property.
_RADICALS = dict(
    zip(
        "⺁⺂⺃⺄⺅⺆⺇⺈⺉⺊⺋⺌⺍⺎⺏⺐⺑⺒⺓⺔⺕⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧"
        "⺨⺩⺪⺫⺬⺭⺮⺯⺰⺱⺲⺳⺴⺵⺶⺷⺸⺹⺺⺻⺼⺽⺾⺿⻀⻁⻂⻃⻄⻅⻆⻇⻈⻉⻊⻋⻌⻍"
        "⻎⻏⻐⻑⻒⻓⻔⻕⻖⻗⻘⻙⻚⻛⻜⻝⻞⻟⻠⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵旡日月歺母民氵氺灬爫爫丬牛"
        "犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶"
        "辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)
# Stands for whatever is not text, so that the words around it do not run together.
BARRIER = "\t"


class Letter(IntEnum):
    """The classes of character. Those from DIGIT on make up words."""

    SPACE = 0
    SYMBOL = 1
    DIGIT = 2
    LOWER = 3
    UPPER = 4
    FOREIGN = 5
    HAN = 6


def encode(text: str) -> Array:
    """The code points of `text`."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4").copy()


def decode(codes: Array) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def distinct(codes: Array) -> Array:
    """The code points that occur, in order."""
    seen = np.zeros(int(codes.max(initial=0)) + 1, dtype=bool)
    seen[codes] = True
    return np.flatnonzero(seen)


def apply(function: Callable[[str], int], codes: Array, dtype: Any) -> Array:
    """A non-negative `function` of every character, called once for each distinct one."""
    table = _table(function)
    values = table.take(codes)
    if not values.all():
        new = distinct(codes[values == 0])
        table[new] = [function(chr(code)) + 1 for code in new.tolist()]
        values = table.take(codes)
    values -= 1
    return values.astype(dtype, copy=False)


@lru_cache(maxsize=16)
def _table(function: Callable[[str], int]) -> Array:
    """One more than the function's value for each code point, or zero until that is known."""
    return np.zeros(sys.maxunicode + 1, dtype=np.uint32)


@cache
def tidy(character: str) -> str:
    """The character as a term should show it: of normal width, and nothing if it is invisible.

    Full NFKC would also flatten H₂O and Ⅱ型, so it is kept for comparing.
    """
    if character in _LINE_ENDS:
        return "\n"
    if character in _TWINS:
        return _TWINS[character]
    if character in _RADICALS:
        return _RADICALS[character]
    category = unicodedata.category(character)
    if category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return ""
    if category in ("Cc", "Cs"):
        return BARRIER
    if category == "Zs":
        return " "
    folded = unicodedata.normalize("NFKC", character)
    resized = unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>"))
    # PDFs hold ligatures, and radicals in place of the characters that look the same.
    if resized or "ﬀ" <= character <= "ﬆ" or (len(folded) == 1 and has_han(folded)):
        return folded
    return character


def has_han(string: str) -> bool:
    return _HAN.search(string) is not None


@cache
def letter(character: str) -> Letter:
    if character == " ":
        return Letter.SPACE
    if has_han(character):
        return Letter.HAN
    category = unicodedata.category(character)
    if category == "Nd" or (category == "No" and character.isdigit() and character < "\u2100"):
        return Letter.DIGIT  # with superscripts and subscripts, but not the list marks ① and ⒈
    if category[0] not in "LM" and category != "Nl":
        return Letter.SYMBOL
    # Greek letters, Roman numerals and accents are part of Chinese and English terms.
    if "\u0400" <= character < "\u1d00" or "\u2c00" <= character < "\U0001d400":
        return Letter.FOREIGN
    return Letter.UPPER if character.isupper() else Letter.LOWER


@cache
def _converter() -> Any:
    return OpenCC("t2s")


@cache
def simplified(character: str) -> str:
    """The Simplified form of a character. Going one by one keeps every offset."""
    return _converter().convert(character)[0] if has_han(character) else character
