"""What Office files and EPUB books share: each is a zip archive of XML parts."""

import io
import zipfile
from collections.abc import Iterator

from graphterm.corpus import limits
from graphterm.corpus.problems import UnusableFileError

# Office wraps a file that has a password in the container of its older formats.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


def checked_archive(data: bytes) -> io.BytesIO:
    """The archive as a stream, once its sizes are known to be within the limits.

    The declared sizes can be trusted, since `zipfile` never returns more than them.
    """
    if data.startswith(_OLD_CONTAINER):
        raise UnusableFileError(
            "encrypted, or in an old Office format; save it as DOCX, XLSX or PPTX with no password"
        )
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    limits.check_size(sum(part.file_size for part in parts), limits.MAX_BYTES, verb="expands to")
    xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    limits.check_size(xml, limits.MAX_XML_BYTES, verb="its XML expands to")
    return io.BytesIO(data)


def xml_parts(archive: io.BytesIO) -> Iterator[bytes]:
    """For counting tags, which takes a moment where parsing them could take minutes."""
    with zipfile.ZipFile(archive) as opened:
        yield from (opened.read(name) for name in opened.namelist() if name.endswith(".xml"))
