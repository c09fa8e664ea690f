"""Bytes to text."""

import codecs
import re

from graphterm.corpus.problems import BrokenFileError
from graphterm.errors import GraphtermError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_WIDE_IN_UTF8 = re.compile(rb"[\xe2-\xef]")  # starts a Chinese character or a curly quote
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_GB2312 = re.compile(rb"(?:[\xa1-\xa3\xb0-\xd7][\xa1-\xfe])+")  # its marks and common characters
_SAMPLE_BYTES = 20_000


def decode(data: bytes, encoding: str | None) -> str:
    """The text, with no byte-order mark and with `\\n` ending its lines.

    `encoding` overrules detection, but not a file that is unmistakably Unicode: a folder of GBK
    files often holds a few of those.
    """
    if encoding:
        _check_name(encoding)
    text = _as_utf8(data)
    if text is None or (encoding and not _WIDE_IN_UTF8.search(data)):
        text = _strictly(data, encoding if encoding and data[:2] not in _MARKS else _detect(data))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")  # old Windows tools end a file with Ctrl-Z


def _check_name(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise GraphtermError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None


def _as_utf8(data: bytes) -> str | None:
    """Most files are UTF-8, and need no detector."""
    if data.count(0, 0, 100) * 4 > min(len(data), 100):  # English in UTF-16 is valid UTF-8 too
        return None
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def _detect(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the first Chinese character may come late
        include_encodings=[*_UNICODE, *_legacy_candidates(data)],
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise BrokenFileError("damaged, or not text in UTF-8, UTF-16, GBK or Big5 (see --encoding)")
    return encoding


def _legacy_candidates(data: bytes) -> list[str]:
    """What Chinese and English are saved in. GB18030 includes GBK and GB2312.

    Left to choose among all encodings, chardet takes a few GBK words for Korean or Big5, and
    damaged GBK for Windows-1252, which any bytes pass for.
    """
    runs = _HIGH_RUN.findall(data.lstrip(bytes(range(128)))[:_SAMPLE_BYTES])
    if 3 * sum(len(run) == 1 for run in runs) > 2 * len(runs):  # accents come one by one
        return ["gb18030", "big5hkscs", "cp1252"]
    # In Big5, two characters in five end in a low byte, which leaves a run of odd length.
    if sum(map(len, runs)) >= 8 and all(_GB2312.fullmatch(run) for run in runs):
        return ["gb18030"]
    return ["gb18030", "big5hkscs"]


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        place = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise BrokenFileError(f"not valid {encoding}{place} (see --encoding)") from error
