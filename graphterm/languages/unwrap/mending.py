"""What takes a soft break's place: nothing, or a space. A dividing hyphen goes too."""

from statistics import fmean

from graphterm.corpus.divided_words import Words, halves
from graphterm.languages.unwrap.breaks import (
    CLOSER,
    HYPHENS,
    WIDEST,
    Break,
    touches_chinese,
)
from graphterm.languages.unwrap.margin import Ruler


def mend(breaks: list[Break], ruler: Ruler, text: str) -> list[tuple[int, int, str]]:
    """Nothing inside Chinese; between Latin letters, it depends on how the document was cut."""
    spans = {at: (at.start, at.end, "") for at in breaks}
    latin = [at for at in breaks if not touches_chinese(at)]
    if not latin:
        return list(spans.values())
    words = Words(text)
    # Trailing spaces and indentation that every line has say nothing about the words.
    padding = min(len(at.gap) for at in breaks)
    spaced = {at for at in breaks if len(at.gap) > padding}
    odds = {
        at: words.odds_of_one_word(*parts)
        if at.before[-1].isupper() or at.after[0].islower()
        else 0
        for at in latin
        if at not in spaced and (parts := halves(at.before, at.after[:WIDEST]))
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
            divided = at.before[-1] == "\u00ad" or words.is_divided(
                at.before[:-1], at.after[:WIDEST]
            )
            if divided and not space:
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
