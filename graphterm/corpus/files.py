"""Files to bytes, within the limit on their size."""

import gzip
import io
import os
from typing import IO

from graphterm.corpus import limits
from graphterm.corpus.encodings import decode
from graphterm.corpus.problems import naming, parsing

StrPath = str | os.PathLike[str]

_GZIP_SIGNATURE = b"\x1f\x8b"
_CHUNK_BYTES = 1 << 16


def read_text(path: StrPath, *, encoding: str | None = None) -> str:
    """A file's text, with no byte-order mark and with `\\n` ending its lines."""
    with naming(path):
        return decode(read_bytes(path), encoding)


def suffix_of(path: StrPath) -> str:
    """The extension that tells a file's format: `.txt` for `A.TXT.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]  # noqa: PTH122 (speed)


def read_bytes(path: StrPath) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (speed)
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
