"""The text of an HTML page, without its scripts, code, formulas and navigation.

Article extractors guess at the main content, and drop lists, tables and short clauses with the
menus. Here text goes only if the page's own markup says that it is not prose.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from graphterm.corpus import limits
from graphterm.corpus.problems import OwnOutputError, parsing
from graphterm.corpus.prose import (
    CHINESE,
    ENDS_SENTENCE,
    OMITTED,
    gap_between,
    join_blocks,
    without_formulas,
)

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|p|pre|section"
    "|summary|table|t[dhr]|title"
)
_UNSEEN = re.compile(
    "script|style|template|title|noscript|iframe|svg|canvas|video|audio|button|select|textarea"
    "|r[pt]|del|xml"
)
_CODE = re.compile("code|kbd|samp|tt|var|math|mjx-container")
_CODE_CLASS = re.compile(r"(?:^|\s)(?:katex|MathJax\w*|mwe-math-element|math (?:inline|display))")
_MARGINAL = re.compile(r"\b(?:headerlink|mw-editsection|footnote-ref(?:erence)?)\b")
_UNDISPLAYED = re.compile(r"display\s*:\s*none")

# Named as navigation: only whole sentences stay. The name may be wrong or the tag left open.
_NAVIGATION = frozenset(("nav", "navbar", "navigation", "breadcrumb", "breadcrumbs"))
_FOOTER = frozenset(("footer", "contentinfo", "copyright"))
_COPYRIGHT = re.compile("©|copyright|all rights reserved|版权所有|版權所有", re.IGNORECASE)
# Perhaps navigation, perhaps a wrapper around the whole page: only bare links go.
_NEAR_NAVIGATION = re.compile("nav|menu|side|header|banner|foot|crumb|toc\\b|pagination")

_LETTER = re.compile(r"[^\W\d_]")
_SPACES = re.compile(r"[ \t\n\f]+")
_CODE_SIGN = re.compile(r"[{}<>=_\\#$]|\w\(")
_SENTENCE = re.compile(r"[a-z]{2} [a-z]+[.!?,](?:\s|$)")


class _Place(NamedTuple):
    """What the open elements say about the text inside them."""

    unseen: bool = False
    preformatted: bool = False
    link: bool = False
    article: bool = False
    navigation: bool = False
    near_navigation: bool = False


def html_text(page: str) -> str:
    # Events, not a tree: libxml2's tree drops what follows </html> or lies too deep.
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    with parsing("HTML"):
        etree.fromstring(page.encode() or b" ", parser)
    return join_blocks(collector.blocks)


class _Collector:
    """An lxml parser target that gathers each block's text."""

    def __init__(self) -> None:
        self.blocks: list[str] = []
        self._places = [_Place()]
        self._lines: list[list[str]] = [[]]  # the open block, cut at each <br>
        self._links = 0
        self._has_unlinked_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._places) > limits.MAX_HTML_NESTING:
            raise limits.too_deep(limits.MAX_HTML_NESTING)
        if tag == "meta" and _names_graphterm(attributes):
            raise OwnOutputError
        outer = self._places[-1]
        inner = outer if outer.unseen else _enter(outer, tag, attributes)
        if not outer.unseen:
            if _BLOCK.fullmatch(tag):
                self._end_block()
            elif tag == "br":
                self._lines.append([])
            elif _is_code(tag, attributes):
                self._lines[-1].append(OMITTED)
            self._links += inner.link and not outer.link
        self._places.append(inner)

    def end(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag) and not self._places[-1].unseen:
            self._end_block()
        self._places.pop()

    def data(self, text: str) -> None:
        place = self._places[-1]
        if not place.unseen:
            self._lines[-1].append(text)
            if not place.link and _LETTER.search(text):
                self._has_unlinked_text = True

    def close(self) -> None:
        self._end_block()

    def _end_block(self) -> None:
        place = self._places[-1]
        lines = ["".join(pieces) for pieces in self._lines]
        if place.preformatted:
            block = "\n".join(lines)
            wanted = _is_prose(block)
        else:
            block = "\n".join(_flow(without_formulas(line)) for line in lines)
            wanted = not self._is_navigation(block.strip(), place)
        if wanted and block:
            self.blocks.append(block)
        self._lines, self._links, self._has_unlinked_text = [[]], 0, False

    def _is_navigation(self, block: str, place: _Place) -> bool:
        if not self._has_unlinked_text:
            return place.navigation or place.near_navigation or self._links > 2
        return place.navigation and (
            not ENDS_SENTENCE.search(block[-3:]) or bool(_COPYRIGHT.search(block))
        )


def _enter(outer: _Place, tag: str, attributes: Mapping[str, str]) -> _Place:
    if tag in ("html", "body"):
        return outer
    if (
        _UNSEEN.fullmatch(tag)
        or _is_code(tag, attributes)
        or _MARGINAL.search(attributes.get("class", ""))
        # Pages fold away whole sections until a click; only hidden scraps are left out.
        or (tag == "span" and _UNDISPLAYED.search(attributes.get("style", "")))
    ):
        return outer._replace(unseen=True)
    if tag == "a":
        return outer._replace(link="href" in attributes)
    if not _BLOCK.fullmatch(tag):
        return outer
    names = " ".join([tag, *(attributes.get(key, "") for key in ("role", "id", "class"))]).lower()
    words = names.split()
    if "main" in words or "article" in words:
        return _Place(article=True, link=outer.link)
    return outer._replace(
        preformatted=outer.preformatted or tag == "pre",
        navigation=outer.navigation
        or not _NAVIGATION.isdisjoint(words)
        or not (outer.article or _FOOTER.isdisjoint(words)),
        near_navigation=outer.near_navigation or bool(_NEAR_NAVIGATION.search(names)),
    )


def _names_graphterm(meta: Mapping[str, str]) -> bool:
    generator = meta.get("content", "").lower().split()[:1]
    return meta.get("name", "").lower() == "generator" and generator == ["graphterm"]


def _is_code(tag: str, attributes: Mapping[str, str]) -> bool:
    return bool(_CODE.fullmatch(tag) or _CODE_CLASS.search(attributes.get("class", "")))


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
