"""The text of a Markdown file: rendered as HTML, then read like any page."""

import html
import re
import textwrap
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.token import Token

from graphterm.corpus import limits
from graphterm.corpus.html import html_text
from graphterm.corpus.prose import OMITTED, without_formulas

# Common extensions that CommonMark would leave in the text, or take for a link's address.
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*\n(?:.*\n){0,100}?\1[ \t]*$", re.M)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]{1,40}\](?::[ \t]*)?")
_DIRECTIVE = re.compile(
    r"(?::[a-z_]{1,20}:|\{[a-z_]{1,20}\})(?=`)|\{%[^%\n]{0,200}%\}|\{\{<[^>\n]{0,200}>\}\}"
    r"|\{[#:][^{}\n]{1,100}\}|^\[TOC\]$|^::: ?[a-z]*|\[![A-Z]{1,12}\]",
    re.MULTILINE,
)
# The parser tries each of these marks against its neighbours, and a long run means nothing.
_LONG_RUN = re.compile(r"([][*_<!&$-])\1{200,}+")
# The body of a call-out or a tab is indented, which CommonMark takes for code.
_CALL_OUT = re.compile(
    r"^(?:!!!|\?\?\?\+?|===(?= \")) ?[a-z-]*(.*\n)((?:[ \t]*\n|(?: {4}|\t).*\n?)++)", re.MULTILINE
)

_PARAGRAPH = re.compile(r"(?:.*\S.*\n?)++|.+")
_TAG = re.compile(rf"(?<!\\)(?=</?(?P<name>[\w-]+))(?:{open_tag}|{close_tag})")
_NEAR = 80  # characters searched for the text beside a tag
_NEEDS_NO_END = re.compile("area|br|col|embed|hr|img|input|link|meta|p|source|track|wbr|li|t[dhr]")
_HIDES = re.compile(
    "script|style|template|title|noscript|iframe|svg|canvas|video|audio|button|select|textarea"
)


def markdown_text(source: str) -> str:
    source = _LONG_RUN.sub(r"\1\1\1", _FRONT_MATTER.sub("", source))
    source = _CALL_OUT.sub(lambda match: f"{match[1]}\n{textwrap.dedent(match[2])}", source)
    source = _DIRECTIVE.sub("", _FOOTNOTE_MARK.sub("", without_formulas(source)))
    parser = _parser()
    tokens = parser.parse(_without_mentioned_tags(source))
    for token in tokens:
        _adjust(token)
    return html_text(parser.renderer.render(tokens, parser.options, {}))


def _without_mentioned_tags(source: str) -> str:
    """Replace the tags that the text only speaks of, since `<select>` would hide all that follows.

    A tag is markup if it is closed in its paragraph, or if it opens a line that has no wording and
    is closed further down. One that would hide text is never markup in mid-sentence.
    """
    if "<" not in source:
        return source
    last_closed = {t["name"].lower(): t.start() for t in _TAG.finditer(source) if t[0][1] == "/"}
    mentions: list[re.Match[str]] = []
    for paragraph in _PARAGRAPH.finditer(source):
        unclosed: dict[str, list[re.Match[str]]] = {}
        for tag in _TAG.finditer(source, *paragraph.span()):
            name = tag["name"].lower()
            if tag[0][1] == "/":
                del unclosed.get(name, [])[-1:]
            elif _HIDES.fullmatch(name) and _follows_text(tag):
                mentions.append(tag)
            elif not (tag[0].endswith("/>") or _NEEDS_NO_END.fullmatch(name)):
                unclosed.setdefault(name, []).append(tag)
        for name, tags in unclosed.items():
            end = last_closed.get(name, 0)
            mentions += [t for t in tags if end <= t.start() or _follows_text(t) or _opens_text(t)]
    edges = [0, *sorted(edge for tag in mentions for edge in tag.span()), len(source)]
    kept = OMITTED.join(source[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    for opening, closing in (("<!--", "-->"), ("<?", "?>")):
        closed, last, rest = kept.rpartition(closing)
        kept = closed + last + rest.replace(opening, OMITTED)
    return kept


def _follows_text(tag: re.Match[str]) -> bool:
    before = tag.string[max(tag.start() - _NEAR, 0) : tag.start()].rpartition("\n")[2]
    return before.strip()[-1:] not in ("", ">")


def _opens_text(tag: re.Match[str]) -> bool:
    after = tag.string[tag.end() : tag.end() + _NEAR].partition("\n")[0]
    return after.strip()[:1] not in ("", "<")


@cache
def _parser() -> MarkdownIt:
    # Past maxNesting the parser drops text, so the limit is checked below it.
    options = {"maxNesting": limits.MAX_NESTING + 2}
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"])


def _adjust(token: Token) -> None:
    if token.level > limits.MAX_NESTING:
        raise limits.too_deep(limits.MAX_NESTING)
    if token.type == "code_block":
        # Chinese paragraphs are often indented by four spaces; a bare <pre> is judged by its text.
        token.type, token.content = "html_block", f"<pre>{html.escape(token.content)}</pre>"
    for child in token.children or ():
        if child.type == "text":
            # CommonMark does not see emphasis between Chinese punctuation and a letter.
            child.content = child.content.replace("**", "")
