"""The text of a Word document: body, tables, text boxes and notes, with changes accepted."""

import re
from collections.abc import Iterator
from typing import IO, Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError

from graphterm.corpus import limits
from graphterm.corpus.office import checked_archive, xml_parts
from graphterm.corpus.problems import BrokenFileError, notice, parsing
from graphterm.corpus.prose import OMITTED, join_blocks

_PARAGRAPH, _TEXT, _RUN, _VALUE = map(qn, ("w:p", "w:t", "w:r", "w:val"))
_STYLE = f"{qn('w:pPr')}/{qn('w:pStyle')}"
_HIDDEN = f"{qn('w:rPr')}/{qn('w:vanish')}"
_CHARACTERS = {
    qn("w:tab"): "\t",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
    qn("m:oMath"): OMITTED,
    qn("w:object"): OMITTED,
}
_NOT_SHOWN = {
    *map(qn, ("w:pPr", "w:rPr", "w:del", "w:moveFrom", "w:rt")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a text box's copy
}
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
# A table of contents only repeats the headings, with page numbers.
_LEFT_OUT_STYLE = re.compile(r"toc \d|source code", re.IGNORECASE)


def word_text(data: bytes, *, file: str) -> str:
    # `Paragraph.text` leaves out tracked insertions, content controls and text boxes.
    with parsing("a DOCX file"):
        archive = checked_archive(data)
        tags = sum(part.count(b"<") for part in xml_parts(archive))
        limits.check_count(tags, limits.MAX_WORD_TAGS, "XML tags")
        document = _open(archive)
        left_out = {s.style_id for s in document.styles if _LEFT_OUT_STYLE.fullmatch(s.name or "")}
        roots = [document.element]
        for relation in document.part.rels.values():
            if relation.reltype in _NOTES:
                roots.append(parse_xml(relation.target_part.blob))
            elif relation.reltype == RELATIONSHIP_TYPE.A_F_CHUNK:
                notice(f"{file}: skipped an embedded page; save the file in Word to merge it in")
    return join_blocks(block for root in roots for block in _blocks(root, left_out, pieces=[]))


def _open(archive: IO[bytes]) -> Any:
    try:
        return docx.Document(archive)
    except XMLSyntaxError as error:
        # libxml2 has limits of its own, and words them for programmers.
        if "Excessive depth" in error.msg:
            raise limits.too_deep(limits.MAX_WORD_NESTING) from error
        if "text node" in error.msg.lower():
            limit = f"{limits.MAX_WORD_RUN_BYTES / 1e6:g} MB"
            raise BrokenFileError(f"has a run of text past the limit of {limit}") from error
        raise


def _blocks(element: Any, left_out: set[str], *, pieces: list[str]) -> Iterator[str]:
    """The paragraphs inside `element`. Text outside them goes to `pieces`, the open paragraph."""
    for child in element:
        if child.tag == _TEXT:
            pieces.append(child.text or "")
        elif child.tag in _CHARACTERS:
            pieces.append(_CHARACTERS[child.tag])
        elif child.tag == _PARAGRAPH:
            style = child.find(_STYLE)
            if style is None or style.get(_VALUE) not in left_out:
                own: list[str] = []
                boxed = list(_blocks(child, left_out, pieces=own))
                yield "".join(own)
                yield from boxed
        elif child.tag not in _NOT_SHOWN and not (child.tag == _RUN and _is_hidden(child)):
            yield from _blocks(child, left_out, pieces=pieces)


def _is_hidden(run: Any) -> bool:
    mark = run.find(_HIDDEN)
    return mark is not None and mark.get(_VALUE) not in ("0", "false", "off")
