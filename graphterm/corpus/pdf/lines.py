"""The lines of a PDF's pages, with where they stand."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from graphterm.corpus.problems import UnusableFileError, parsing
from graphterm.corpus.prose import gap_between

HYPHEN_MARK = "\x02"  # pdfium's stand-in for a hyphen that ends a line, and for the line break
CELL_GAP = "\t"

_RUN = re.compile(r"[^\s\x02]+\x02?|\x02")
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_WIDEST_SPACE = 1.5  # ems; a wider gap parts two cells of a table


class Line(NamedTuple):
    """Lengths are in points, with the page turned so that the line reads left to right."""

    text: str
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float  # of the font: one em
    page_height: float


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


def _runs(page: Any) -> Iterator[tuple[str, Line]]:
    """Each stretch of text without white space, after the white space before it."""
    text_page = page.get_textpage()
    handle = text_page.raw
    # Asked for one by one, characters keep the indices that their positions go by.
    codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(text_page.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    box, end = page.get_bbox(), 0
    for run in _RUN.finditer(text):
        if line := _locate(handle, run, box):
            yield text[end : run.start()], line
        end = run.end()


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
    return Line(text, min(across), max(across), baseline, size or 1.0, bottom - top)


def _merge(runs: Iterator[tuple[str, Line]]) -> list[Line]:
    """Lines by position: pdfium's own line breaks also fall inside words, as at a subscript."""
    rows: list[list[Line]] = []
    for space, run in runs:
        if rows and _is_beside(rows[-1][-1], run):
            rows[-1].append(run._replace(text=_gap(rows[-1][-1], space, run) + run.text))
        else:
            rows.append([run])
    return [_as_one(row) for row in rows]


def _is_beside(before: Line, after: Line) -> bool:
    em = max(before.size, after.size)
    return abs(after.baseline - before.baseline) < 0.7 * em and after.left > before.left - em


def _gap(before: Line, space: str, after: Line) -> str:
    ems = (after.left - before.right) / max(before.size, after.size)
    between_chinese = not gap_between(before.text, after.text)
    if ems > _WIDEST_SPACE:
        return CELL_GAP
    if between_chinese and ems > 0.6:  # too wide to be a stray space, which is closed up later
        return "\u3000"
    return "" if "\n" in space and ems < 0.15 else " "


def _as_one(row: list[Line]) -> Line:
    main = max(row, key=lambda run: len(run.text))
    return main._replace(
        text="".join(run.text for run in row), left=row[0].left, right=row[-1].right
    )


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
