"""What typesetting leaves in plain text: tags such as `<sub>`, and citation marks such as ¹²."""

import re

from graphterm.corpus.spool import SpooledText
from graphterm.corpus.superscripts import RAISED_DIGITS, as_superscript, is_note_mark

# Passed over like any zero-width character, and leaves every offset as it is in the user's text.
BLANK = "\u200b"

_RAISED = re.compile(r"<sup>([^<>\n]{1,40})</sup>", re.IGNORECASE)
_SCRIPT = re.compile("</?su[bp]>", re.IGNORECASE)  # even alone, as conversions leave them
_STYLED = re.compile(r"<([biu]|em|strong)>((?:(?!</?\1>).){0,300}+)</\1>", re.IGNORECASE)
_DIGITS = re.compile(rf"(?<=[^\W\d_])[{RAISED_DIGITS}]++(?:[,˒⁻–-][{RAISED_DIGITS}]++)*+(?![⁺⁻+])")
_MAY_BE_TYPESET = re.compile(f"[<{RAISED_DIGITS}]")
_REACH = 40
_MARGIN = 320  # past the longest styled text and its tags
_LOWERED = str.maketrans(RAISED_DIGITS + "˒⁻", "0123456789,-")


def without_typesetting(text: str) -> str:
    """Blank out the tags and marks that would cut a word in two, or cling to its end."""
    if "<" in text:
        text = _SCRIPT.sub(lambda tag: BLANK * len(tag[0]), _RAISED.sub(_without_sup, text))
        styled = 1
        while styled:  # one may lie inside another
            text, styled = _STYLED.subn(lambda match: match[2].center(len(match[0]), BLANK), text)
    if not text.isascii() and any(map(text.__contains__, RAISED_DIGITS)):
        text = _DIGITS.sub(_without_digits, text)
    return text


def part_without_typesetting(text: str | SpooledText, start: int, end: int) -> str:
    """`without_typesetting(text)[start:end]`. A tag's partner may lie outside that part."""
    part = text[start:end]
    if not _MAY_BE_TYPESET.search(part):
        return part
    opening = max(start - _MARGIN, 0)
    return without_typesetting(text[opening : end + _MARGIN])[start - opening : end - opening]


def _without_sup(match: re.Match[str]) -> str:
    kept = "" if _is_mark(match, match[1].strip()) else as_superscript(match[1])
    return kept.ljust(len(match[0]), BLANK)


def _without_digits(match: re.Match[str]) -> str:
    return BLANK * len(match[0]) if _is_mark(match, match[0].translate(_LOWERED)) else match[0]


def _is_mark(match: re.Match[str], raised: str) -> bool:
    text, (start, end) = match.string, match.span()
    # Blanks are looked past, so that a second pass decides as the first did.
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    return is_note_mark(before.replace(BLANK, ""), raised, after.replace(BLANK, ""))
