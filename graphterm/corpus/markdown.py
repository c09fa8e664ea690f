"""The text of a Markdown file: rendered as HTML, then read like any page."""

import html
import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from graphterm.corpus import limits
from graphterm.corpus.html import html_text
from graphterm.corpus.prose import OMITTED, without_formulas

# Common extensions that CommonMark would leave in the text, or take for a link's address.
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*\n(?:.*\n){0,100}?\1[ \t]*$", re.M)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]{1,40}\](?::[ \t]*)?")
_DIRECTIVE = re.compile(
    r"(?::[a-z_]{1,20}:|\{[a-z_]{1,20}\})(?=`)|\{%[^%\n]{0,200}%\}|\{\{<[^>\n]{0,200}>\}\}"
    r"|\{[#:][^{}\n]{1,100}\}|^\[TOC\]$|^(?::::|!!!) ?[a-z]*|\[![A-Z]{1,12}\]",
    re.MULTILINE,
)
# The parser tries each of these marks against its neighbours, and a long run means nothing.
_LONG_RUN = re.compile(r"([][*_<!&$-])\1{200,}+")
# Mentioned in a sentence, these would hide the rest of the file as they do in a browser.
_SWALLOWING_TAG = re.compile(
    r"</?(?:script|style|title|textarea|iframe|xmp|noembed|noframes|plaintext)\b", re.IGNORECASE
)


def markdown_text(source: str) -> str:
    source = _LONG_RUN.sub(r"\1\1\1", _FRONT_MATTER.sub("", source))
    source = _DIRECTIVE.sub("", _FOOTNOTE_MARK.sub("", without_formulas(source)))
    parser = _parser()
    tokens = parser.parse(source)
    for token in tokens:
        _adjust(token)
    return html_text(parser.renderer.render(tokens, parser.options, {}))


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
        if child.type == "html_inline" and _SWALLOWING_TAG.match(child.content):
            child.content = OMITTED
        elif child.type == "text":
            # CommonMark does not see emphasis between Chinese punctuation and a letter.
            child.content = child.content.replace("**", "")
