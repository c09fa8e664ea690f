"""Find the line breaks that only come from hard wrapping.

A wrapped document has a margin: its longest lines stop near one width, in the middle of a
sentence. A break is soft when its line reaches that margin, the layout does not show a heading,
list item or table row there, and the lines that it would join read as a sentence.
"""

import re
from itertools import compress

from graphterm.languages.unwrap.breaks import (
    HYPHENS,
    STOPS,
    WIDE,
    Break,
    line_breaks,
    looks_like_title,
    may_run_on,
    reads_on,
    starts_small,
)
from graphterm.languages.unwrap.margin import Ruler, columns, fit_ruler, margin_of, utf8_bytes
from graphterm.languages.unwrap.mending import mend

_SHORTEST = 6  # Chinese characters in 20 bytes, the narrowest wrapping looked for
_LINES_MEASURED = 200  # enough to find the margin
_STOP = re.compile(f"[。！？；]|[.!?;:：][”’)\"']?(?:\\s|$)|[{WIDE}][.!?;]")


def soft_breaks(text: str) -> list[tuple[int, int, str]]:
    """The wrapping in one document, as sorted, disjoint (start, end, replacement) spans.

    The replacement is " " between English words and "" elsewhere. A break after the end of a
    sentence is left, since it parts no term and may as well end a paragraph.

    >>> soft_breaks("光伏组件把阳光变成直流电，再由逆\\n变器变成交流电。")
    [(16, 17, '')]
    """
    if not _may_be_wrapped(text):
        return []
    breaks = list(line_breaks(text))
    unfinished = [at for at in breaks if may_run_on(at)]
    if not _is_cut(unfinished, among=0):
        return []
    ruler = fit_ruler(unfinished[:: 1 + len(unfinished) // _LINES_MEASURED])
    full = set(filter(ruler.reaches, breaks))
    if not _is_cut([at for at in unfinished if at in full], among=len(full)):
        return []
    soft = _in_sentences(_runs(unfinished, ruler))
    return mend(soft, ruler, text) if soft else []


def _may_be_wrapped(text: str) -> bool:
    """A quick look that rules out most documents: their long lines end with a stop."""
    lines = text.splitlines()
    unfinished = [
        len(line) for line in lines[:-1] if not line.endswith(STOPS) and len(line) >= _SHORTEST
    ]
    if not unfinished:
        return False
    margin = margin_of(unfinished)
    near, beyond = margin * 7 // 8, margin * 5 // 4
    long = [length for length in map(len, lines) if length >= near]
    if sum([length for length in long if length > beyond]) > sum(unfinished):
        return False
    return 4 * len([length for length in unfinished if length >= near]) >= len(long)


def _is_cut(breaks: list[Break], *, among: int) -> bool:
    """Whether enough of these lines, `among` so many of their width, stop where no writer would."""
    cut = [
        at
        for at in breaks
        if utf8_bytes(at.before) >= 15 and (at.before[-1].isalnum() or at.before[-1] in HYPHENS)
    ]
    if len(cut) + sum(map(starts_small, cut)) < 0.4 * among:
        return False
    # One or two such lines could be titles.
    return len(cut) > 2 or any(reads_on(at) or columns(at.before) >= 70 for at in cut)


def _runs(unfinished: list[Break], ruler: Ruler) -> list[list[Break]]:
    """The breaks that the margin accounts for, grouped by the stretch of text that they cut."""
    runs: list[list[Break]] = []
    for at in unfinished:
        continues = bool(runs) and runs[-1][-1].end + len(at.before) == at.start
        if continues or reads_on(at):
            soft = ruler.reaches(at) or ruler.broke_early(at)
        else:
            soft = ruler.reaches(at) and not looks_like_title(at)
        if soft and continues:
            runs[-1].append(at)
        elif soft:
            runs.append([at])
    return runs


def _in_sentences(runs: list[list[Break]]) -> list[Break]:
    """Without the runs of lines that reach the margin but hold no sentence: lists and tables."""
    prose = [_is_prose("\n".join([run[0].before, *(at.after for at in run)])) for run in runs]
    if 2 * sum(map(len, compress(runs, prose))) <= sum(map(len, runs)):
        return []
    # Among wrapped sentences, a few lines without a stop are a long title or list item.
    return [at for run, keep in zip(runs, prose, strict=True) if keep or len(run) < 3 for at in run]


def _is_prose(lines: str) -> bool:
    stops = len(_STOP.findall(lines))
    marks = stops + sum(map(lines.count, ",，、"))
    return stops > 0 and utf8_bytes(lines) <= 400 * marks
