"""Pages whose text cannot be read without OCR: scans, outlines, and fonts with no characters."""

import re
from collections import Counter, defaultdict
from enum import Enum

from graphterm.corpus.pdf.lines import Line
from graphterm.corpus.pdf.margins import wording
from graphterm.corpus.pdf.pages import Page

# What glyphs come out as when their font does not say which characters they are.
UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")

_CAPTION = re.compile(r"(?:fig(?:ure|\.)?|plate|[图圖]) ?[A-Z]?\d", re.IGNORECASE)
_LITTLE_TEXT = 120  # bytes of UTF-8: some twenty words in either language
_LARGE_PICTURE, _WHOLE_PAGE = 0.5, 0.85  # shares of the page
_OUTLINED_WORD, _OUTLINED_LINE = 100, 1500  # segments
_MOST_STAMPED = 2  # more pictures than this, each with words of its own, are an album or slides


class Cause(Enum):
    """What such pages are called, and what a file with no others is called."""

    SCAN = "scanned pages", "a scanned PDF"
    OUTLINES = "pages drawn as outlines", "a PDF drawn as outlines"
    FONTS = "pages whose fonts hide their characters", "a PDF whose fonts hide their characters"


def sift(pages: list[Page]) -> tuple[list[list[Line]], dict[Cause, list[int]]]:
    """Each page's readable lines, less the stamps on scans, and the unreadable pages' numbers."""
    unstamped = _without_recurring_stamps(pages)
    backgrounds = _backgrounds(unstamped)
    causes = [_cause(page, is_background=page.pictures in backgrounds) for page in unstamped]
    stamped_once = {
        index
        for index, page in enumerate(unstamped)
        if causes[index] is Cause.SCAN and page.pictured >= _WHOLE_PAGE
        if page.lines and _has_little_text(page)
    }
    if len(stamped_once) > _MOST_STAMPED:
        stamped_once = set()
    readable = [page.lines for page in pages]
    unreadable = defaultdict(list)
    for index, cause in enumerate(causes):
        if cause:
            unreadable[cause].append(index + 1)
            has_text = cause is not Cause.FONTS and index not in stamped_once
            readable[index] = unstamped[index].lines if has_text else []
    return readable, unreadable


def _without_recurring_stamps(pages: list[Page]) -> list[Page]:
    """Drop the lines that most pictures of pages have, wherever on the page they stand."""
    suspects = [page for page in pages if _may_picture_text(page) and page.lines]
    counts = Counter(key for page in suspects for key in set(map(wording, page.lines)))
    stamps = {key for key, count in counts.items() if count > max(1, len(suspects) / 4)}
    return [
        page._replace(lines=[line for line in page.lines if wording(line) not in stamps])
        if _may_picture_text(page)
        else page
        for page in pages
    ]


def _may_picture_text(page: Page) -> bool:
    large = page.pictured >= _LARGE_PICTURE or page.outline_segments >= _OUTLINED_LINE
    return large and not page.has_ocr and not any(_CAPTION.match(line.text) for line in page.lines)


def _backgrounds(pages: list[Page]) -> set[int]:
    """The pictures that lie behind the words of several pages, as on slides."""
    counts = Counter(page.pictures for page in pages if page.lines and page.pictured)
    return {pictures for pictures, count in counts.items() if count > 1}


def _cause(page: Page, *, is_background: bool) -> Cause | None:
    text = "".join(line.text for line in page.lines)
    if not text:
        if page.outline_segments >= _OUTLINED_WORD and page.pictured < _LARGE_PICTURE:
            return Cause.OUTLINES
        return Cause.SCAN if page.pictured else None
    if _is_garbled(text, guessed=page.guessed_characters):
        return Cause.FONTS
    if not _may_picture_text(page):
        return None
    if page.pictured >= _WHOLE_PAGE and not is_background:
        return Cause.SCAN
    if not _has_little_text(page):
        return None
    if page.outline_segments >= _OUTLINED_LINE:
        return Cause.OUTLINES
    return None if is_background else Cause.SCAN


def _has_little_text(page: Page) -> bool:
    return sum(len(line.text.encode()) for line in page.lines) <= _LITTLE_TEXT


def _is_garbled(text: str, *, guessed: bool) -> bool:
    if 5 * len(UNMAPPED.findall(text)) > len(text):
        return True
    # pdfium's guess is the glyph's number. That is right for TeX's bitmap fonts, which go by ASCII.
    return guessed and 3 * len(re.findall("[a-z]", text)) < sum(map(str.isalpha, text))
