"""Page numbers, running headers and watermarks: lines that stand apart, and recur in one place."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from graphterm.corpus.pdf.lines import Line, body_size, line_pitch

_MARGIN = 0.2  # of the page's height, at the top and at the bottom
_MOST_LINES = 3  # in a header or footer
_NUMBER = r"(?:\d{1,4}|[ivx]{1,6}|[零〇一二三四五六七八九十百]{1,6})"
_PAGE_NUMBER = re.compile(
    rf"\W{{0,3}}(?:page|p\.|第)?{_NUMBER}[页頁]?(?:(?:/|of|\W?共){_NUMBER}[页頁]?)?\W{{0,3}}"
)
_SENTENCE = re.compile(r"[。；]|[a-z]{2} [a-z]+[.!?]$")
_DIGITS = re.compile(r"\d+")


def without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    size, pitch = body_size(pages), line_pitch(pages)
    suspects = [list(_apart_at_edges(page, size, pitch)) for page in pages]
    repeats = Counter(key for lines in suspects for key in set(map(_key, lines)))
    # Two chapters may open with the same heading. A header is in a place kept for such lines.
    used = Counter(_height(line) for page in pages for line in page)
    repeated = Counter(
        _height(line) for lines in suspects for line in lines if repeats[_key(line)] > 1
    )

    def is_running(line: Line) -> bool:
        return repeats[_key(line)] > 1 and 2 * repeated[_height(line)] >= used[_height(line)]

    watermarks = _watermarks(pages, size)
    kept = []
    for page, lines in zip(pages, suspects, strict=True):
        running = {*filter(is_running, lines), *_page_numbers(page), *watermarks.intersection(page)}
        kept.append([line for line in page if line not in running])
    return kept


def _watermarks(pages: list[list[Line]], size: float) -> set[Line]:
    """Large text that most pages have in the same place."""
    counts = Counter(line for page in pages for line in set(page) if line.size > 1.5 * size)
    return {line for line, count in counts.items() if count > max(2, len(pages) / 2)}


def _apart_at_edges(page: list[Line], size: float, pitch: float) -> Iterator[Line]:
    """The outermost line, and those that a gap or a smaller font sets off from the body."""
    heights = sorted({line.baseline for line in page})
    marginal = list(filter(_in_margin, page))
    for inwards in (heights, heights[::-1]):
        band = inwards[:1]
        for count, (outer, inner) in enumerate(pairwise(inwards[: _MOST_LINES + 1]), 1):
            if abs(inner - outer) > 1.25 * pitch * size:
                band = inwards[:count]
        for line in marginal:
            if line.size < 0.95 * size:
                if line.baseline in inwards[:_MOST_LINES]:
                    yield line
            elif line.baseline in band and not _SENTENCE.search(line.text):
                yield line


def _page_numbers(page: list[Line]) -> Iterator[Line]:
    heights = sorted(line.baseline for line in page)
    for line in filter(_in_margin, page):
        outermost = line.baseline in (heights[0], heights[-1])
        if outermost and _PAGE_NUMBER.fullmatch(_squeezed(line)):
            yield line


def _in_margin(line: Line) -> bool:
    return not _MARGIN * line.page_height < line.baseline < (1 - _MARGIN) * line.page_height


def _height(line: Line) -> int:
    return round(line.baseline / 4)


def _squeezed(line: Line) -> str:
    return "".join(line.text.lower().split())


def _key(line: Line) -> tuple[int, str]:
    """The same for a header on every page, on whichever side it has the page number."""
    return _height(line), wording(line)


def wording(line: Line) -> str:
    """A line's text without what changes from page to page."""
    return _DIGITS.sub("", _squeezed(line))
