"""Find the line breaks that only come from hard wrapping.

A wrapped document has a margin: its longest lines stop near one width, in the middle of a
sentence. A break is soft when its line reaches that margin, the layout does not show a heading,
list item or table row there, and the lines that it would join read as a sentence.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate, compress, pairwise
from statistics import fmean
from typing import NamedTuple

_SHORTEST = 6  # Chinese characters in 20 bytes, the narrowest wrapping looked for
_WIDEST = 200  # characters; a longer line is a paragraph
_LINES_MEASURED = 200  # enough to find the margin
_STOPS = tuple("。！？.!?；：;:")

_WIDE = "\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\U00020000-\U0003ffff"
_SHARED = "“”‘’…—·"  # marks of both scripts: wide in a Chinese font, narrow in a terminal
_CLOSERS = "，。、；：！？）》】」』”’,.;:!?)\\]%"
_NUMERAL = "[零〇一二三四五六七八九十百千\\d]{1,12}"
_CHINESE = re.compile(f"[{_WIDE}]")
_CLOSER = re.compile(f"[{_CLOSERS}]")
_LINE_BREAK = re.compile(r"(\r\n?|\n)")
# What a word processor moves to the next line in one piece.
_UNBREAKABLE = re.compile(f"[（《【「『“‘]?(?:[{_WIDE}]|[^\\s{_WIDE}]+)[{_CLOSERS}]*")
_SENTENCE_END = re.compile(r"[。！？：.!?][”’」』）)\"']{0,2}$")
_STOP = re.compile(f"[。！？；]|[.!?;:：][”’)\"']?(?:\\s|$)|[{_WIDE}][.!?;]")
_PAUSE = re.compile(f"[，。；！？]|[,;](?:\\s|$)|[a-z]{{2}}[.!?]\\s|[{_WIDE}][,;]")
_HEADING = re.compile(f"#{{1,6}}\\s|第{_NUMERAL}(?:[编編章节節篇]|分[编編]|部分)(?:\\s|$)")
_ITEM = re.compile(
    f"""[-*+–]\\s | [•·●○■□◆◇▪►①-⒛]
    | 第{_NUMERAL}[条條](?:之{_NUMERAL})?(?:[\\s【]|$)
    | [（(][一二三四五六七八九十]{{1,3}}[）)](?![项項]) | [一二三四五六七八九十]{{1,3}}、
    | （\\d{{1,2}}） | \\(?(?:\\d{{1,2}}|[a-z]|[ivx]{{2,4}})\\)\\s | \\[\\d{{1,3}}\\]\\s
    | \\d{{1,2}}(?:[.．、](?![\\d.])|(?:\\.\\d{{1,2}}){{1,3}}\\.?\\s+[A-Z{_WIDE}])""",
    re.VERBOSE,
)
_TABLE_ROW = re.compile(r"\t|^\||\|$| \| .* \| |[│┃]|\S {4}|^[-=_*~+─]{4,}$")
_WORD = re.compile(r"[A-Za-zÀ-ɏ]+")
_COMPOUND = re.compile(r"[a-zà-ɏ]+(?:-[a-zà-ɏ]+)*")
_HYPHENS = "-\u2010\u00ad"


class _Break(NamedTuple):
    """A line break with the white space around it, between two lines that both hold text."""

    start: int
    end: int
    indent: str  # of the line before
    before: str  # the two lines, stripped
    after: str
    gap: str  # the white space, without the line break


def soft_breaks(text: str) -> list[tuple[int, int, str]]:
    """The wrapping in one document, as sorted, disjoint (start, end, replacement) spans.

    The replacement is " " between English words and "" elsewhere. A break after the end of a
    sentence is left, since it parts no term and may as well end a paragraph.

    >>> soft_breaks("光伏组件把阳光变成直流电，再由逆\\n变器变成交流电。")
    [(16, 17, '')]
    """
    if not _may_be_wrapped(text):
        return []
    breaks = list(_breaks(text))
    unfinished = [at for at in breaks if _may_run_on(at)]
    if not _is_cut(unfinished, among=0):
        return []
    ruler = _fit_ruler(unfinished[:: 1 + len(unfinished) // _LINES_MEASURED])
    full = set(filter(ruler.reaches, breaks))
    if not _is_cut([at for at in unfinished if at in full], among=len(full)):
        return []
    soft = _in_sentences(_runs(unfinished, ruler))
    return _mend(soft, ruler, text) if soft else []


def _may_be_wrapped(text: str) -> bool:
    """A quick look that rules out most documents: their long lines end with a stop."""
    lines = text.splitlines()
    unfinished = [
        len(line) for line in lines[:-1] if not line.endswith(_STOPS) and len(line) >= _SHORTEST
    ]
    if not unfinished:
        return False
    margin = _margin(unfinished)
    near, beyond = margin * 7 // 8, margin * 5 // 4
    long = [length for length in map(len, lines) if length >= near]
    if sum([length for length in long if length > beyond]) > sum(unfinished):
        return False
    return 4 * len([length for length in unfinished if length >= near]) >= len(long)


def _breaks(text: str) -> Iterator[_Break]:
    pieces = _LINE_BREAK.split(text)
    position = 0
    for (line, following), newline in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
        position += len(line)
        before, after = line.strip(), following.strip()
        if before and after:
            indent, _, trailing = line.partition(before)
            leading = following[: following.index(after[0])]
            end = position + len(newline) + len(leading)
            yield _Break(position - len(trailing), end, indent, before, after, trailing + leading)
        position += len(newline)


# Where the margin is


def _columns(text: str) -> int:
    # GBK spends two bytes on just those characters that a Chinese font draws wide.
    return len(text.encode("gbk", "replace"))


def _terminal_columns(text: str) -> int:
    return _columns(text) - sum(map(text.count, _SHARED))


def _bytes(text: str) -> int:
    return len(text.encode("utf-8", "replace"))


def _margin(widths: list[int]) -> int:
    """The width that seven eighths of the text stays within, whatever a few long lines do."""
    widths = sorted(widths)
    totals = list(accumulate(widths))
    return widths[bisect_left(totals, totals[-1] * 7 / 8)]


class _Ruler(NamedTuple):
    """A margin in one of the units that text is wrapped by."""

    measure: Callable[[str], int]
    margin: int
    ragged: bool = False  # set in a proportional font, so that full lines differ in width

    def room(self, at: _Break) -> int:
        return self.margin - self.measure(at.indent + at.before)

    def is_full(self, at: _Break) -> bool:
        """Whether the next word, or Chinese character, had no room on the line."""
        if (room := self.room(at)) <= 0:
            return True
        first = _UNBREAKABLE.match(at.after)
        space = not _touches_chinese(at)
        return self.measure(first[0] if first else "") + space > room

    def reaches(self, at: _Break) -> bool:
        return self.is_full(at) or (self.ragged and self.room(at) <= self.margin / 4)

    def broke_early(self, at: _Break) -> bool:
        """Whether a line that is known to be part of a sentence may have been wrapped short."""
        if at.before.endswith(_STOPS):
            return False
        if (self.ragged or _starts_small(at)) and self.room(at) <= self.margin / 2:
            return True
        # Tools made for English take all between two spaces for one word.
        return self.measure(at.after.split(maxsplit=1)[0]) >= self.room(at)


def _fit_ruler(unfinished: list[_Break]) -> _Ruler:
    """The margin, in the unit in which most lines just fit it."""
    rulers = [
        _Ruler(measure, _margin([measure(at.indent + at.before) for at in unfinished]))
        for measure in (_columns, _terminal_columns, len, _bytes)
    ]
    fitting = [sum(r.room(at) >= 0 and r.is_full(at) for at in unfinished) for r in rulers]
    best = rulers[fitting.index(max(fitting))]
    long = sum(0 <= best.room(at) <= best.margin / 4 for at in unfinished)
    return best if max(fitting) >= max(2, 0.8 * long) else rulers[0]._replace(ragged=True)


def _is_cut(breaks: list[_Break], *, among: int) -> bool:
    """Whether enough of these lines, `among` so many of their width, stop where no writer would."""
    cut = [
        at
        for at in breaks
        if _bytes(at.before) >= 15 and (at.before[-1].isalnum() or at.before[-1] in _HYPHENS)
    ]
    if len(cut) + sum(map(_starts_small, cut)) < 0.4 * among:
        return False
    # One or two such lines could be titles.
    return len(cut) > 2 or any(_reads_on(at) or _columns(at.before) >= 70 for at in cut)


def _runs(unfinished: list[_Break], ruler: _Ruler) -> list[list[_Break]]:
    """The breaks that the margin accounts for, grouped by the stretch of text that they cut."""
    runs: list[list[_Break]] = []
    for at in unfinished:
        continues = bool(runs) and runs[-1][-1].end + len(at.before) == at.start
        if continues or _reads_on(at):
            soft = ruler.reaches(at) or ruler.broke_early(at)
        else:
            soft = ruler.reaches(at) and not _looks_like_title(at)
        if soft and continues:
            runs[-1].append(at)
        elif soft:
            runs.append([at])
    return runs


# What the lines on either side say


def _touches_chinese(at: _Break) -> bool:
    if _CHINESE.match(at.after):  # the usual case, and this runs several times a line
        return True
    last, first = at.before[-2:].rstrip(_SHARED)[-1:], at.after[:2].lstrip(_SHARED)[:1]
    return bool(_CHINESE.search(last + first))


def _starts_small(at: _Break) -> bool:
    return at.after[0].islower() and not _touches_chinese(at)


def _may_run_on(at: _Break) -> bool:
    if len(at.before) > _WIDEST:
        return False
    if _SENTENCE_END.search(at.before[-3:]):
        abbreviation = at.before[-1] == "." and at.after[0].islower()
        number = at.before[-1] == "." and at.before[-2:-1].isdigit() and at.after[0].isdigit()
        if not (abbreviation or number or _CLOSER.match(at.after)):
            return False
    return not (
        _ITEM.match(at.after)
        or _HEADING.match(at.after)
        or _HEADING.match(at.before)
        or _TABLE_ROW.search(at.before)
        or _TABLE_ROW.search(at.after[:_WIDEST])
    )


def _reads_on(at: _Break) -> bool:
    """Whether the line is part of a sentence rather than a title."""
    divided = at.before[-1] in _HYPHENS and at.before[-2:-1].isalpha()
    return divided or _starts_small(at) or bool(_PAUSE.search(at.before) or _CLOSER.match(at.after))


def _looks_like_title(at: _Break) -> bool:
    if at.gap.endswith("\u3000\u3000") and not _ITEM.match(at.before):
        return len(at.indent) != 2  # a Chinese paragraph starts two characters in
    words = [word for word in at.before.split() if len(word) > 3]
    return len(words) > 1 and at.after[0].isupper() and all(word[0].isupper() for word in words)


def _in_sentences(runs: list[list[_Break]]) -> list[_Break]:
    """Without the runs of lines that reach the margin but hold no sentence: lists and tables."""
    prose = [_is_prose("\n".join([run[0].before, *(at.after for at in run)])) for run in runs]
    if 2 * sum(map(len, compress(runs, prose))) <= sum(map(len, runs)):
        return []
    # Among wrapped sentences, a few lines without a stop are a long title or list item.
    return [at for run, keep in zip(runs, prose, strict=True) if keep or len(run) < 3 for at in run]


def _is_prose(lines: str) -> bool:
    stops = len(_STOP.findall(lines))
    marks = stops + sum(map(lines.count, ",，、"))
    return stops > 0 and _bytes(lines) <= 400 * marks


# What takes a break's place


class _Words:
    """How likely a spelling is, going by the document and by general English."""

    def __init__(self, text: str) -> None:
        from wordfreq import get_frequency_dict  # slow to load, and only English needs it

        self._general = get_frequency_dict("en")
        self._own = set(_COMPOUND.findall(text.lower()))

    def _chance(self, word: str) -> float:
        return self._general.get(word) or 10 ** -max(8, 2 + min(len(word), 100))

    def odds_of_one_word(self, left: str, right: str) -> float:
        whole = self._chance(left + right)
        if left + right in self._own:
            whole = max(whole, 1e-5)
        return whole / (self._chance(left) * self._chance(right))

    def has_hyphen(self, left: str, right: str, *, in_compound: bool) -> bool:
        if f"{left}-{right}" in self._own:
            return True
        if left + right in self._own or self._general.get(left + right, 0) > 1e-7:
            return False
        two_words = min(self._chance(left), self._chance(right)) > 1e-6
        return two_words and (in_compound or len(right) > 2)


def _halves(before: str, after: str) -> tuple[str, str] | None:
    """The letters on either side of a break, if there are letters on both."""
    left, right = _WORD.match(before[::-1]), _WORD.match(after[:_WIDEST])
    return (left[0][::-1].lower(), right[0].lower()) if left and right else None


def _mend(breaks: list[_Break], ruler: _Ruler, text: str) -> list[tuple[int, int, str]]:
    """Nothing inside Chinese; between Latin letters, it depends on how the document was cut."""
    spans = {at: (at.start, at.end, "") for at in breaks}
    latin = [at for at in breaks if not _touches_chinese(at)]
    if not latin:
        return list(spans.values())
    words = _Words(text)
    # Trailing spaces and indentation that every line has say nothing about the words.
    padding = min(len(at.gap) for at in breaks)
    spaced = {at for at in breaks if len(at.gap) > padding}
    odds = {
        at: words.odds_of_one_word(*halves)
        if at.before[-1].isupper() or at.after[0].islower()
        else 0
        for at in latin
        if at not in spaced and (halves := _halves(at.before, at.after))
    }
    share = fmean(value > 1 for value in odds.values()) if odds else 1
    many = len(odds) > 7
    # A tool that cuts at a fixed width fills every line, and leaves every space where it was.
    filled = not ruler.ragged and fmean(ruler.room(at) <= 2 for at in breaks) > 0.9
    blind = (filled and bool(spaced) and share > 0.7) or (many and share > 0.9)
    for at in latin:
        cut_like_chinese = 2 * len(latin) <= len(breaks) and ruler.room(at) == 0
        if blind:
            space = at in spaced
        elif at.before[-1] in _HYPHENS and at.before[-2:-1].isalnum():
            space = at.after.split(maxsplit=1)[0] in ("and", "or")  # pre- and post-war
            if not space and _is_hyphenated(at, words):
                spans[at] = (at.start - 1, at.end, "")
        elif at in odds:
            # "a round" or "around"? Only a document that cuts words can mean the second.
            if cut_like_chinese or (many and share > 0.25):
                space = odds[at] <= 1
            else:
                space = many or odds[at] < 1000 or ruler.room(at) > 0
        else:
            attached = _CLOSER.match(at.after) or at.before[-1] in "(["
            space = at in spaced or not (attached or (cut_like_chinese and at.before[-1] != ","))
        if space:
            spans[at] = (at.start, at.end, " ")
    return list(spans.values())


def _is_hyphenated(at: _Break, words: _Words) -> bool:
    """Whether the hyphen that ends the line was put there to divide a word."""
    if at.before[-1] == "\u00ad":
        return True
    halves = _halves(at.before[:-1], at.after)
    if not halves or len(halves[0]) < 2 or at.after[0].isupper() != at.before[-2].isupper():
        return False
    in_compound = "-" in at.before.split()[-1][:-1] + at.after.split(maxsplit=1)[0][:-1]
    return not words.has_hyphen(*halves, in_compound=in_compound)
