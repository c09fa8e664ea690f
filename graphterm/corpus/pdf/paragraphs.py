"""Lines to paragraphs: a line runs on when the next word had no room on it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from operator import add
from typing import NamedTuple

from graphterm.corpus.divided_words import Words
from graphterm.corpus.pdf.lines import (
    HYPHEN_MARK,
    Line,
    body_size,
    is_punctuated,
    is_wide,
    line_pitch,
)
from graphterm.corpus.prose import CHINESE, ENDS_SENTENCE, gap_between

_NARROWEST_COLUMN = 10  # ems; narrower stacks of lines are lists
_NARROWEST_CELL = 3.5
_RAGGED = 6  # ems by which the lines of an unjustified column differ
_NEIGHBOURS = 8  # lines on either side that show where a column's margin is
_LOOSEST_PITCH = 3.2  # ems; double spacing, on a Chinese page's grid
_STARTS_ITEM = re.compile(
    r"[•·●○■□◆◇▪►\uf000-\uf0ff]|[-–*]\s|第[^\s，。、]{1,10}[条條章节節编編]\s\D"
)
_ENTRY_OF_CONTENTS = re.compile(r"(?:[.·…] ?){4}\d{1,4}$")
_NUMBERED = re.compile(r"[（(\[]?[\d一二三四五六七八九十a-z]{1,3}[）)\]、.．]")
_FIRST_WORD = re.compile(r"[（《“「]?(?:[!-~À-ɏ]+|.)[，。、；：！？）》”」]*")
_CHINESE_PAUSE = re.compile("[，。；]")
_ENDS_MID_SENTENCE = re.compile(r"[^\W\d]|[,，、\x02-]")
_PLAIN_WORDS = re.compile(r"[A-Za-z][A-Za-z ,.;'’\x02-]*")
_HYPHENS = ("-", "\u2010", "\u00ad")
_LONGEST_WORD = 100


class _Placed(NamedTuple):
    line: Line
    room: float  # after it, in ems


def paragraphs(pages: list[list[Line]]) -> list[str]:
    size, pitch = body_size(pages), line_pitch(pages)
    body: list[_Placed] = []
    notes: list[_Placed] = []  # go last, or they would cut a sentence in two
    for page in pages:
        placed = [_Placed(line, _room_after(page, place)) for place, line in enumerate(page)]
        for column in _columns(placed):
            end = len(column)
            while end and column[end - 1].line.size < 0.92 * size:
                end -= 1
            body += column[:end]
            notes += column[end:]
    text = "".join(_joined(body, pitch)) + "\n" + "".join(_joined(notes, pitch))
    return _mend_hyphens(text).split("\n")


def _columns(page: list[_Placed]) -> Iterator[list[_Placed]]:
    """A column ends where the text goes on far up the page, and to the right."""
    start = 0
    for end, ((line, _), (following, _)) in enumerate(pairwise(page), 1):
        if (
            line.baseline - following.baseline > line.page_height / 4
            and following.left > line.right
        ):
            yield page[start:end]
            start = end
    yield page[start:]


def _room_after(page: list[Line], place: int) -> float:
    """The ems between a line's end and the right margin of its column or cell."""
    line, following = page[place], page[min(place + 1, len(page) - 1)]
    if (width := (line.right - line.left) / line.size) < _NARROWEST_CELL:
        return inf
    stack, cells_beside = _surroundings(page, place)
    if ragged := _ragged_passage(line, following, stack):
        return (max(other.right for other in ragged) - line.right) / line.size
    is_above = following is not line and _overlap(line, following)
    if cells_beside and not is_above:
        ends_column = _step(line, following) < -3 and sum(map(is_punctuated, stack)) > 1
        if not ends_column or width < _NARROWEST_COLUMN:
            return inf
    if not cells_beside and width < _NARROWEST_COLUMN:
        return inf
    left_wall = (min(line.left, following.left) if is_above else line.left) - 5 * line.size
    right_wall = min((cell.left for cell in cells_beside if cell.left > line.right), default=inf)
    # Prose may be next to a wider table, whose last cells start far to the right.
    last_start = (line.left + line.right) / 2 if _is_prose(page, place) else inf
    is_body = _is_mid_sentence(line, following)
    rights = [
        other.right
        for other in stack
        if left_wall <= other.left <= last_start and other.right <= right_wall
        if not (is_body and other.size > 1.3 * line.size)  # a title
    ]
    return _room_before_margin(line, rights)


def _surroundings(page: list[Line], place: int) -> tuple[list[Line], list[Line]]:
    """The lines above and below a line, with itself; and the cells to its left and right."""
    line = page[place]
    stack, beside = [], []
    for other in page[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]:
        if line.left <= other.right and other.left <= line.right:
            stack.append(other)
        elif -0.5 < (line.baseline - other.baseline) / line.size < 3:
            beside.append(other)
    return stack, [cell for cell in beside if any(_is_level(cell, own) for own in stack)]


