"""A unit of translation, and which of its texts are the Chinese and the English."""

import re

from graphterm.corpus.language_names import Named
from graphterm.corpus.prose import OMITTED, join_blocks

# One passage in each of its languages, under what the file says that the language is.
Unit = list[tuple[Named, str]]

HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
LATIN = re.compile("[A-Za-z]+")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_MARKUP = re.compile(r"</\w+>|<br>|<\w[^<>]*/>")
# Where software fills in a value: %s, %2$lu, %(name)s, {0}. But not in 5%d or an address.
_VARIABLE = re.compile(
    r"(?<!\d)%(?:\(\w+\)|\d\$)?[-+#\d.*]*[hlzjt]*[cdfgiopsuxX@](?![^\W_])|\$?\{[\w.:!]*\}", re.A
)
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n")


def plain(text: str) -> str:
    """A segment on one line a paragraph, without the HTML that web content has as its text."""
    if "<" in text and _MARKUP.search(text):
        from graphterm.corpus.html import html_text

        text = html_text(text)
    if "%" in text or "{" in text:
        text = _VARIABLE.sub(OMITTED, text)
    if "\n" not in text and OMITTED not in text:
        return " ".join(text.split())
    paragraphs = (" ".join(part.split()) for part in _PARAGRAPH_BREAK.split(text))
    return join_blocks(part.strip(OMITTED + " ") for part in paragraphs).replace("\n\n", "\n")


def chinese_and_english(unit: Unit) -> tuple[str, str]:
    """Either is empty if the unit lacks it.

    The script decides before the label, which may be missing or a tool's default, and because a
    target that is not translated yet often holds a copy of its source.
    """
    chinese: Unit = []
    english: Unit = []
    for side in unit:
        named, text = side
        if named is Named.OTHER:
            continue
        if HAN.search(text):
            if named > Named.NOTHING or not _KANA_OR_HANGUL.search(text):
                chinese.append(side)
        elif LATIN.search(text):
            english.append(side)
    if len(chinese) > 1:
        chinese.sort(key=lambda side: (side[0], _han_share(side[1])), reverse=True)
    # English may quote a Chinese name.
    if chinese and (quoting := chinese[-1])[0] <= Named.NOTHING and _han_share(quoting[1]) < 0.2:
        is_copy = len(chinese) > 1 and quoting[1] == chinese[0][1]
        if not is_copy and (len(chinese) > 1 or not english):
            english.append(chinese.pop())
    en = min(english, key=lambda side: side[0])[1] if english else ""
    return chinese[0][1] if chinese else "", en


def _han_share(text: str) -> float:
    return sum(map(len, HAN.findall(text))) / len(text)
