"""The text of a Word document: body, tables, text boxes and notes, with changes accepted."""

import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError

from graphterm.corpus import limits
from graphterm.corpus.office import checked_archive, xml_parts
from graphterm.corpus.problems import BrokenFileError, notice, parsing
from graphterm.corpus.prose import OMITTED, join_blocks
from graphterm.corpus.superscripts import raised, without_note_marks
from graphterm.corpus.symbol_font import PRIVATE_CODES, from_symbol_font

_PARAGRAPH, _TEXT, _RUN, _SYMBOL, _VALUE = map(qn, ("w:p", "w:t", "w:r", "w:sym", "w:val"))
_FORMATTING, _RUN_STYLE, _HIDDEN, _ALIGNMENT, _FONTS, _LATIN_FONT = map(
    qn, ("w:rPr", "w:rStyle", "w:vanish", "w:vertAlign", "w:rFonts", "w:ascii")
)
_STYLE = f"{qn('w:pPr')}/{qn('w:pStyle')}"
_CHARACTERS = {
    qn("w:tab"): "\t",
    qn("w:ptab"): "\t",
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


class _Look(NamedTuple):
    """The formatting that changes what a run of text says."""

    hidden: bool = False
    raised: bool = False
    symbol_font: bool = False


class _Styles(NamedTuple):
    """A document's styles, by their ids."""

    left_out: set[str]
    looks: dict[str, _Look]


def word_text(data: bytes, *, file: str) -> str:
    # `Paragraph.text` leaves out tracked insertions, content controls and text boxes.
    with parsing("a DOCX file"):
        archive = checked_archive(data)
        tags = sum(part.count(b"<") for part in xml_parts(archive))
        limits.check_count(tags, limits.MAX_WORD_TAGS, "XML tags")
        document = _open(archive)
        styles = _read_styles(document)
        roots = [document.element]
        for relation in document.part.rels.values():
            if relation.reltype in _NOTES:
                roots.append(parse_xml(relation.target_part.blob))
            elif relation.reltype == RELATIONSHIP_TYPE.A_F_CHUNK:
                notice(f"{file}: skipped an embedded page; save the file in Word to merge it in")
    return join_blocks(block for root in roots for block in _blocks(root, styles, pieces=[]))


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


def _read_styles(document: Any) -> _Styles:
    styles = _Styles(set(), {})
    for style in document.styles:
        if _LEFT_OUT_STYLE.fullmatch(style.name or ""):
            styles.left_out.add(style.style_id)
        inherited = styles.looks.get(style.element.basedOn_val, _Look())
        styles.looks[style.style_id] = _look(style.element, inherited, styles)
    return styles


def _look(element: Any, look: _Look, styles: _Styles) -> _Look:
    """`look`, as the formatting of a run or a style changes it."""
    for setting in next(element.iterchildren(_FORMATTING), ()):
        if setting.tag == _RUN_STYLE:
            look = styles.looks.get(setting.get(_VALUE), look)
        elif setting.tag == _HIDDEN:
            look = look._replace(hidden=setting.get(_VALUE) not in ("0", "false", "off"))
        elif setting.tag == _ALIGNMENT:
            look = look._replace(raised=setting.get(_VALUE) == "superscript")
        elif setting.tag == _FONTS and (font := setting.get(_LATIN_FONT)):
            look = look._replace(symbol_font=font.lower() == "symbol")
    return look


def _blocks(element: Any, styles: _Styles, *, pieces: list[str]) -> Iterator[str]:
    """The paragraphs inside `element`. Text outside them goes to `pieces`, the open paragraph."""
    look = _look(element, _Look(), styles) if element.tag == _RUN else _Look()
    for child in () if look.hidden else element:
        if child.tag in _CHARACTERS or child.tag in (_TEXT, _SYMBOL):
            text = _characters(child, look)
            pieces.append(raised(text) if look.raised else text)
        elif child.tag == _PARAGRAPH:
            style = child.find(_STYLE)
            if style is None or style.get(_VALUE) not in styles.left_out:
                own: list[str] = []
                boxed = list(_blocks(child, styles, pieces=own))
                yield without_note_marks("".join(own))
                yield from boxed
        elif child.tag not in _NOT_SHOWN:
            yield from _blocks(child, styles, pieces=pieces)


def _characters(element: Any, look: _Look) -> str:
    if element.tag == _SYMBOL:
        with parsing("a DOCX file"):
            character = chr(int(element.get(qn("w:char"), "F000"), 16))
        if element.get(qn("w:font"), "").lower() == "symbol":
            return from_symbol_font(character)
        return OMITTED if ord(character) in PRIVATE_CODES else character  # a dingbat
    text: str = _CHARACTERS.get(element.tag) or element.text or ""
    return from_symbol_font(text) if look.symbol_font else text
