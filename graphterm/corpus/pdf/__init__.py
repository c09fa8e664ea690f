"""The text of a PDF: lines from pdfium, less the running headers, joined into paragraphs."""

from itertools import groupby

from graphterm.corpus.document import PagedText
from graphterm.corpus.pdf.margins import without_running_lines
from graphterm.corpus.pdf.page_starts import page_starts
from graphterm.corpus.pdf.pages import read_pages
from graphterm.corpus.pdf.paragraphs import paragraphs
from graphterm.corpus.pdf.unreadable import UNMAPPED, sift
from graphterm.corpus.problems import UnusableFileError, notice, some
from graphterm.corpus.prose import join_blocks
from graphterm.corpus.typesetting import without_typesetting


def pdf_text(data: bytes, *, file: str) -> PagedText:
    pages = read_pages(data)
    bodies = without_running_lines([page.lines for page in pages])
    pages = [page._replace(lines=lines) for page, lines in zip(pages, bodies, strict=True)]
    readable, unreadable = sift(pages)
    text = PagedText(without_typesetting(UNMAPPED.sub(" ", join_blocks(paragraphs(readable)))))
    text.pages = page_starts(text, readable)
    if unreadable and not text.strip():
        commonest = max(unreadable, key=lambda cause: len(unreadable[cause]))
        numbers = sorted(number for numbers in unreadable.values() for number in numbers)
        raise UnusableFileError(
            f"{commonest.value[1]}, with no readable text on "
            f"{'page' if len(numbers) == 1 else 'pages'} {_listed(numbers)}; run OCR on it first"
        )
    for cause, numbers in unreadable.items():
        notice(
            f"{file}: little or no readable text on {cause.value[0]}, "
            f"which need OCR: {_listed(numbers)}"
        )
    return text


def _listed(numbers: list[int]) -> str:
    """Rising numbers, with long stretches as ranges.

    >>> _listed([1, 2, 3, 7, 8, 9, 10, 11, 12, 20])
    '1, 2, 3, 7-12, 20'
    """
    items: list[str] = []
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        stretch = [str(number) for _, number in group]
        items += [f"{stretch[0]}-{stretch[-1]}"] if len(stretch) > 5 else stretch
    return some(items, most=30)
