"""The lines of a PDF's pages, with where they stand."""

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import add, attrgetter
from statistics import median
from typing import Literal, NamedTuple

from graphterm.corpus.prose import CHINESE
from graphterm.corpus.superscripts import raised, without_note_marks

HYPHEN_MARK = "\x02"  # pdfium's stand-in for a hyphen that ends a line, and for the line break

_WIDEST_SPACE = 1.5  # ems; a wider gap parts two cells of a table
_PUNCTUATION = re.compile(r"[，。；]|[a-z)][,.;](?: |$)")
_CITATION = re.compile(r"[][\d,–-]+")  # raised, at times, without being made smaller
_RISE = 0.18  # ems above the baseline, from which text is a superscript
_PROSE_WIDTH = 15  # ems; few table cells are as wide


class Line(NamedTuple):
    """A line, a table cell's part of one, or a run: a part without white space.

    Lengths are in points, with the page turned so that the line reads left to right.
    """

    text: str
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float  # of the font: one em
    page_height: float
    space: Literal["", "typed", "guessed"]  # before it, according to pdfium


def rows_of(runs: list[Line]) -> list[list[Line]]:
    """Runs by position: pdfium's own line breaks also fall inside words, as at a subscript."""
    rows: list[list[Line]] = []
    for run in runs:
        if rows and _goes_with(rows[-1], run):
            rows[-1].append(run)
        else:
            rows.append([run])
    # Some programs draw a line font by font, so that its quotation marks come last.
    return [_without_overprints(sorted(row, key=attrgetter("left"))) for row in rows]


def _without_overprints(row: list[Line]) -> list[Line]:
    """Text is made bold, or given a shadow, by drawing it again in nearly the same place."""
    return row[:1] + [
        run
        for before, run in pairwise(row)
        if run.text != before.text or run.left - before.left > 0.3 * (run.right - run.left)
    ]


def _goes_with(row: list[Line], run: Line) -> bool:
    last = row[-1]
    step = abs(run.baseline - last.baseline)
    if run.right < last.left - last.size:  # back to the left, where the next line may open raised
        return max(step, abs(run.baseline - row[0].baseline)) < 0.7 * min(run.size, last.size)
    if step < 0.7 * max(run.size, last.size):
        return True
    # A superscript may stand right over a subscript, as in a sulphate ion.
    is_stacked = len(row) > 1 and abs(run.left - last.right) < 2 * last.size
    return is_stacked and max(step / 0.7, run.size / 0.9, last.size / 0.9) < row[-2].size


def lines_of(rows: list[list[Line]]) -> list[Line]:
    lines = (as_one(cell) for row in rows for cell in _cells(row))
    return [line for line in lines if line.text]


def _cells(row: list[Line]) -> list[list[Line]]:
    cells = [[row[0]]]
    for before, run in pairwise(row):
        stretch = 2 if run.text[0].islower() else 1  # a justified sentence goes on
        if _ems_between(before, run) > _WIDEST_SPACE * stretch:
            cells.append([])
        cells[-1].append(run)
    return cells


def as_one(runs: list[Line]) -> Line:
    if len(runs) == 1:
        return runs[0]
    # Code in a sentence is often smaller than the sentence, and a bullet larger.
    longest = max(runs, key=lambda run: len(run.text))
    size = max(run.size for run in runs if len(run.text) > 1 or run is longest)
    baseline = longest.baseline
    if longest.size < 0.9 * size:  # a list of citations may be longer than any word
        baseline = next(run.baseline for run in runs if run.size == size)
    texts = list(_with_raised_text(runs, baseline, size))
    text = texts[0] + "".join(map(add, map(_gap, runs, runs[1:]), texts[1:]))
    right = max(run.right for run in runs)
    text = without_note_marks(text).strip()
    return Line(text, runs[0].left, right, baseline, size, longest.page_height, longest.space)


def _with_raised_text(runs: list[Line], baseline: float, size: float) -> Iterator[str]:
    """Each run goes by the ordinary text before it, as a line may be crooked."""
    for run in runs:
        is_small = run.size < 0.9 * size
        if run.baseline < baseline - _RISE * size and (is_small or _CITATION.fullmatch(run.text)):
            yield raised(run.text)
        else:
            yield run.text
            if not is_small or run.baseline < baseline:
                baseline = run.baseline


def _gap(before: Line, after: Line) -> str:
    if bool(CHINESE.match(before.text[-1])) == bool(CHINESE.match(after.text[0])):
        spaced = bool(after.space) or _ems_between(before, after) > 0.1
    else:  # typesetters leave a thin gap between Chinese and Latin letters, even inside a term
        spaced = after.space == "typed" or _ems_between(before, after) > 0.45
    return " " if spaced else ""


def _ems_between(before: Line, after: Line) -> float:
    return (after.left - before.right) / max(before.size, after.size)


def is_punctuated(line: Line) -> bool:
    return bool(_PUNCTUATION.search(line.text))


def is_wide(line: Line) -> bool:
    return line.right - line.left >= _PROSE_WIDTH * line.size


def body_size(pages: list[list[Line]]) -> float:
    """The font size of most of the prose, which tables in smaller type may outweigh."""
    lines = [line for page in pages for line in page]
    lines = [line for line in lines if is_wide(line)] or lines
    sizes = [line.size for line in lines for _ in range(0, len(line.text), 10)]
    return median(sizes or [1.0])


def line_pitch(pages: list[list[Line]]) -> float:
    """The distance between the lines of a paragraph, in ems: the lower quartile of all steps."""
    steps = sorted(
        step
        for page in pages
        for above, below in pairwise(page)
        if (step := (below.baseline - above.baseline) / above.size) > 0.9
    )
    return steps[len(steps) // 4] if steps else 1.2
