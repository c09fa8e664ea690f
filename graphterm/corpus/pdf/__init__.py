"""The text of a PDF: lines from pdfium, less the running headers, joined into paragraphs."""

import re

from graphterm.corpus.pdf.lines import read_pages
from graphterm.corpus.pdf.margins import without_running_lines
from graphterm.corpus.pdf.paragraphs import paragraphs
from graphterm.corpus.problems import UnusableFileError, notice, some
from graphterm.corpus.prose import join_blocks

# What glyphs come out as when their font does not say which characters they are.
_UNMAPPED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


def pdf_text(data: bytes, *, file: str) -> str:
    pages, with_pictures = read_pages(data)
    pages = without_running_lines(pages)
    scanned = [str(number + 1) for number in with_pictures if not pages[number]]
    text = join_blocks(paragraphs(pages))
    if scanned and not text:
        raise UnusableFileError("a scanned PDF, with no text; run OCR on it first")
    legible, unmapped = _UNMAPPED.subn(" ", text)
    if 5 * unmapped > len(text):
        raise UnusableFileError("a PDF whose fonts hide their characters; run OCR on it first")
    if scanned:
        notice(f"{file}: skipped scanned pages, which need OCR: {some(scanned)}")
    return legible
