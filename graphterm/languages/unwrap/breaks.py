"""A document's line breaks, and what the lines on either side say about each."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

WIDEST = 200  # characters; a longer line is a paragraph
STOPS = tuple("。！？.!?；：;:")
HYPHENS = "-\u2010\u00ad"
WIDE = "\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\U00020000-\U0003ffff"
SHARED = "“”‘’…—·"  # marks of both scripts: wide in a Chinese font, narrow in a terminal
CLOSERS = "，。、；：！？）》】」』”’,.;:!?)\\]%"
CLOSER = re.compile(f"[{CLOSERS}]")
_NUMERAL = "[零〇一二三四五六七八九十百千\\d]{1,12}"
_CHINESE = re.compile(f"[{WIDE}]")
_LINE_BREAK = re.compile(r"(\r\n?|\n)")
_SENTENCE_END = re.compile(r"[。！？：.!?][”’」』）)\"']{0,2}$")
_PAUSE = re.compile(f"[，。；！？]|[,;](?:\\s|$)|[a-z]{{2}}[.!?]\\s|[{WIDE}][,;]")
_HEADING = re.compile(f"#{{1,6}}\\s|第{_NUMERAL}(?:[编編章节節篇]|分[编編]|部分)(?:\\s|$)")
_ITEM = re.compile(
    f"""[-*+–]\\s | [•·●○■□◆◇▪►①-⒛]
    | 第{_NUMERAL}[条條](?:之{_NUMERAL})?(?:[\\s【]|$)
    | [（(][一二三四五六七八九十]{{1,3}}[）)](?![项項]) | [一二三四五六七八九十]{{1,3}}、
    | （\\d{{1,2}}） | \\(?(?:\\d{{1,2}}|[a-z]|[ivx]{{2,4}})\\)\\s | \\[\\d{{1,3}}\\]\\s
    | \\d{{1,2}}(?:[.．、](?![\\d.])|(?:\\.\\d{{1,2}}){{1,3}}\\.?\\s+[A-Z{WIDE}])""",
    re.VERBOSE,
)
_TABLE_ROW = re.compile(r"\t|^\||\|$| \| .* \| |[│┃]|\S {4}|^[-=_*~+─]{4,}$")


class Break(NamedTuple):
    """A line break with the white space around it, between two lines that both hold text."""

    start: int
    end: int
    indent: str  # of the line before
    before: str  # the two lines, stripped
    after: str
    gap: str  # the white space, without the line break


def line_breaks(text: str) -> Iterator[Break]:
    pieces = _LINE_BREAK.split(text)
    position = 0
    for (line, following), newline in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
        position += len(line)
        before, after = line.strip(), following.strip()
        if before and after:
            indent, _, trailing = line.partition(before)
            leading = following[: following.index(after[0])]
            end = position + len(newline) + len(leading)
            yield Break(position - len(trailing), end, indent, before, after, trailing + leading)
        position += len(newline)


def touches_chinese(at: Break) -> bool:
    if _CHINESE.match(at.after):  # the usual case, and this runs several times a line
        return True
    last, first = at.before[-2:].rstrip(SHARED)[-1:], at.after[:2].lstrip(SHARED)[:1]
    return bool(_CHINESE.search(last + first))


def starts_small(at: Break) -> bool:
    return at.after[0].islower() and not touches_chinese(at)


def may_run_on(at: Break) -> bool:
    if len(at.before) > WIDEST:
        return False
    if _SENTENCE_END.search(at.before[-3:]):
        abbreviation = at.before[-1] == "." and at.after[0].islower()
        number = at.before[-1] == "." and at.before[-2:-1].isdigit() and at.after[0].isdigit()
        if not (abbreviation or number or CLOSER.match(at.after)):
            return False
    return not (
        _ITEM.match(at.after)
        or _HEADING.match(at.after)
        or _HEADING.match(at.before)
        or _TABLE_ROW.search(at.before)
        or _TABLE_ROW.search(at.after[:WIDEST])
    )


def reads_on(at: Break) -> bool:
    """Whether the line is part of a sentence rather than a title."""
    divided = at.before[-1] in HYPHENS and at.before[-2:-1].isalpha()
    return divided or starts_small(at) or bool(_PAUSE.search(at.before) or CLOSER.match(at.after))


def looks_like_title(at: Break) -> bool:
    if at.gap.endswith("\u3000\u3000") and not _ITEM.match(at.before):
        return len(at.indent) != 2  # a Chinese paragraph starts two characters in
    words = [word for word in at.before.split() if len(word) > 3]
    return len(words) > 1 and at.after[0].isupper() and all(word[0].isupper() for word in words)