def _ragged_passage(line: Line, following: Line, stack: list[Line]) -> list[Line]:
    """The lines of unjustified English around one in mid-sentence, if there are enough to tell.

    They show their own margin, however narrow the column and however wide the title above it.
    """
    if not (following.text[0].islower() and _PLAIN_WORDS.fullmatch(line.text)):
        return []
    alike = [
        other
        for other in stack
        if abs(other.left - line.left) < 1 and abs(other.right - line.right) < _RAGGED * line.size
        if _PLAIN_WORDS.fullmatch(other.text)
    ]
    return alike if len(alike) > 3 and sum(map(is_punctuated, alike)) > 1 else []


def _room_before_margin(line: Line, rights: list[float]) -> float:
    # A justified column may lie below a wider title or abstract.
    if sum(abs(right - line.right) < 0.2 * line.size for right in rights) > 4:
        return 0.0
    # One line may stick out, such as a long address.
    *_, second, first = sorted([line.right, line.right, *rights])
    sticks_out = len(rights) > 4 and sum(second - right < 3 * line.size for right in rights) > 4
    return ((second if sticks_out else first) - line.right) / line.size


def _is_prose(lines: Sequence[Line], place: int) -> bool:
    """Whether a line is long, has its row to itself, and stops in the middle of a sentence."""
    line = lines[place]
    return (
        is_wide(line)
        and place + 1 < len(lines)
        and _ENDS_MID_SENTENCE.match(line.text[-1]) is not None
        and not _is_level(line, lines[place + 1])
        and not (place and _is_level(line, lines[place - 1]))
        and _is_mid_sentence(line, lines[place + 1])
        and any(map(is_punctuated, lines[place : place + 2]))
    )


def _overlap(one: Line, other: Line) -> bool:
    return one.left <= other.right and other.left <= one.right


def _is_level(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) < 0.5 * one.size


def _pitches(lines: list[_Placed], usual: float) -> Iterator[float]:
    """For each line but the last, the step between the lines of a paragraph there.

    Tight tables may outnumber loose prose. So the file's usual step gives way to a longer one
    nearby that is surely inside a paragraph.
    """
    bare = [line for line, _ in lines]
    sure = {
        place: step
        for place, ((line, room), (following, _)) in enumerate(pairwise(lines))
        if 0.9 < (step := _step(line, following)) < _LOOSEST_PITCH
        if step > usual and _is_prose(bare, place)
        if _has_same_size(line, following) and room <= _width_of_first_word(following.text) + 1.2
    }
    places = list(sure)
    for place, (line, _) in enumerate(lines[:-1]):
        after = bisect_left(places, place)
        nearest = [
            sure[other]
            for other in places[max(after - 1, 0) : after + 1]
            if abs(other - place) <= _NEIGHBOURS and _has_same_size(line, lines[other].line)
        ]
        yield max(nearest, default=usual)


def _joined(lines: list[_Placed], usual_pitch: float) -> Iterator[str]:
    pitches = _pitches(lines, usual_pitch)
    for ((line, room), (following, _)), pitch in zip(pairwise(lines), pitches, strict=True):
        if line.text.endswith(HYPHEN_MARK):
            yield line.text
        elif not _runs_on(line, following, room=room, pitch=pitch):
            yield line.text + "\n"
        elif line.text.endswith(_HYPHENS) and line.text[-2:-1].isalnum():
            yield line.text[:-1] + HYPHEN_MARK  # pdfium does not mark one that ends a page
        else:
            yield line.text + gap_between(line.text, following.text)
    if lines:
        yield lines[-1].line.text


def _runs_on(line: Line, following: Line, *, room: float, pitch: float) -> bool:
    slack = 6 if _is_mid_sentence(line, following) else 1.2
    if (
        room > _width_of_first_word(following.text) + slack
        or not _has_same_size(line, following)
        or _step(line, following) > 1.3 * pitch
        or _is_level(line, following)
        or _STARTS_ITEM.match(following.text)
        or _ENTRY_OF_CONTENTS.search(line.text[-16:])
    ):
        return False
    if ENDS_SENTENCE.search(line.text[-3:]):
        indented = following.left - line.left > 0.8 * line.size
        return not (indented or _NUMBERED.match(following.text))
    return True


def _step(line: Line, following: Line) -> float:
    """In ems; negative at a new column or page."""
    return (following.baseline - line.baseline) / line.size


def _has_same_size(line: Line, other: Line) -> bool:
    return abs(other.size - line.size) <= 0.08 * line.size


def _is_mid_sentence(line: Line, following: Line) -> bool:
    return not ENDS_SENTENCE.search(line.text[-3:]) and bool(
        _CHINESE_PAUSE.search(line.text)
        or (following.text[0].islower() and line.text.count(" ") > 3)
    )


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
