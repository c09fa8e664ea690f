"""Which blocks of a page are its menus and its footer.

A name is only a hint: `id="copyright"` may be a section on copyright law, and
`class="with-sidebar"` may wrap the whole page. So what a named element holds decides.
"""

import re
from collections.abc import Mapping
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from graphterm.corpus.prose import ENDS_SENTENCE

_NAVIGATION = frozenset(("nav", "navbar", "navigation", "breadcrumb", "breadcrumbs"))
_FOOTER = frozenset(("footer", "contentinfo", "copyright"))
_NEAR_NAVIGATION = re.compile(r"nav|menu|side|header|banner|foot|crumb|toc\b|pagination")
_OF_A_WRAPPER = re.compile(r"\b(?:with|without|has|no)[-_]\S+")
_COPYRIGHT_NOTICE = re.compile(
    r"^©|(?:©|copyright)\W*(?:c\W+)?\d{4}|copyright ©|all rights reserved\W*$"
    r"|版[权權]所有(?![人者权權])",
    re.IGNORECASE,
)
_LONGEST_NOTICE = 200


class Hint(Enum):
    """What an element's tag, role, id and classes say of it."""

    NAVIGATION = auto()  # or a footer
    LAYOUT = auto()  # perhaps a menu, perhaps a wrapper beside one


class Block(NamedTuple):
    """A paragraph, heading, list item or table cell."""

    text: str
    is_links: bool  # it has no words outside its links
    is_heading: bool  # or the headword of a glossary

    @property
    def is_notice(self) -> bool:
        return len(self.text) < _LONGEST_NOTICE and bool(_COPYRIGHT_NOTICE.search(self.text))

    @property
    def is_sentence(self) -> bool:
        return not self.is_links and bool(ENDS_SENTENCE.search(self.text[-3:]))


def hint_of(tag: str, attributes: Mapping[str, str], *, in_article: bool) -> Hint | None:
    names = " ".join([tag, *(attributes.get(key, "") for key in ("role", "id", "class"))]).lower()
    names = _OF_A_WRAPPER.sub("", names)
    words = names.split()
    is_named = not _NAVIGATION.isdisjoint(words) or not (in_article or _FOOTER.isdisjoint(words))
    if is_named and tag != "section":  # whose id is most often its title
        return Hint.NAVIGATION
    return Hint.LAYOUT if _NEAR_NAVIGATION.search(names) else None


def without_navigation(blocks: list[Block], hint: Hint) -> list[Block]:
    """The content among the blocks of one element. A sentence stays, unless it is a notice."""
    linked = sum(len(block.text) for block in blocks if block.is_links)
    is_menu = 2 * linked > sum(len(block.text) for block in blocks)
    if hint is Hint.LAYOUT:
        return _without_links(blocks) if is_menu else blocks
    blocks = [block for block in blocks if not block.is_notice]
    if is_menu or not any(block.is_sentence or block.is_heading for block in blocks):
        return [block for block in blocks if block.is_sentence]
    return _without_links(blocks)


def _without_links(blocks: list[Block]) -> list[Block]:
    """A linked heading stays if text follows it, as it does not in a table of contents."""
    return [
        block
        for block, following in zip_longest(blocks, blocks[1:])
        if not block.is_links or (block.is_heading and following and not following.is_links)
    ]
