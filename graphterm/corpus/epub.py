"""The text of an EPUB book: its pages in reading order, each read as HTML.

The one established library, EbookLib, is under the AGPL.
"""

import posixpath
import zipfile
from urllib.parse import unquote

from lxml import etree

from graphterm.corpus.encodings import decode
from graphterm.corpus.html import html_text
from graphterm.corpus.office import checked_archive
from graphterm.corpus.problems import UnusableFileError, notice, parsing, some
from graphterm.corpus.prose import join_blocks

_ENCRYPTION = "META-INF/encryption.xml"


def epub_text(data: bytes, *, file: str) -> str:
    with parsing("an EPUB file"), zipfile.ZipFile(checked_archive(data)) as book:
        spine = _spine(book)
        if _ENCRYPTION in book.namelist():  # often only its fonts are
            locked = _xml(book, _ENCRYPTION).iter("{*}CipherReference")
            if any(unquote(part.get("URI", "")) in spine for part in locked):
                raise UnusableFileError("encrypted (DRM)")
        if others := [name for name, kind in spine.items() if "html" not in kind]:
            notice(f"{file}: skipped pages that are not HTML: {some(others)}")
        pages = (book.read(name) for name, kind in spine.items() if "html" in kind)
        return join_blocks(html_text(decode(page, None)) for page in pages)


def _spine(book: zipfile.ZipFile) -> dict[str, str]:
    """Each page's name and media type, without the table of contents."""
    path = _xml(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package, spine = _xml(book, path), {}
    items = {item.get("id"): item for item in package.iter("{*}item")}
    for reference in package.iter("{*}itemref"):
        item = items[reference.get("idref")]
        if "nav" not in item.get("properties", "").split():
            name = posixpath.join(posixpath.dirname(path), unquote(item.get("href")))
            spine[posixpath.normpath(name)] = item.get("media-type", "html")
    return spine


def _xml(book: zipfile.ZipFile, name: str) -> etree._Element:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False))
