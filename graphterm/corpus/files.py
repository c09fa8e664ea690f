"""Files to bytes, and bytes to text."""

import gzip
import io
import os
from pathlib import Path, PurePath
from typing import IO

import chardet

from graphterm.corpus import limits
from graphterm.corpus.problems import BrokenFileError, naming, parsing
from graphterm.errors import GraphtermError

StrPath = str | os.PathLike[str]

# What Chinese and English are saved in. Among all of chardet's encodings, a list of a few GBK
# words is sometimes taken for Korean or Japanese. GB18030 includes GBK and GB2312.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp1252"),
)
_GZIP_SIGNATURE = b"\x1f\x8b"
_CHUNK_BYTES = 1 << 16


def read_text(path: StrPath, *, encoding: str | None = None) -> str:
    """A file's text, with no byte-order mark and with `\\n` ending its lines."""
    with naming(path):
        return decode(read_bytes(path), encoding)


def suffix_of(path: StrPath) -> str:
    """The extension that tells a file's format: `.txt` for `A.TXT.gz`."""
    return PurePath(os.fspath(path).lower().removesuffix(".gz")).suffix


def read_bytes(path: StrPath) -> bytes:
    with Path(path).open("rb") as file:
        limits.check_size(os.fstat(file.fileno()).st_size, limits.MAX_BYTES, verb="holds")
        return read_stream(file)


def read_stream(stream: IO[bytes]) -> bytes:
    """All of a stream, expanded if it is gzipped."""
    data = _read_to_limit(stream, verb="holds")
    if not data.startswith(_GZIP_SIGNATURE):
        return data
    with parsing("a gzip file"):
        return _read_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)), verb="expands to")


def _read_to_limit(stream: IO[bytes] | gzip.GzipFile, *, verb: str) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK_BYTES):
        data.write(chunk)
        limits.check_size(data.tell(), limits.MAX_BYTES, verb=verb)
    return data.getvalue()


def decode(data: bytes, encoding: str | None) -> str:
    """Bytes to text, in the given encoding or else the detected one."""
    encoding = encoding or chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the first Chinese character may come late
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    ).get("encoding")
    if encoding is None:
        raise BrokenFileError("not text in UTF-8, UTF-16, GBK or Big5; name its --encoding")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise GraphtermError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None
    except UnicodeError as error:
        place = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise BrokenFileError(f"not valid {encoding}{place}; name its --encoding") from error
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
