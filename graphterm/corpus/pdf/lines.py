"""The lines of a PDF's pages, with where they stand."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import pairwise
from statistics import median
from typing import Any, Literal, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from graphterm.corpus.problems import UnusableFileError, parsing
from graphterm.corpus.prose import CHINESE

HYPHEN_MARK = "\x02"  # pdfium's stand-in for a hyphen that ends a line, and for the line break

_RUN = re.compile(r"[^\s\x02]+\x02?|\x02")
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_WIDEST_SPACE = 1.5  # ems; a wider gap parts two cells of a table


class Line(NamedTuple):
    """A line, or a table cell's part of one.

    Lengths are in points, with the page turned so that the line reads left to right.
    """

    text: str
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float  # of the font: one em
    page_height: float
    space: Literal["", "typed", "guessed"]  # before it, according to pdfium


def read_pages(data: bytes) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines in reading order, and the indices of the pages that hold a picture."""
    pages, with_pictures = [], []
    with parsing("a PDF file"), closing(_open(data)) as document:
        for index, page in enumerate(document):
            with closing(page):
                pages.append(_merge(_runs(page)))
                if next(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]), None):
                    with_pictures.append(index)
    return pages, with_pictures


def _open(data: bytes) -> Any:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise UnusableFileError("an encrypted PDF; save a copy with no password") from error
        raise


def _runs(page: Any) -> Iterator[Line]:
    """Each stretch of text without white space."""
    text_page = page.get_textpage()
    handle = text_page.raw
    # Asked for one by one, characters keep the indices that their positions go by.
    codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(text_page.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    box = page.get_bbox()
    for run in _RUN.finditer(text):
        if located := _locate(handle, run, box):
            yield located


def _locate(handle: Any, run: re.Match[str], page_box: tuple[float, ...]) -> Line | None:
    """Where a run stands; None for slanted text, which is a watermark or a stamp."""
    first, last = run.start(), run.end() - 1
    middle = (first + last) // 2  # either end may be a raised note mark
    matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
    raw.FPDFText_GetMatrix(handle, middle, matrix)
    quarter_turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    if abs(quarter_turns - round(quarter_turns)) > 0.15:
        return None
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[round(quarter_turns)]
    across = []
    for index in (first, last):
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        across += [box.left * cos + box.top * sin, box.right * cos + box.bottom * sin]
    raw.FPDFText_GetCharOrigin(handle, middle, x, y)
    top, bottom = sorted(page_box[i] * sin - page_box[i + 1] * cos for i in (0, 2))
    size = abs(raw.FPDFText_GetFontSize(handle, middle)) * math.hypot(matrix.c, matrix.d)
    # pdfium gives a rare Chinese character as two UTF-16 halves.
    text = run[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    baseline = x.value * sin - y.value * cos - top
    line = Line(text, min(across), max(across), baseline, size or 1.0, bottom - top, space="")
    if run.string[first - 1 : first] not in (" ", "\u3000", "\u2002", "\u2003", "\xa0"):
        return line
    guessed = raw.FPDFText_IsGenerated(handle, first - 1)
    return line._replace(space="guessed" if guessed else "typed")


def _merge(runs: Iterator[Line]) -> list[Line]:
    """Lines by position: pdfium's own line breaks also fall inside words, as at a subscript."""
    rows: list[list[Line]] = []
    for run in runs:
        last = rows[-1][-1] if rows else None
        if last and abs(run.baseline - last.baseline) < 0.7 * max(run.size, last.size):
            rows[-1].append(run)
        else:
            rows.append([run])
    # Some programs draw a line font by font, so that its quotation marks come last.
    return [_as_one(cell) for row in rows for cell in _cells(sorted(row, key=lambda r: r.left))]


def _cells(row: list[Line]) -> list[list[Line]]:
    cells = [[row[0]]]
    for before, run in pairwise(row):
        stretch = 2 if run.text[0].islower() else 1  # a justified sentence goes on
        if _ems_between(before, run) > _WIDEST_SPACE * stretch:
            cells.append([])
        cells[-1].append(run)
    return cells


def _as_one(runs: list[Line]) -> Line:
    text = runs[0].text + "".join(_gap(before, run) + run.text for before, run in pairwise(runs))
    longest = max(runs, key=lambda run: len(run.text))
    # Code in a sentence is often smaller than the sentence, and a bullet larger.
    size = max(run.size for run in runs if len(run.text) > 1 or run is longest)
    right = max(run.right for run in runs)
    return longest._replace(text=text, left=runs[0].left, right=right, size=size)


def _gap(before: Line, after: Line) -> str:
    if bool(CHINESE.match(before.text[-1])) == bool(CHINESE.match(after.text[0])):
        spaced = bool(after.space) or _ems_between(before, after) > 0.1
    else:  # typesetters leave a thin gap between Chinese and Latin letters, even inside a term
        spaced = after.space == "typed" or _ems_between(before, after) > 0.45
    return " " if spaced else ""


def _ems_between(before: Line, after: Line) -> float:
    return (after.left - before.right) / max(before.size, after.size)


def body_size(pages: list[list[Line]]) -> float:
    """The font size of most of the text."""
    sizes = [line.size for page in pages for line in page for _ in range(0, len(line.text), 10)]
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
