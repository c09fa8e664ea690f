"""Lines to paragraphs: a line runs on when the next word had no room on it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from graphterm.corpus.pdf.lines import CELL_GAP, HYPHEN_MARK, Line, body_size, line_pitch
from graphterm.corpus.prose import CHINESE, ENDS_SENTENCE, gap_between

_NARROWEST_COLUMN = 10  # ems; narrower stacks of lines are lists
_NEIGHBOURS = 8  # lines on either side that show where a column's margin is
_BULLET = re.compile(r"[•·●○■□◆◇▪►\uf000-\uf0ff]|[-–*]\s")
_NUMBERED = re.compile(r"第\S{1,12}\s|[（(\[]?[\d一二三四五六七八九十a-z]{1,3}[）)\]、.．]")
_FIRST_WORD = re.compile(r"[（《“「]?(?:[!-~À-ɏ]+|.)[，。、；：！？）》”」]*")
_HYPHENS = ("-", "\u2010", "\u00ad")
_LETTER = "[A-Za-zÀ-ɏ]"
_WORD = re.compile(f"{_LETTER}+")
_DIVIDED = re.compile(f"(?<!{_LETTER})({_LETTER}++){HYPHEN_MARK}({_LETTER}+)")
_COMPOUND = re.compile(f"(?<!{_LETTER})({_LETTER}++)-(?=({_LETTER}+))")


def paragraphs(pages: list[list[Line]]) -> list[str]:
    size, pitch = body_size(pages), line_pitch(pages)
    body: list[tuple[Line, float]] = []
    notes: list[tuple[Line, float]] = []  # go last, or they would cut a sentence in two
    for page in pages:
        lines = [(line, _room_after(page, place)) for place, line in enumerate(page)]
        end = len(page)
        while end and page[end - 1].size < 0.92 * size:
            end -= 1
        body += lines[:end]
        notes += lines[end:]
    text = "".join(_joined(body, pitch)) + "\n" + "".join(_joined(notes, pitch))
    return _mend_hyphens(text).replace(CELL_GAP, "\n").split("\n")


def _room_after(page: list[Line], place: int) -> float:
    """The ems between a line's end and the right margin of its column."""
    line = page[place]
    near = page[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
    rights = [other.right for other in near if abs(other.left - line.left) < 5 * line.size]
    if line.right - line.left < _NARROWEST_COLUMN * line.size:
        return float("inf")
    # A justified column may lie below a wider title or abstract.
    if sum(abs(right - line.right) < 0.2 * line.size for right in rights) > 4:
        return 0.0
    return (max(rights) - line.right) / line.size


def _joined(lines: list[tuple[Line, float]], pitch: float) -> Iterator[str]:
    for (line, room), (following, _) in pairwise(lines):
        if line.text.endswith(HYPHEN_MARK):
            yield line.text
        elif not _runs_on(line, following, room=room, pitch=pitch):
            yield line.text + "\n"
        elif line.text.endswith(_HYPHENS) and line.text[-2:-1].isalnum():
            yield line.text[:-1] + HYPHEN_MARK  # pdfium does not mark one that ends a page
        else:
            yield line.text + gap_between(line.text, following.text)
    if lines:
        yield lines[-1][0].text


def _runs_on(line: Line, following: Line, *, room: float, pitch: float) -> bool:
    step = (following.baseline - line.baseline) / line.size  # negative at a new column or page
    if (
        room > _width_of_first_word(following.text) + 1.2
        or abs(following.size - line.size) > 0.08 * line.size
        or step > 1.3 * pitch
        or CELL_GAP in following.text
        or _BULLET.match(following.text)
    ):
        return False
    if ENDS_SENTENCE.search(line.text[-3:]):
        indented = following.left - line.left > 0.8 * line.size
        return not (indented or _NUMBERED.match(following.text))
    return True


def _width_of_first_word(text: str) -> float:
    """In ems, roughly, of what a typesetter keeps in one piece."""
    word = _FIRST_WORD.match(text)
    return sum(1.0 if CHINESE.match(c) else 0.6 for c in (word[0] if word else ""))


def _mend_hyphens(text: str) -> str:
    """Join `infor-mation`, but not `fault-tolerant`, going by the document's other spellings."""
    if HYPHEN_MARK not in text:
        return text
    elsewhere = _DIVIDED.sub(" ", text).lower()
    words, compounds = set(_WORD.findall(elsewhere)), set(_COMPOUND.findall(elsewhere))

    def mended(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2].lower()
        if (left, right) in compounds or left + right in words:
            divided = (left, right) not in compounds
        else:
            divided = (
                len(left) > 1
                and match[1][-1].isupper() == match[2][0].isupper()
                and text[match.start() - 1 : match.start()] != "-"  # state-of-the-art
                and not (len(left) > 2 and len(right) > 2 and {left, right} <= words)
            )
        return match[1] + match[2] if divided else match[0]

    return _DIVIDED.sub(mended, text).replace(HYPHEN_MARK, "-")
