"""Which reader a file goes to. Each format's library is imported when a file needs it."""

import re

from graphterm.corpus import headings, own_output
from graphterm.corpus.encodings import decode
from graphterm.corpus.json_records import JSON_SUFFIXES, parse_records
from graphterm.corpus.problems import UnusableFileError
from graphterm.corpus.records import texts_of_records, texts_of_sheets
from graphterm.corpus.tables import TABLE_SUFFIXES, parse_sheets
from graphterm.corpus.translations import MEMORY_SUFFIXES, memory_texts
from graphterm.corpus.typesetting import without_typesetting

_PLAIN = (".txt", ".text")
_MARKDOWN = (".md", ".markdown")
_HTML = (".html", ".htm", ".xhtml", ".shtml")
RECORD_SUFFIXES = (*TABLE_SUFFIXES, *JSON_SUFFIXES, *MEMORY_SUFFIXES)
SUFFIXES = (*_PLAIN, *_MARKDOWN, *_HTML, ".pdf", ".docx", ".pptx", ".epub", *RECORD_SUFFIXES)

_SAVE_AS = {".doc": "DOCX", ".rtf": "DOCX", ".odt": "DOCX", ".wps": "DOCX", ".caj": "PDF"}
_SAVE_AS |= {".xls": "XLSX", ".ods": "XLSX", ".et": "XLSX", ".ppt": "PPTX", ".odp": "PPTX"}
_SAVE_AS |= {".sdltm": "TMX", ".mqxlz": "MQXLIFF", ".mo": "PO"}
_SIGNATURES = {
    ".pdf": re.compile(rb"%PDF-"),
    ".jsonl": re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:\[\s*+)?\{\s*"'),
    ".html": re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:!doctype html|html)", re.IGNORECASE),
}


def unusable_type(suffix: str) -> UnusableFileError:
    hint = f"; save it as {_SAVE_AS[suffix]}" if suffix in _SAVE_AS else ""
    return UnusableFileError(f"not a type of file that graphterm reads{hint}")


def guess_suffix(data: bytes) -> str:
    """The format of what has no extension to tell it, such as standard input."""
    return next((suffix for suffix, start in _SIGNATURES.items() if start.match(data)), ".txt")


def read_prose(data: bytes, suffix: str, *, encoding: str | None, file: str) -> str:
    """The text of a file that is one document."""
    if suffix == ".pdf":
        from graphterm.corpus.pdf import pdf_text

        return pdf_text(data, file=file)
    text = _text(data, suffix, encoding, file)
    # Plain text stays as the user has it, so that contexts and offsets are true of their file.
    return text if suffix in _PLAIN else without_typesetting(text)


def _text(data: bytes, suffix: str, encoding: str | None, file: str) -> str:
    if suffix == ".pptx":
        from graphterm.corpus.slides import slides_text

        return slides_text(data)
    if suffix == ".epub":
        from graphterm.corpus.epub import epub_text

        return epub_text(data, file=file)
    if suffix == ".docx":
        from graphterm.corpus.word import word_text

        return word_text(data, file=file)
    text = decode(data, encoding)
    own_output.check_text(text)
    if suffix in _MARKDOWN:
        from graphterm.corpus.markdown import markdown_text

        return markdown_text(text)
    if suffix in _HTML:
        from graphterm.corpus.html import html_text

        return html_text(text)
    return text


def read_records(
    data: bytes, suffix: str, *, encoding: str | None, text_column: str | None, file: str
) -> list[tuple[str, str]]:
    """The ids and texts of a file that has a document in each row, object or language."""
    if suffix in MEMORY_SUFFIXES:
        return memory_texts(data, suffix, encoding=encoding, file=file)
    if suffix in JSON_SUFFIXES:
        records = parse_records(decode(data, encoding), bare=headings.TEXT)
        return texts_of_records(records, text_column=text_column, file=file)
    return texts_of_sheets(parse_sheets(data, suffix, encoding), text_column=text_column, file=file)
