"""The text of an HTML page, without its scripts, code, formulas and navigation.

Article extractors guess at the main content, and drop lists, tables and short clauses with the
menus. Here text goes only if the page's own markup says that it is not prose.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from graphterm.corpus import limits
from graphterm.corpus.navigation import Block, Hint, hint_of, without_navigation
from graphterm.corpus.problems import OwnOutputError, parsing
from graphterm.corpus.prose import CHINESE, OMITTED, gap_between, join_blocks, without_formulas
from graphterm.corpus.superscripts import raised, without_note_marks
from graphterm.corpus.symbol_font import from_symbol_font

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|p|pre|section"
    "|summary|table|t[dhr]|title"
)
_HEADING = re.compile("h[1-6]|dt")
_UNSEEN = re.compile(
    "script|style|template|title|noscript|iframe|svg|canvas|video|audio|r[pt]|del|xml"
)
_CONTROL = re.compile("button|select|textarea")
_CODE = re.compile("code|kbd|samp|tt|var|math|mjx-container")
_CODE_CLASS = re.compile(r"(?:^|\s)(?:katex|MathJax\w*|mwe-math-element|math (?:inline|display))")
_MARGINAL = re.compile(r"\b(?:headerlink|mw-editsection|footnote-ref(?:erence)?)\b")
_UNDISPLAYED = re.compile(r"display\s*:\s*none")
# As word processors write them when they save a page.
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_FONT = re.compile(r"(?<![\w-])font-family\s*:[\s'\"]*([^,;'\"]*)", re.IGNORECASE)
_MOST_HINTS = 20  # one inside another; each goes over all the blocks in it

_WORDING = re.compile(r"[^\W\d_]|[,，、]")  # links with commas between them are a list in prose
_SPACES = re.compile(r"[ \t\n\f]+")
_CODE_SIGN = re.compile(r"[{}<>=_\\#$]|\w\(")
_SENTENCE = re.compile(r"[a-z]{2} [a-z]+[.!?,](?:\s|$)")


class _Place(NamedTuple):
    """What the open elements say about the text inside them."""

    unseen: bool = False
    preformatted: bool = False
    link: bool = False
    heading: bool = False
    raised: bool = False
    symbol_font: bool = False
    article: bool = False


class _Element(NamedTuple):
    """What matters of an element. A page has few distinct ones, so each is judged once."""

    tag: str
    classes: str
    style: str
    face: str
    role: str
    is_link: bool

    @classmethod
    def of(cls, tag: str, attributes: Mapping[str, str]) -> "_Element":
        get = (attributes or {}).get  # lxml's empty mapping is slow
        return cls(
            tag,
            get("class", ""),
            get("style", ""),
            get("face", ""),
            get("role", tag),
            "href" in attributes,
        )


def html_text(page: str) -> str:
    # Events, not a tree: libxml2's tree drops what follows </html> or lies too deep.
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    with parsing("HTML"):
        etree.fromstring(page.encode() or b" ", parser)
    return join_blocks(block.text for block in collector.blocks)


class _Collector:
    """An lxml parser target that gathers each block's text."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._places = [_Place()]
        self._hinted: list[tuple[int, int, Hint]] = []  # an open element's depth and first block
        self._lines: list[list[str]] = [[]]  # the open block, cut at each <br>
        self._links = 0
        self._has_unlinked_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._places) > limits.MAX_HTML_NESTING:
            raise limits.too_deep(limits.MAX_HTML_NESTING)
        if tag == "meta" and _names_graphterm(attributes):
            raise OwnOutputError
        outer, element = self._places[-1], _Element.of(tag, attributes)
        inner = outer if outer.unseen else _enter(outer, element)
        if not outer.unseen:
            if _BLOCK.fullmatch(tag):
                self._end_block()
                hint = hint_of(tag, attributes, in_article=outer.article)
                if hint and tag != "body" and len(self._hinted) < _MOST_HINTS:
                    self._hinted.append((len(self._places), len(self.blocks), hint))
            elif tag == "br":
                self._lines.append([])
            elif inner.unseen and _is_omitted(outer, element):
                self._lines[-1].append(OMITTED)
            self._links += inner.link and not outer.link
        self._places.append(inner)

    def end(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag) and not self._places[-1].unseen:
            self._end_block()
        self._places.pop()
        if self._hinted and self._hinted[-1][0] == len(self._places):
            _, first, hint = self._hinted.pop()
            self.blocks[first:] = without_navigation(self.blocks[first:], hint)

    def data(self, text: str) -> None:
        place = self._places[-1]
        if not place.unseen:
            shown = from_symbol_font(text) if place.symbol_font else text
            self._lines[-1].append(raised(shown) if place.raised else shown)
            if not place.link and _WORDING.search(text):
                self._has_unlinked_text = True

    def close(self) -> None:
        self._end_block()

    def _end_block(self) -> None:
        place = self._places[-1]
        lines = [without_note_marks("".join(pieces)) for pieces in self._lines]
        is_links = not self._has_unlinked_text
        if place.preformatted:
            text = "\n".join(lines)
            wanted = _is_prose(text)
        else:
            text = "\n".join(_flow(without_formulas(line)) for line in lines)
            wanted = place.heading or not (is_links and self._links > 2)  # a row of links is a menu
        if wanted and text:
            self.blocks.append(Block(text.strip(), is_links, place.heading))
        self._lines, self._links, self._has_unlinked_text = [[]], 0, False


