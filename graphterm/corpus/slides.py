"""The text of a PowerPoint file: each slide's shapes, tables and diagrams, and then its notes."""

from collections.abc import Iterator
from typing import Any

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from graphterm.corpus import limits
from graphterm.corpus.office import checked_archive, xml_parts
from graphterm.corpus.problems import parsing
from graphterm.corpus.prose import OMITTED, join_blocks
from graphterm.corpus.superscripts import raised, without_note_marks

_PARAGRAPH, _RUN, _BREAK, _TEXT, _LOOK = map(qn, ("a:p", "a:r", "a:br", "a:t", "a:rPr"))
_FORMULA = "{http://schemas.microsoft.com/office/drawing/2010/main}m"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a copy
_SHAPE, _PLACEHOLDER = qn("p:sp"), "/".join(map(qn, ("p:nvSpPr", "p:nvPr", "p:ph")))
_MARGINS = ("hdr", "ftr", "dt", "sldNum")


def slides_text(data: bytes) -> str:
    # `Slide.shapes` leaves out diagrams, and any shape that holds a formula.
    with parsing("a PPTX file"):
        archive = checked_archive(data)
        tags = sum(part.count(b"<") for part in xml_parts(archive))
        limits.check_count(tags, limits.MAX_WORD_TAGS, "XML tags")
        roots = (root for slide in pptx.Presentation(archive).slides for root in _parts(slide))
        return join_blocks(block for root in roots for block in _blocks(root))


def _parts(slide: Any) -> Iterator[Any]:
    yield slide.element
    for relation in slide.part.rels.values():
        if relation.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA:  # SmartArt
            yield parse_xml(relation.target_part.blob)
    if slide.has_notes_slide:
        yield slide.notes_slide.element


def _blocks(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == _PARAGRAPH:
            yield without_note_marks("".join(map(_piece, child)))
        elif child.tag != _FALLBACK and not _is_margin(child):
            yield from _blocks(child)


def _is_margin(element: Any) -> bool:
    placeholder = element.find(_PLACEHOLDER) if element.tag == _SHAPE else None
    return placeholder is not None and placeholder.get("type") in _MARGINS


def _piece(element: Any) -> str:
    if element.tag != _RUN:
        return {_BREAK: "\n", _FORMULA: OMITTED}.get(element.tag, "")
    text, look = element.findtext(_TEXT, ""), element.find(_LOOK)
    is_raised = look is not None and float(look.get("baseline", "0").rstrip("%")) > 0
    return raised(text) if is_raised else text
