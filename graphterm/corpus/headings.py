"""The column headings that graphterm knows, and how headings are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

TERM = ("term", "terms", "术语", "術語")
LABEL = ("label", "labels", "标签", "標籤", "标注", "標註")
ID = "id"
TEXT = "text"
LIKELY_TEXT = (TEXT, "content", "body", "正文", "内容", "內容", "文本", "abstract", "摘要")
TITLE = ("title", "heading", "headline", "标题", "標題", "题名", "题目", "篇名")
KNOWN = frozenset((*TERM, *LIKELY_TEXT, ID))

ROWS_SEARCHED = 30  # how far down a table its header may lie, below titles and notes

_LONGEST_HEADING = 40
_SENTENCE_MARK = re.compile(r"[。，；！？]|\w [\w ]+[.!?]$")


def could_be_header(cells: Iterable[str]) -> bool:
    """Whether no cell is long or a sentence."""
    return all(len(cell) <= _LONGEST_HEADING and not _SENTENCE_MARK.search(cell) for cell in cells)


@lru_cache(maxsize=1024)  # every record of a JSON file repeats the same keys
def fold(heading: str) -> str:
    return unicodedata.normalize("NFKC", heading).strip().strip("\ufeff\u200b").casefold()
