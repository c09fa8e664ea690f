"""The column headings that graphterm knows, and how headings are compared."""

import unicodedata
from functools import lru_cache

TERM = ("term", "terms", "术语", "術語")
LABEL = ("label", "labels", "标签", "標籤", "标注", "標註")
ID = "id"
TEXT = "text"
LIKELY_TEXT = (TEXT, "content", "body", "正文", "内容", "內容", "文本", "abstract", "摘要")
KNOWN = frozenset((*TERM, *LIKELY_TEXT, ID))

ROWS_SEARCHED = 30  # how far down a table its header may lie, below titles and notes


@lru_cache(maxsize=1024)  # every record of a JSON file repeats the same keys
def fold(heading: str) -> str:
    return unicodedata.normalize("NFKC", heading).strip().strip("\ufeff\u200b").casefold()
