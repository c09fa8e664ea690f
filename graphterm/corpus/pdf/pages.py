"""A PDF's pages: their lines in reading order, and what else they show."""

from typing import Any, NamedTuple

from graphterm.corpus.pdf.columns import in_reading_order
from graphterm.corpus.pdf.lines import Line, lines_of, rows_of
from graphterm.corpus.pdf.process import PDFIUM
from graphterm.corpus.problems import parsing


class Page(NamedTuple):
    """The fields after `guessed_characters` are filled only for a page with little text."""

    lines: list[Line]
    guessed_characters: bool  # its fonts do not say which characters most glyphs are
    pictured: float = 0.0  # the area of its pictures, as a share of its own
    pictures: int = 0  # their checksum
    outline_segments: int = 0  # in filled shapes that are intricate enough to be letters
    has_ocr: bool = False  # invisible text, as OCR lays over a scan


def read_pages(data: bytes) -> list[Page]:
    return PDFIUM.read(data, _page)


def _page(runs: list[tuple], facts: dict[str, Any]) -> Page:
    with parsing("a PDF file"):  # a damaged one may give positions that are not numbers
        rows = rows_of(list(map(Line._make, runs)))
        return Page(lines_of(in_reading_order(rows)), **facts)