@lru_cache(maxsize=1024)
def _enter(outer: _Place, element: _Element) -> _Place:
    tag, style = element.tag, element.style
    if tag in ("html", "body"):
        return outer
    if (
        _UNSEEN.fullmatch(tag)
        or _is_omitted(outer, element)
        or _MARGINAL.search(element.classes)
        # Pages fold away whole sections until a click; only hidden scraps are left out.
        or (tag == "span" and _UNDISPLAYED.search(style))
    ):
        return outer._replace(unseen=True)
    font = match[1] if (match := _FONT.search(style)) else element.face
    return _Place(
        preformatted=outer.preformatted or tag == "pre",
        link=element.is_link if tag == "a" else outer.link,
        heading=bool(_HEADING.fullmatch(tag)) or (outer.heading and tag != "li"),
        raised=outer.raised or tag == "sup" or bool(_RAISED.search(style)),
        symbol_font=font.strip().lower() == "symbol" if font else outer.symbol_font,
        article=outer.article or element.role in ("main", "article"),
    )


def _names_graphterm(meta: Mapping[str, str]) -> bool:
    generator = meta.get("content", "").lower().split()[:1]
    return meta.get("name", "").lower() == "generator" and generator == ["graphterm"]


def _is_omitted(outer: _Place, element: _Element) -> bool:
    """Code, a formula or a control. But a heading that unfolds its section is often a button."""
    if _CONTROL.fullmatch(element.tag):
        return not (outer.heading and element.tag == "button")
    return bool(_CODE.fullmatch(element.tag) or _CODE_CLASS.search(element.classes))


def _flow(line: str) -> str:
    """Collapse white space as a browser does."""

    def collapsed(match: re.Match[str]) -> str:
        if "\n" not in match[0]:
            return " "
        start, end = match.span()
        return gap_between(line[max(start - 2, 0) : start], line[end : end + 2])

    return _SPACES.sub(collapsed, line).strip()


def _is_prose(block: str) -> bool:
    """Whether a preformatted block is running text, as in old pages and indented Chinese."""
    chinese = CHINESE.subn("", block)[1]
    if _CODE_SIGN.subn("", block)[1] * 100 > len(block) + 4 * chinese:
        return False
    return 4 * chinese > len(block.strip()) or bool(_SENTENCE.search(block))
