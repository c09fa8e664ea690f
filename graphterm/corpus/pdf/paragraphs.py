"""Lines to paragraphs: a line runs on when the next word had no room on it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from operator import add

from graphterm.corpus.divided_words import Words
from graphterm.corpus.pdf.lines import HYPHEN_MARK, Line, body_size, line_pitch
from graphterm.corpus.prose import CHINESE, ENDS_SENTENCE, gap_between

_NARROWEST_COLUMN = 10  # ems; narrower stacks of lines are lists
_NARROWEST_CELL = 3.5
_NEIGHBOURS = 8  # lines on either side that show where a column's margin is
_STARTS_ITEM = re.compile(
    r"[•·●○■□◆◇▪►\uf000-\uf0ff]|[-–*]\s|第[^\s，。、]{1,10}[条條章节節编編]\s\D"
)
_ENTRY_OF_CONTENTS = re.compile(r"(?:[.·…] ?){4}\d{1,4}$")
_NUMBERED = re.compile(r"[（(\[]?[\d一二三四五六七八九十a-z]{1,3}[）)\]、.．]")
_FIRST_WORD = re.compile(r"[（《“「]?(?:[!-~À-ɏ]+|.)[，。、；：！？）》”」]*")
_CHINESE_PAUSE = re.compile("[，。；]")
_HYPHENS = ("-", "\u2010", "\u00ad")
_LONGEST_WORD = 100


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
    return _mend_hyphens(text).split("\n")


def _room_after(page: list[Line], place: int) -> float:
    """The ems between a line's end and the right margin of its column or cell."""
    line, following = page[place], page[min(place + 1, len(page) - 1)]
    near = page[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
    cells_beside = [
        other
        for other in near
        if not _overlap(line, other) and -0.5 < (line.baseline - other.baseline) / line.size < 3
        if any(_is_level(other, own) and _overlap(line, own) for own in near)
    ]
    is_above = following is not line and _overlap(line, following)
    narrowest = _NARROWEST_CELL if cells_beside else _NARROWEST_COLUMN
    if line.right - line.left < narrowest * line.size or (cells_beside and not is_above):
        return inf
    left_wall = (min(line.left, following.left) if is_above else line.left) - 5 * line.size
    right_wall = min((cell.left for cell in cells_beside if cell.left > line.right), default=inf)
    rights = [
        other.right
        for other in near
        if _overlap(line, other) and left_wall <= other.left and other.right <= right_wall
    ]
    # A justified column may lie below a wider title or abstract.
    if sum(abs(right - line.right) < 0.2 * line.size for right in rights) > 4:
        return 0.0
    # One line may stick out, such as a long address.
    *_, second, first = sorted([line.right, *rights])
    sticks_out = len(rights) > 4 and sum(second - right < 3 * line.size for right in rights) > 4
    return ((second if sticks_out else first) - line.right) / line.size


def _overlap(one: Line, other: Line) -> bool:
    return one.left <= other.right and other.left <= one.right


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) < 0.5 * one.size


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
    ends_sentence = ENDS_SENTENCE.search(line.text[-3:])
    mid_sentence = not ends_sentence and (
        _CHINESE_PAUSE.search(line.text)
        or (following.text[0].islower() and len(line.text.split()) > 4)
    )
    if (
        room > _width_of_first_word(following.text) + (6 if mid_sentence else 1.2)
        or abs(following.size - line.size) > 0.08 * line.size
        or step > 1.3 * pitch
        or _is_level(line, following)
        or _STARTS_ITEM.match(following.text)
        or _ENTRY_OF_CONTENTS.search(line.text[-16:])
    ):
        return False
    if ends_sentence:
        indented = following.left - line.left > 0.8 * line.size
        return not (indented or _NUMBERED.match(following.text))
    return True


def _width_of_first_word(text: str) -> float:
    """In ems, roughly, of what a typesetter keeps in one piece."""
    word = _FIRST_WORD.match(text)
    return sum(1.0 if CHINESE.match(c) else 0.6 for c in (word[0] if word else ""))


def _mend_hyphens(text: str) -> str:
    """Join `infor-mation`, but not `fault-tolerant`."""
    if HYPHEN_MARK not in text:
        return text
    words, pieces = Words(text), text.split(HYPHEN_MARK)
    hyphens = (
        "" if words.is_divided(before[-_LONGEST_WORD:], after[:_LONGEST_WORD]) else "-"
        for before, after in pairwise(pieces)
    )
    return pieces[0] + "".join(map(add, hyphens, pieces[1:]))
