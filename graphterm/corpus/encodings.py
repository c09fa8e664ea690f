"""Bytes to text."""

import codecs
import re

from graphterm.corpus.problems import BrokenFileError
from graphterm.errors import GraphtermError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OWN_SCRIPTS = ("gb18030", "big5hkscs", "cp1252")
# Text in these is decoded like any other, and then left out under the name of its language.
_OTHER_SCRIPTS = (
    *("cp949", "cp932", "euc_jis_2004", "iso2022_jp_2", "iso2022_kr"),
    *("cp1251", "koi8-r", "cp866", "iso8859-5", "cp1253", "cp1255", "cp1256", "cp874"),
)
# Any bytes pass for most of those. Damaged files and a few rare characters stay below this.
_CONFIDENT = 0.08
_SHIFT = re.compile(rb"\x1b\$[@B)]")  # ISO 2022 writes Japanese and Korean in ASCII bytes
_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_WIDE_IN_UTF8 = re.compile(rb"[\xe2-\xef]")  # starts a Chinese character or a curly quote
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
# Text made of ASCII and each encoding's punctuation and everyday characters, perhaps cut short.
_COMMON_GB = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xa3\xb0-\xd7](?:[\xa1-\xfe]|\Z))*+")
_COMMON_BIG5 = re.compile(rb"(?:[\0-\x7f]|\xa1[@-~]|[\xa2-\xc6](?:[@-\xfe]|\Z))*+")
# English from a Chinese system has only GB's rows of punctuation, symbols, Greek and accents.
_ENGLISH_GB = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xa3\xa6\xa8](?:[\xa1-\xfe]|\Z)|\xa8[@-~])*+")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
_SAMPLE_BYTES = 20_000
_TELLING_BYTES = 30  # outside ASCII: from this many on, they are judged without the English
_NOT_ASCII = re.compile(rb"[\x80-\xff][@-\xff]*")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,40}[mK]")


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
    # Old Windows tools end a file with Ctrl-Z.
    return without_colours(text.lstrip("\ufeff").rstrip("\x1a"))


def without_colours(text: str) -> str:
    """Text saved from a terminal holds its colour codes, whose `32m` would join the next word."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def _check_name(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise GraphtermError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None


def _as_utf8(data: bytes) -> str | None:
    """Most files are UTF-8, and need no detector."""
    if data.count(0, 0, 100) * 4 > min(len(data), 100):  # English in UTF-16 is valid UTF-8 too
        return None
    if b"\x1b" in data and data.isascii() and _SHIFT.search(data):
        return None
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def _detect(data: bytes) -> str:
    import chardet

    # From the first byte that is not ASCII, which may come later than chardet looks.
    telling = data if 0 in data[:100] else data.lstrip(bytes(range(128)))
    if other := _other_script(telling[:_SAMPLE_BYTES] or data):
        return other
    candidates = _legacy_candidates(telling[:_SAMPLE_BYTES])
    encoding = chardet.detect(
        data if "cp1252" in candidates else telling,
        include_encodings=[*_UNICODE, *candidates],
        no_match_encoding=candidates[0] if len(candidates) == 1 else None,
        compat_names=False,
    )["encoding"]
    if encoding is None or (encoding == "gb18030" and _is_misread(telling[:_SAMPLE_BYTES])):
        raise BrokenFileError("damaged, or not text in UTF-8, UTF-16, GBK or Big5 (see --encoding)")
    return encoding


def _other_script(sample: bytes) -> str | None:
    """The encoding, if it is clearly one of a script other than Chinese and Latin."""
    import chardet

    words = b" ".join(_NOT_ASCII.findall(sample))[:1000]
    is_telling = sum(len(run) for run in _HIGH_RUN.findall(words) if len(run) > 1) >= _TELLING_BYTES
    best = chardet.detect(
        words if is_telling else sample,
        include_encodings=[*_UNICODE, *_OWN_SCRIPTS, *_OTHER_SCRIPTS],
        no_match_encoding=None,
        compat_names=False,
    )
    is_clear = best["encoding"] in _OTHER_SCRIPTS and best["confidence"] > _CONFIDENT
    return best["encoding"] if is_clear else None


def _legacy_candidates(sample: bytes) -> list[str]:
    """What Chinese and English are saved in. GB18030 includes GBK and GB2312.

    Left to choose among all encodings, chardet takes a few GBK words for Korean or Big5, and
    damaged GBK for Windows-1252, which any bytes pass for.
    """
    runs = _HIGH_RUN.findall(sample)
    if 2 * sum(len(run) == 1 for run in runs) >= len(runs):  # accents come one by one
        return list(_OWN_SCRIPTS)
    if _ENGLISH_GB.fullmatch(sample):
        return ["gb18030"]
    gb, big5 = bool(_COMMON_GB.fullmatch(sample)), bool(_COMMON_BIG5.fullmatch(sample))
    return ["gb18030", "big5hkscs"] if gb == big5 else ["gb18030" if gb else "big5hkscs"]


def _is_misread(sample: bytes) -> bool:
    """Whether it is damaged Big5. That is valid GB18030, but in its private-use characters."""
    private = _PRIVATE_USE.findall(sample.decode("gb18030", "ignore"))
    return len(private) > 3 + 0.02 * sum(map(len, _HIGH_RUN.findall(sample)))


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        place = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise BrokenFileError(f"not valid {encoding}{place} (see --encoding)") from error
