"""What a termbase's headings and statuses mean, in the ways that people type them."""

from collections.abc import Sequence

from graphterm.corpus import headings
from graphterm.corpus.glossaries import names_both_languages
from graphterm.corpus.term_lists import label_of

ACCEPTED, REJECTED = "accepted", "rejected"
USUAL_COLUMNS = ("term", "status", "definition", "translation", "note")

_HEADINGS = {
    "term": headings.TERM,
    "status": ("status", "状态", "狀態"),
    "definition": ("definition", "定义", "定義", "释义", "釋義"),
    "definition_source": ("definition_source", "definition source", "定义来源", "定義來源"),
    "translation": ("translation", "translations", "译文", "譯文", "翻译", "翻譯", "译名", "譯名"),
    "note": ("note", "notes", "备注", "備註", "注释", "註釋"),
    "parted_from": ("parted_from",),
}
_STATUS_WORDS = {
    ACCEPTED: "accepted accept approved preferred admitted confirmed "
    "接受 通过 通過 采用 採用 采纳 採納 批准 确认 確認 首选 首選",
    REJECTED: "rejected reject deprecated forbidden superseded "
    "拒绝 拒絕 否决 否決 驳回 駁回 弃用 棄用 禁用 不接受 不通过 不通過 不采用 不採用",
    "": "undecided pending draft ? 待定 未定 未决 未決 待审 待審",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}


def status_of(cell: str) -> str | None:
    """`accepted`, `rejected`, "" for no verdict, or None for a word that is not understood.

    >>> status_of(" Accepted"), status_of("已拒绝"), status_of("TRUE"), status_of("ask Li")
    ('accepted', 'rejected', 'accepted', None)
    """
    word = headings.fold(cell[:40]).rstrip(".。").lstrip("已")
    if not word or word in _STATUSES:
        return _STATUSES.get(word, "")
    return {True: ACCEPTED, False: REJECTED, None: None}[label_of(cell)]


def column_names(header: Sequence[str]) -> list[str]:
    """A distinct name for each column: graphterm's if it knows the heading, and else the user's.

    >>> column_names(["术语", "Status", "client", "client", ""])
    ['term', 'status', 'client', 'client (2)', 'column 5']
    >>> column_names(["中文", "English"])
    ['term', 'translation']
    """
    folded = [headings.fold(heading) for heading in header]
    known: dict[int, str] = {}
    for name, spellings in _HEADINGS.items():
        if found := [folded.index(spelling) for spelling in spellings if spelling in folded]:
            known[found[0]] = name
    if "term" in known.values():  # beside `term`, a source is where the term was found
        folded = ["" if heading in ("source", "target", "原文") else heading for heading in folded]
    elif not names_both_languages(folded):
        folded = []
    languages = [place for place, heading in enumerate(folded) if _names_a_language(heading)]
    lacking = [name for name in ("term", "translation") if name not in known.values()]
    known = dict(zip(languages, lacking, strict=False)) | known

    names: list[str] = []
    for place, heading in enumerate(header):
        name = stem = known.get(place) or heading.strip() or f"column {place + 1}"
        repeat = 1
        while place not in known and (name in names or name in known.values()):
            repeat += 1
            name = f"{stem} ({repeat})"
        names.append(name)
    return names


def _names_a_language(heading: str) -> bool:
    return names_both_languages([heading, "zh"]) or names_both_languages([heading, "en"])
