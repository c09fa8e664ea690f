"""The units of TMX and of XLIFF 1 and 2, parsed one at a time."""

import html
import re
from collections.abc import Iterator

from lxml import etree

from graphterm.corpus.language_names import Named, language_of
from graphterm.corpus.problems import BrokenFileError, parsing, shorten
from graphterm.corpus.prose import OMITTED
from graphterm.corpus.translations.units import Unit, plain

_ROOT = re.compile(r"<(?:\w+:)?(?:tmx|xliff)[\s>/]")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# XML forbids control characters, but tools copy them from Word, where 1E and 1F are hyphens.
_CONTROL = re.compile(
    r"[\0-\x08\v\f\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[\da-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)
_HYPHENS = {"\x1e": "-", "&#x1e;": "-", "&#30;": "-", "\x1f": "", "&#x1f;": "", "&#31;": ""}
_CHUNK = 1 << 16

# These hold the original file's code, or nothing. Any other inline element holds text.
_FORMATTING = frozenset(("bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec"))
_PLACEHOLDERS = frozenset(("ph", "x"))
_LINE_BREAK = re.compile(r"(?<![a-z])(?:lb|br|tab)(?![a-z])|mq:ch val=\"(?:\s|&#(?:9|10|13);)")
_CONFIRMED = ("translated", "reviewed", "final", "signed-off")


def xml_units(text: str) -> Iterator[Unit]:
    if not (root := _ROOT.search(text)):
        raise BrokenFileError("not TMX or XLIFF: it has neither <tmx> nor <xliff>")
    if "<!ENTITY" in text[: root.start()]:
        raise BrokenFileError("declares XML entities, which graphterm does not expand")
    with parsing("a TMX or XLIFF file"):
        for element in _elements(text):
            name = _name(element)
            if name == "tu":
                yield [_variant(tuv) for tuv in element.iterchildren("{*}tuv")]
            elif element.get("restype") != "x-gettext-domain-header":
                yield from _segments(element)


def _elements(text: str) -> Iterator[etree._Element]:
    """Each unit, which is freed once it has been read."""
    parser = etree.XMLPullParser(
        tag=("{*}tu", "{*}trans-unit", "{*}segment"),
        encoding="utf-8",
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,  # SDLXLIFF embeds the whole original file
    )
    text = _CONTROL.sub(lambda match: _HYPHENS.get(match[0].lower(), " "), text.lstrip())
    for start in range(0, len(text), _CHUNK):
        parser.feed(text[start : start + _CHUNK].encode())
        for _, element in parser.read_events():
            yield element
            element.clear()
            for done in (element, element.getparent()):  # the parent may wrap this unit alone
                while done.getprevious() is not None and done.getparent() is not None:
                    del done.getparent()[0]
    parser.close()


def _variant(tuv: etree._Element) -> tuple[Named, str]:
    code = tuv.get(_LANGUAGE) or tuv.get("lang", "")  # as TMX 1.1 has it
    return language_of(code), _text(_child(tuv, "seg"))


def _segments(unit: etree._Element) -> Iterator[Unit]:
    """Only a unit's own children count: suggestions and older versions lie deeper."""
    source, target = _child(unit, "source"), _child(unit, "target")
    languages = _languages(unit, source, target)
    if _is_fuzzy(unit, target):
        target = None
    sources, targets = _marked(_child(unit, "seg-source")), _marked(target)
    if not sources or (not targets and _text(target)):
        sources, targets = {"": source}, {"": target}
    for status in unit.iterfind("{*}seg-defs/{*}seg"):  # SDLXLIFF has one for each segment
        is_draft = status.get("conf", "Draft") == "Draft"
        if is_draft and status.get("origin") == "tm" and _is_partial(status.get("percent")):
            targets.pop(status.get("id", "").replace(" ", "_x0020_"), None)
    for key, segment in sources.items():
        yield list(zip(languages, (_text(segment), _text(targets.get(key))), strict=True))


def _languages(
    unit: etree._Element, source: etree._Element | None, target: etree._Element | None
) -> list[Named]:
    # XLIFF 1 declares them on each file, and XLIFF 2 on the root.
    is_first = _name(unit) == "trans-unit"
    holder = next(unit.iterancestors("{*}file" if is_first else "{*}xliff"), unit)
    keys = ("source-language", "target-language") if is_first else ("srcLang", "trgLang")
    return [
        language_of((side is not None and side.get(_LANGUAGE)) or holder.get(key, ""))
        for side, key in zip((source, target), keys, strict=True)
    ]


def _is_fuzzy(unit: etree._Element, target: etree._Element | None) -> bool:
    """Whether the target was filled in from a similar source, and nobody has worked on it."""
    if unit.get("{MQXliff}status", "").lower() == "pretranslated":
        return _is_partial(unit.get("{MQXliff}percent"))
    return (
        target is not None
        and target.get("state-qualifier") == "fuzzy-match"
        and target.get("state") not in _CONFIRMED
    )


def _is_partial(percent: str | None) -> bool:
    return bool(re.fullmatch(r"[1-9]\d", percent or ""))


def _marked(side: etree._Element | None) -> dict[str, etree._Element | None]:
    marks = () if side is None else side.iter("{*}mrk")
    segments = (mark for mark in marks if mark.get("mtype") == "seg")
    return {mark.get("mid", str(place)): mark for place, mark in enumerate(segments)}


def _text(segment: etree._Element | None) -> str:
    if segment is None:
        return ""
    if not len(segment):
        return plain(segment.text or "")
    # A `sub` is text inside the code, such as a footnote or a picture's description.
    flows = (segment, *segment.iter("{*}sub"))
    return plain("\n\n".join("".join(_pieces(flow)) for flow in flows))


def _pieces(element: etree._Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag is etree.Entity:
            if (character := html.unescape(child.text)) == child.text:
                raise BrokenFileError(f"line {element.sourceline}: unknown {shorten(child.text)}")
            yield character
        elif (name := _name(child)) in _PLACEHOLDERS:
            said = " ".join((child.text or "", *child.values()))
            yield "\n\n" if _LINE_BREAK.search(said) else OMITTED
        elif name == "cp":  # a control character
            yield " "
        elif name not in _FORMATTING and not _is_deleted(child):
            yield from _pieces(child)
        yield child.tail or ""


def _is_deleted(mark: etree._Element) -> bool:
    """A tracked deletion, as Trados and memoQ write it."""
    kind = mark.get("mtype", "")
    return (
        kind in ("x-sdl-deleted", "x-sdl-feedback-deleted") or mark.get("{MQXliff}tctype") == "del"
    )


def _child(element: etree._Element, name: str) -> etree._Element | None:
    return next(element.iterchildren("{*}" + name), None)


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]
