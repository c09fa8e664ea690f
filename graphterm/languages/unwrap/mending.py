"""What takes a soft break's place: nothing, or a space. A dividing hyphen goes too."""

import re
from statistics import fmean

from graphterm.languages.unwrap.breaks import (
    CLOSER,
    HYPHENS,
    WIDEST,
    Break,
    touches_chinese,
)
from graphterm.languages.unwrap.margin import Ruler

_WORD = re.compile(r"[A-Za-zÀ-ɏ]+")
_COMPOUND = re.compile(r"[a-zà-ɏ]+(?:-[a-zà-ɏ]+)*")


class _Words:
    """How likely a spelling is, going by the document and by general English."""

    def __init__(self, text: str) -> None:
        from wordfreq import get_frequency_dict  # slow to load, and only English needs it

        self._general = get_frequency_dict("en")
        self._own = set(_COMPOUND.findall(text.lower()))

    def _chance(self, word: str) -> float:
        return self._general.get(word) or 10 ** -max(8, 2 + min(len(word), 100))

    def odds_of_one_word(self, left: str, right: str) -> float:
        whole = self._chance(left + right)
        if left + right in self._own:
            whole = max(whole, 1e-5)
        return whole / (self._chance(left) * self._chance(right))

    def has_hyphen(self, left: str, right: str, *, in_compound: bool) -> bool:
        if f"{left}-{right}" in self._own:
            return True
        if left + right in self._own or self._general.get(left + right, 0) > 1e-7:
            return False
        two_words = min(self._chance(left), self._chance(right)) > 1e-6
        return two_words and (in_compound or len(right) > 2)


def _halves(before: str, after: str) -> tuple[str, str] | None:
    """The letters on either side of a break, if there are letters on both."""
    left, right = _WORD.match(before[::-1]), _WORD.match(after[:WIDEST])
    return (left[0][::-1].lower(), right[0].lower()) if left and right else None


def mend(breaks: list[Break], ruler: Ruler, text: str) -> list[tuple[int, int, str]]:
    """Nothing inside Chinese; between Latin letters, it depends on how the document was cut."""
    spans = {at: (at.start, at.end, "") for at in breaks}
    latin = [at for at in breaks if not touches_chinese(at)]
    if not latin:
        return list(spans.values())
    words = _Words(text)
    # Trailing spaces and indentation that every line has say nothing about the words.
    padding = min(len(at.gap) for at in breaks)
    spaced = {at for at in breaks if len(at.gap) > padding}
    odds = {
        at: words.odds_of_one_word(*halves)
        if at.before[-1].isupper() or at.after[0].islower()
        else 0
        for at in latin
        if at not in spaced and (halves := _halves(at.before, at.after))
    }
    share = fmean(value > 1 for value in odds.values()) if odds else 1
    many = len(odds) > 7
    # A tool that cuts at a fixed width fills every line, and leaves every space where it was.
    filled = not ruler.ragged and fmean(ruler.room(at) <= 2 for at in breaks) > 0.9
    blind = (filled and bool(spaced) and share > 0.7) or (many and share > 0.9)
    for at in latin:
        cut_like_chinese = 2 * len(latin) <= len(breaks) and ruler.room(at) == 0
        if blind:
            space = at in spaced
        elif at.before[-1] in HYPHENS and at.before[-2:-1].isalnum():
            space = at.after.split(maxsplit=1)[0] in ("and", "or")  # pre- and post-war
            if not space and _is_hyphenated(at, words):
                spans[at] = (at.start - 1, at.end, "")
        elif at in odds:
            # "a round" or "around"? Only a document that cuts words can mean the second.
            if cut_like_chinese or (many and share > 0.25):
                space = odds[at] <= 1
            else:
                space = many or odds[at] < 1000 or ruler.room(at) > 0
        else:
            attached = CLOSER.match(at.after) or at.before[-1] in "(["
            space = at in spaced or not (attached or (cut_like_chinese and at.before[-1] != ","))
        if space:
            spans[at] = (at.start, at.end, " ")
    return list(spans.values())


def _is_hyphenated(at: Break, words: _Words) -> bool:
    """Whether the hyphen that ends the line was put there to divide a word."""
    if at.before[-1] == "\u00ad":
        return True
    halves = _halves(at.before[:-1], at.after)
    if not halves or len(halves[0]) < 2 or at.after[0].isupper() != at.before[-2].isupper():
        return False
    in_compound = "-" in at.before.split()[-1][:-1] + at.after.split(maxsplit=1)[0][:-1]
    return not words.has_hyphen(*halves, in_compound=in_compound)
